-- All that changes while a run is unfinished moves from its wide row to a narrow one, and all that it is sent moves
-- to one inbox. The next migration describes the columns.

CREATE TYPE runwire.queue_state AS ENUM ('blocked', 'ready', 'claimed', 'waiting');

CREATE TABLE runwire.queue (
    thread_id        uuid NOT NULL,
    turn             integer NOT NULL,
    run_id           uuid NOT NULL UNIQUE,
    owner            text NOT NULL,
    parent_run_id    uuid,
    needs            text[] NOT NULL,
    queued_at        timestamptz NOT NULL DEFAULT now(),
    state            runwire.queue_state NOT NULL,
    node_id          uuid,
    epoch            integer NOT NULL DEFAULT 0,
    wake_at          timestamptz,
    awaits_subagents boolean NOT NULL DEFAULT false,
    unserved_until   timestamptz,
    crashes          integer NOT NULL DEFAULT 0,
    handed_over      boolean NOT NULL DEFAULT false,
    cancel_requested boolean NOT NULL DEFAULT false,
    steered          integer NOT NULL DEFAULT 0,
    takes_steering   boolean NOT NULL DEFAULT true,
    status           text NOT NULL DEFAULT 'queued',
    summary          bytea,
    PRIMARY KEY (thread_id, turn),
    CONSTRAINT claimed_has_node CHECK ((state = 'claimed') = (node_id IS NOT NULL)),
    CONSTRAINT only_waiting_wakes CHECK (wake_at IS NULL OR state = 'waiting'),
    CONSTRAINT status_fits_state CHECK (
        status = 'queued' AND state <> 'waiting' OR status IN ('running', 'paused') AND state <> 'blocked'
    )
) WITH (fillfactor = 70, vacuum_truncate = false);

-- The queue is often empty, and can grow by thousands of rows before Postgres plans its statements again. A plan that was
-- made for an empty table would read all of them. So the table starts with some pages, and never gives pages back.
INSERT INTO runwire.queue (thread_id, turn, run_id, owner, needs, state)
SELECT gen_random_uuid(), 1, gen_random_uuid(), '', '{}', 'blocked' FROM generate_series(1, 2000);
DELETE FROM runwire.queue;

INSERT INTO runwire.queue
SELECT thread_id, turn, id, owner, parent_run_id, needs, created_at,
       CASE WHEN node_id IS NOT NULL THEN 'claimed'
            WHEN status = 'queued' AND due_at IS NULL THEN 'blocked'
            WHEN status = 'queued' OR due_at = '-infinity' THEN 'ready'
            ELSE 'waiting' END::runwire.queue_state,
       node_id, epoch,
       CASE WHEN node_id IS NULL AND status <> 'queued' THEN nullif(due_at, '-infinity') END,
       awaits_subagents AND status = 'running', nullif(unserved_until, '-infinity'),
       crashes, handed_over, cancel_requested, steered, takes_input, status, state
FROM runwire.runs WHERE ended_at IS NULL;

