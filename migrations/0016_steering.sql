ALTER TABLE runwire.runs
    -- How many messages have been accepted for the run. Its state says how many it has read.
    ADD steered integer NOT NULL DEFAULT 0,
    -- False once the run will make no further model call.
    ADD takes_input boolean NOT NULL DEFAULT true;

-- A message for a run that is under way, with all that it takes to become a run of its own if it is never read.
-- It is removed soon after that run has ended.
CREATE TABLE runwire.steering (
    run_id   uuid NOT NULL REFERENCES runwire.runs (id) ON DELETE CASCADE,
    number   integer NOT NULL,
    spec     bytea NOT NULL,
    metadata jsonb NOT NULL,
    PRIMARY KEY (run_id, number)
);
