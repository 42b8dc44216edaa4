-- How many of the calls have Runwire's estimate in place of the provider's figures.
ALTER TABLE runwire.usage ADD estimated_calls bigint NOT NULL DEFAULT 0;

-- What a model call that is under way may yet use, for a run with a limit that it shares with other runs.
-- It counts only while the claim that made it lasts.
CREATE TABLE runwire.reservations (
    run_id   uuid PRIMARY KEY REFERENCES runwire.runs (id) ON DELETE CASCADE,
    epoch    integer NOT NULL,
    owner    text NOT NULL,
    -- The runs above it whose budgets it shares.
    budgets  uuid[] NOT NULL,
    tokens   bigint NOT NULL,
    cost_usd float8 NOT NULL
);
CREATE INDEX reservations_by_owner ON runwire.reservations (owner);

-- Runs that were under way when their thread was deleted. Each one's log is read for an unmetered call before it goes.
CREATE TABLE runwire.cut_off_runs (
    thread_id uuid NOT NULL,
    turn      integer NOT NULL,
    owner     text NOT NULL,
    agent     text NOT NULL,
    PRIMARY KEY (thread_id, turn)
);

-- A delivery outlasts its run. `report` is then all that is left of that run, and holds none of its text.
ALTER TABLE runwire.webhook_deliveries DROP CONSTRAINT webhook_deliveries_thread_id_turn_fkey, ADD report jsonb;

-- A conversation stays when its last response is deleted.
ALTER TABLE runwire.threads ADD is_conversation boolean NOT NULL DEFAULT false;

-- Nothing says whether a response that is deleted already was a conversation's. A thread that is older than its first
-- run may be one.
UPDATE runwire.threads t SET is_conversation = true
WHERE id IN (SELECT thread_id FROM runwire.responses WHERE settings IS NULL)
  AND created_at < (SELECT created_at FROM runwire.runs WHERE thread_id = t.id AND turn = 1);

-- Earlier versions are those of a deleted agent that had the same name, and cannot be started.
ALTER TABLE runwire.agents ADD first_version integer NOT NULL DEFAULT 1;
UPDATE runwire.agents SET first_version = version + 1 WHERE deleted;

ALTER TABLE runwire.threads
    -- An end user has chosen its external_id.
    ADD by_end_user boolean NOT NULL DEFAULT false,
    -- Whom its runs are for, among the people that its owner serves.
    ADD person text,
    -- The owner whose messages an admin's replay has copied into it. It is erased with that owner.
    ADD copied_from text;
CREATE INDEX threads_by_source ON runwire.threads (copied_from) WHERE copied_from IS NOT NULL;

-- Empty for a note that is about nobody in particular.
ALTER TABLE runwire.memories ADD person text NOT NULL DEFAULT '';
CREATE INDEX memories_by_person ON runwire.memories (owner, person, id);

ALTER TABLE runwire.tickets ADD provider_errors boolean NOT NULL DEFAULT false;

ALTER TABLE runwire.schedules
    -- The table of [auth.keys] whose rights its runs have, and when those were last checked against its run.
    ADD key_name text,
    ADD checked_at timestamptz,
    -- Why the server has paused it.
    ADD paused_reason text;
UPDATE runwire.schedules SET checked_at = updated_at;
ALTER TABLE runwire.schedules ALTER checked_at SET NOT NULL;

-- It is null while no node has found the schedule due.
ALTER TABLE runwire.schedules ALTER claimed_until DROP NOT NULL, ALTER claimed_until DROP DEFAULT;
UPDATE runwire.schedules SET claimed_until = NULL;

-- What each owner has stored is its total, and the changes that have yet to be added to that. Writers only insert
-- changes, so that they never wait for each other.
CREATE TABLE runwire.storage_totals (owner text PRIMARY KEY, bytes bigint NOT NULL);
CREATE TABLE runwire.storage_changes (owner text NOT NULL, bytes bigint NOT NULL);
CREATE INDEX storage_changes_by_owner ON runwire.storage_changes (owner);

ALTER TABLE runwire.quotas ADD stored_bytes bigint;

-- An upload counts from its first piece on.
ALTER TABLE runwire.files ADD received bigint NOT NULL DEFAULT 0;
UPDATE runwire.files SET received = size WHERE size IS NOT NULL;

-- A thread's messages and events are removed after it, and must still be told whose they were.
ALTER TABLE runwire.deleted_threads ADD owner text;

-- A run that names no agent gets its thread's last one. A fork has no runs at first, so it notes its original's.
ALTER TABLE runwire.threads ADD inherited_agent text;

-- A client may still resend a history whose run has been deleted. Another person's run that answered the same words
-- would then be the only one left, and be taken for it. So the digest stays for a while.
CREATE TABLE runwire.deleted_histories (
    digest bytea PRIMARY KEY, owner text, deleted_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX deleted_histories_by_owner ON runwire.deleted_histories (owner);
CREATE INDEX deleted_histories_by_age ON runwire.deleted_histories (deleted_at);