ALTER TABLE runwire.queue ADD FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs ON DELETE CASCADE;
CREATE UNIQUE INDEX queue_one_active ON runwire.queue (thread_id) WHERE status <> 'queued';
-- One index on (status, run_id) would also serve a lookup by run_id, in a plan that reads all of it.
CREATE INDEX queue_queued_runs ON runwire.queue (run_id) WHERE status = 'queued';
CREATE INDEX queue_running_runs ON runwire.queue (run_id) WHERE status = 'running';
CREATE INDEX queue_paused_runs ON runwire.queue (run_id) WHERE status = 'paused';
CREATE INDEX queue_by_node ON runwire.queue (node_id) WHERE node_id IS NOT NULL;
CREATE INDEX queue_by_wake_at ON runwire.queue (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX queue_active_by_owner ON runwire.queue (owner) WHERE (state = 'claimed' OR awaits_subagents) AND parent_run_id IS NULL;
CREATE INDEX queue_to_cancel ON runwire.queue (run_id) WHERE state = 'ready' AND cancel_requested;
CREATE INDEX queue_ready ON runwire.queue (
    hash_array_extended(needs, 0),
    owner,
    (CASE WHEN parent_run_id IS NOT NULL OR awaits_subagents THEN 0 WHEN status <> 'queued' THEN 1 ELSE 2 END),
    queued_at
) WHERE state = 'ready' AND NOT cancel_requested;
CREATE INDEX queue_unserved ON runwire.queue (hash_array_extended(needs, 0), unserved_until)
    WHERE state = 'ready' AND NOT cancel_requested;

CREATE TYPE runwire.inbox_kind AS ENUM ('answers', 'progress', 'outcome', 'subagent', 'steering');

CREATE TABLE runwire.inbox (
    run_id   uuid NOT NULL REFERENCES runwire.runs (id) ON DELETE CASCADE,
    kind     runwire.inbox_kind NOT NULL,
    id       bigint GENERATED ALWAYS AS IDENTITY,
    is_news  boolean NOT NULL DEFAULT false,
    body     bytea,
    call_id  text,
    owner    text,
    metadata jsonb,
    PRIMARY KEY (run_id, kind, id),
    CONSTRAINT has_body CHECK ((kind <> 'subagent') = (body IS NOT NULL)),
    CONSTRAINT post_names_call CHECK ((kind IN ('progress', 'outcome')) = (call_id IS NOT NULL)),
    CONSTRAINT steering_can_become_run CHECK ((kind = 'steering') = (owner IS NOT NULL AND metadata IS NOT NULL))
);
CREATE INDEX inbox_news ON runwire.inbox (run_id) WHERE is_news;
CREATE INDEX inbox_steering ON runwire.inbox (run_id, id) WHERE kind = 'steering';
CREATE UNIQUE INDEX inbox_one_outcome ON runwire.inbox (run_id, call_id) WHERE kind = 'outcome';

INSERT INTO runwire.inbox (run_id, kind, body)
SELECT id, 'answers', answers FROM runwire.runs WHERE answers IS NOT NULL AND ended_at IS NULL;

INSERT INTO runwire.inbox (run_id, kind, call_id, body)
SELECT run_id, 'progress', call_id, report FROM runwire.callbacks, unnest(progress) WITH ORDINALITY p (report, number)
ORDER BY number;

INSERT INTO runwire.inbox (run_id, kind, call_id, body)
SELECT run_id, 'outcome', call_id, outcome FROM runwire.callbacks WHERE outcome IS NOT NULL;

INSERT INTO runwire.inbox (run_id, kind, is_news)
SELECT run_id, 'subagent', true FROM runwire.queue WHERE run_id IN (SELECT run_id FROM runwire.wakeups);

INSERT INTO runwire.inbox (run_id, kind, body, owner, metadata)
SELECT s.run_id, 'steering', s.spec, r.owner, s.metadata FROM runwire.steering s JOIN runwire.runs r ON r.id = s.run_id
ORDER BY s.number;

DROP TABLE runwire.wakeups, runwire.steering;
ALTER TABLE runwire.callbacks DROP progress, DROP outcome;

CREATE TABLE runwire.unpacked_logs (
    thread_id      uuid NOT NULL,
    turn           integer NOT NULL,
    packed_through bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (thread_id, turn),
    FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs ON DELETE CASCADE
);
INSERT INTO runwire.unpacked_logs
SELECT thread_id, turn,
       (SELECT coalesce(max(last_seq), 0) FROM runwire.packed_events p WHERE p.thread_id = r.thread_id AND p.turn = r.turn)
FROM runwire.runs r WHERE ended_at IS NOT NULL AND log_state = 'live';

-- The other indexes of the old queue go with their columns.
DROP INDEX runwire.runs_one_active, runwire.runs_unfinished;
ALTER TABLE runwire.runs
    DROP node_id, DROP epoch, DROP due_at, DROP crashes, DROP handed_over, DROP cancel_requested, DROP answers,
    DROP needs, DROP unserved_until, DROP awaits_subagents, DROP steered, DROP takes_input,
    ALTER status DROP NOT NULL,
    ADD events_expired boolean NOT NULL DEFAULT false;
ALTER TABLE runwire.runs RENAME status TO final_status;
ALTER TABLE runwire.runs RENAME state TO final_summary;
UPDATE runwire.runs SET final_status = NULL, final_summary = NULL WHERE ended_at IS NULL;
UPDATE runwire.runs SET events_expired = true WHERE log_state = 'expired';
ALTER TABLE runwire.runs
    DROP log_state,
    ADD CONSTRAINT ended_has_status CHECK ((ended_at IS NULL) = (final_status IS NULL)),
    ADD CONSTRAINT status_is_final CHECK (final_status IN ('completed', 'failed', 'cancelled'));
CREATE INDEX runs_to_expire ON runwire.runs (ended_at) WHERE ended_at IS NOT NULL AND NOT events_expired;
