-- While an old snapshot is held, as by a backup, Postgres keeps the index entries of all runs that have passed through the
-- queue. Each index that is searched for work therefore begins with a generation, and only the latest two are searched.
CREATE TABLE runwire.generations (number integer PRIMARY KEY, first_move bigint NOT NULL);
COMMENT ON TABLE runwire.generations IS 'The two generations in which the queue and the inbox have entries to be found.';
COMMENT ON COLUMN runwire.generations.first_move IS 'Where the sequence queue_moves stood when it began.';
INSERT INTO runwire.generations VALUES (0, 0), (1, 0);
CREATE SEQUENCE runwire.queue_moves;

DROP INDEX runwire.queue_ready, runwire.queue_unserved, runwire.queue_to_cancel, runwire.queue_by_node,
    runwire.queue_active_by_owner, runwire.queue_queued_runs, runwire.queue_running_runs, runwire.queue_paused_runs,
    runwire.reservations_by_owner;

ALTER TABLE runwire.queue RENAME awaits_subagents TO has_place;
ALTER TABLE runwire.queue ADD generation integer;
UPDATE runwire.queue SET has_place = has_place OR state = 'claimed', generation = 1 WHERE state IN ('ready', 'claimed') OR has_place;
ALTER TABLE runwire.queue ADD CONSTRAINT can_be_found CHECK ((generation IS NOT NULL) = (state IN ('ready', 'claimed') OR has_place));
COMMENT ON COLUMN runwire.queue.has_place IS
    'It has a place among its owner''s active_runs. It keeps that while it changes nodes, or waits for sub-agents.';
COMMENT ON COLUMN runwire.queue.generation IS 'Null while no claim, lease or quota has to find it.';

CREATE INDEX queue_ready ON runwire.queue (
    generation,
    hash_array_extended(needs, lane),
    owner,
    (CASE WHEN parent_run_id IS NOT NULL OR has_place THEN 0 WHEN status <> 'queued' THEN 1 ELSE 2 END),
    queued_at
) WHERE state = 'ready' AND NOT cancel_requested;
CREATE INDEX queue_unserved ON runwire.queue (generation, hash_array_extended(needs, lane), unserved_until)
    WHERE state = 'ready' AND NOT cancel_requested;
CREATE INDEX queue_to_cancel ON runwire.queue (generation) WHERE state = 'ready' AND cancel_requested;
CREATE INDEX queue_by_node ON runwire.queue (generation, node_id) WHERE node_id IS NOT NULL;
CREATE INDEX queue_places ON runwire.queue (generation, owner, parent_run_id) WHERE has_place;
CREATE INDEX queue_by_status ON runwire.queue (status, run_id);

ALTER TABLE runwire.inbox ADD news_generation integer;
UPDATE runwire.inbox SET news_generation = 1 WHERE is_news;
ALTER TABLE runwire.inbox DROP is_news;
COMMENT ON COLUMN runwire.inbox.news_generation IS 'Set while it has yet to wake its run.';
CREATE INDEX inbox_news ON runwire.inbox (news_generation, run_id) WHERE news_generation IS NOT NULL;

CREATE TABLE runwire.trees (root_id uuid PRIMARY KEY REFERENCES runwire.runs (id) ON DELETE CASCADE, size integer NOT NULL);
COMMENT ON TABLE runwire.trees IS 'How many runs a tree of sub-agents has had, with its root.';
DROP FUNCTION IF EXISTS runwire.tree_size;
