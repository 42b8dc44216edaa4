-- A call to a deferred tool, from just before it is sent. Its run stays `running` while it waits, and like a
-- paused one has no node and is due when the wait expires.
CREATE TABLE runwire.callbacks (
    run_id       uuid NOT NULL REFERENCES runwire.runs (id) ON DELETE CASCADE,
    call_id      text NOT NULL,
    tool         text NOT NULL,
    -- One for each time that the call was sent.
    token_hashes bytea[] NOT NULL,
    progress     bytea[] NOT NULL DEFAULT '{}',
    -- The first of: what the tool posted, its answer to the request, and the timeout.
    outcome      bytea,
    created_at   timestamptz NOT NULL DEFAULT now(),
    reported_at  timestamptz NOT NULL DEFAULT now(),
    expires_at   timestamptz NOT NULL,
    PRIMARY KEY (run_id, call_id)
);

CREATE INDEX runs_awaiting_callbacks ON runwire.runs (due_at) WHERE status = 'running' AND due_at > '-infinity';
