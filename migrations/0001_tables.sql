-- Text from users, models and tools is stored as JSON in bytea, since text and jsonb refuse NUL; from
-- 1 KiB on, as a zstd frame.
-- Every key starts with the thread's id, so that the tables can be distributed by thread.

-- A binary must know at least this migration. One that older binaries cannot run against raises it.
CREATE TABLE runwire.compatibility (oldest_migration bigint NOT NULL);
INSERT INTO runwire.compatibility VALUES (1);

-- A node's lease covers every run that names it, so renewing them all writes one row.
CREATE TABLE runwire.nodes (
    id          uuid PRIMARY KEY,
    lease_until timestamptz NOT NULL
);

CREATE TABLE runwire.threads (
    id               uuid PRIMARY KEY,
    owner            text NOT NULL,
    title            text,
    external_id      text,
    metadata         jsonb NOT NULL DEFAULT '{}',
    parent_thread_id uuid REFERENCES runwire.threads ON DELETE CASCADE,
    last_turn        integer NOT NULL DEFAULT 0,
    created_at       timestamptz NOT NULL DEFAULT now(),
    updated_at       timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX threads_external_id ON runwire.threads (external_id, owner) WHERE external_id IS NOT NULL;
CREATE INDEX threads_by_owner ON runwire.threads (owner, updated_at, id) WHERE parent_thread_id IS NULL;
CREATE INDEX threads_by_activity ON runwire.threads (updated_at, id);
CREATE INDEX threads_by_parent ON runwire.threads (parent_thread_id) WHERE parent_thread_id IS NOT NULL;
CREATE INDEX threads_by_metadata ON runwire.threads USING gin (metadata jsonb_path_ops) WHERE metadata <> '{}';

CREATE TABLE runwire.runs (
    thread_id        uuid NOT NULL REFERENCES runwire.threads ON DELETE CASCADE,
    turn             integer NOT NULL,
    id               uuid NOT NULL UNIQUE,
    owner            text NOT NULL,
    status           text NOT NULL,
    spec             bytea NOT NULL,
    state            bytea,
    metadata         jsonb NOT NULL,
    parent_run_id    uuid,
    parent_call_id   text,
    -- The claimant. Each claim and release raises the epoch, and every write names it.
    node_id          uuid,
    epoch            integer NOT NULL DEFAULT 0,
    -- When a run without a claimant next needs one; -infinity puts it at the front of the queue.
    due_at           timestamptz,
    crashes          integer NOT NULL DEFAULT 0,
    handed_over      boolean NOT NULL DEFAULT false,
    -- Requests that the claimant acts on.
    cancel_requested boolean NOT NULL DEFAULT false,
    answers          bytea,
    -- live, then packed, then expired.
    log_state        text NOT NULL DEFAULT 'live',
    created_at       timestamptz NOT NULL,
    ended_at         timestamptz,
    PRIMARY KEY (thread_id, turn)
);
CREATE UNIQUE INDEX runs_one_active ON runwire.runs (thread_id) WHERE status IN ('running', 'paused');
CREATE UNIQUE INDEX runs_one_per_call ON runwire.runs (parent_run_id, parent_call_id) WHERE parent_run_id IS NOT NULL;
CREATE INDEX runs_unfinished ON runwire.runs (thread_id, turn) WHERE ended_at IS NULL;
CREATE INDEX runs_claimed ON runwire.runs (node_id) WHERE node_id IS NOT NULL;
CREATE INDEX runs_due ON runwire.runs (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX runs_by_owner ON runwire.runs (owner, id);
CREATE INDEX runs_by_status ON runwire.runs (status, id) WHERE status <> 'completed';
CREATE INDEX runs_by_metadata ON runwire.runs USING gin (metadata jsonb_path_ops) WHERE metadata <> '{}';
CREATE INDEX runs_to_pack ON runwire.runs (ended_at) WHERE log_state = 'live' AND ended_at IS NOT NULL;
CREATE INDEX runs_to_expire ON runwire.runs (ended_at) WHERE log_state = 'packed';

-- Messages and events have no foreign keys, which would cost a lookup and a lock per token. The
-- epoch check guards their inserts, and deleted_threads drives their removal.
CREATE TABLE runwire.messages (
    thread_id    uuid NOT NULL,
    position     integer NOT NULL,
    id           uuid NOT NULL,
    run_id       uuid,
    turn         integer NOT NULL,
    tool_call_id text,
    parked       boolean NOT NULL DEFAULT false,
    body         bytea NOT NULL,
    created_at   timestamptz NOT NULL,
    PRIMARY KEY (thread_id, position)
);
CREATE INDEX messages_in_context ON runwire.messages (thread_id, position) WHERE NOT parked;
CREATE INDEX messages_by_call ON runwire.messages (thread_id, tool_call_id) WHERE tool_call_id IS NOT NULL;

-- A row per run and flush. `lines` holds one event per line, `size` bytes in all before compression.
CREATE TABLE runwire.live_events (
    thread_id uuid NOT NULL,
    first_seq bigint NOT NULL,
    last_seq  bigint NOT NULL,
    turn      integer NOT NULL,
    size      integer NOT NULL,
    lines     bytea NOT NULL,
    PRIMARY KEY (thread_id, turn, last_seq)
);
ALTER TABLE runwire.live_events ALTER lines SET STORAGE EXTERNAL;

-- The rows of ended runs, merged. In one table, each would pin an index page that its run had filled.
CREATE TABLE runwire.packed_events (LIKE runwire.live_events INCLUDING ALL);

CREATE VIEW runwire.events AS
    SELECT * FROM runwire.packed_events UNION ALL SELECT * FROM runwire.live_events;

CREATE TABLE runwire.idempotency_keys (
    owner       text NOT NULL,
    key         text NOT NULL,
    fingerprint bytea NOT NULL,
    thread_id   uuid NOT NULL REFERENCES runwire.threads ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    -- Null if the request made only a thread.
    run_id      uuid,
    created_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (owner, key)
);
CREATE INDEX idempotency_keys_by_thread ON runwire.idempotency_keys (thread_id);
CREATE INDEX idempotency_keys_by_age ON runwire.idempotency_keys (created_at);

-- Tells other nodes to end a thread's streams, and remembers that its messages and events must go.
CREATE TABLE runwire.deleted_threads (
    id         uuid PRIMARY KEY,
    deleted_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX deleted_threads_by_age ON runwire.deleted_threads (deleted_at);

CREATE FUNCTION runwire.note_deleted_thread() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO runwire.deleted_threads (id) VALUES (OLD.id) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER note_deleted AFTER DELETE ON runwire.threads
    FOR EACH ROW EXECUTE FUNCTION runwire.note_deleted_thread();
