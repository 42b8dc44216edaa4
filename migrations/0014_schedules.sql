CREATE TABLE runwire.schedules (
    id              uuid PRIMARY KEY,
    owner           text NOT NULL,
    -- Null gives each firing a new thread.
    thread_id       uuid REFERENCES runwire.threads ON DELETE CASCADE,
    cron            text,
    timezone        text,
    at              timestamptz,
    -- The fields of its runs, and the rights and context of whoever sent them.
    run             bytea NOT NULL,
    by_end_user     boolean NOT NULL,
    context         bytea NOT NULL,
    -- What its runs have needed of a node so far.
    needs           text[] NOT NULL,
    metadata        jsonb NOT NULL,
    paused          boolean NOT NULL,
    -- Null once no time is left. A pause leaves it as it is.
    next_run_at     timestamptz,
    -- Each change and each firing raises it, and names the one that it has read.
    revision        bigint NOT NULL DEFAULT 0,
    -- Until then, other nodes leave a due schedule to the one that has found it.
    claimed_until   timestamptz NOT NULL DEFAULT '-infinity',
    last_outcome    bytea,
    last_run_id     uuid,
    started         bigint NOT NULL DEFAULT 0,
    skipped         bigint NOT NULL DEFAULT 0,
    failed          bigint NOT NULL DEFAULT 0,
    -- Not in idempotency_keys, whose rows belong to a thread.
    idempotency_key text,
    fingerprint     bytea,
    created_at      timestamptz NOT NULL DEFAULT now(),
    updated_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX schedules_due ON runwire.schedules (next_run_at) WHERE next_run_at IS NOT NULL AND NOT paused;
CREATE INDEX schedules_by_owner ON runwire.schedules (owner, id);
CREATE INDEX schedules_unfinished ON runwire.schedules (owner) WHERE next_run_at IS NOT NULL;
CREATE INDEX schedules_by_thread ON runwire.schedules (thread_id) WHERE thread_id IS NOT NULL;
CREATE INDEX schedules_by_metadata ON runwire.schedules USING gin (metadata jsonb_path_ops) WHERE metadata <> '{}';
CREATE UNIQUE INDEX schedules_by_key ON runwire.schedules (owner, idempotency_key) WHERE idempotency_key IS NOT NULL;

-- No foreign key: a run keeps the id of a schedule that has been deleted.
ALTER TABLE runwire.runs ADD schedule_id uuid;
CREATE INDEX runs_by_schedule ON runwire.runs (schedule_id, id) WHERE schedule_id IS NOT NULL;
