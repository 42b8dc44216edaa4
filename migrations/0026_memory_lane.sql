-- A run that has found no room in a node's memory waits in a lane of its own, so that small runs can pass it.
ALTER TABLE runwire.queue ADD memory_needed bigint;
COMMENT ON COLUMN runwire.queue.memory_needed IS
    'Set once a node has had no room for it. From then on, each node takes one such run at a time.';

DROP INDEX runwire.queue_ready, runwire.queue_unserved;
CREATE INDEX queue_ready ON runwire.queue (
    hash_array_extended(needs, (memory_needed IS NOT NULL)::integer),
    owner,
    (CASE WHEN parent_run_id IS NOT NULL OR awaits_subagents THEN 0 WHEN status <> 'queued' THEN 1 ELSE 2 END),
    queued_at
) WHERE state = 'ready' AND NOT cancel_requested;
CREATE INDEX queue_unserved ON runwire.queue (hash_array_extended(needs, (memory_needed IS NOT NULL)::integer), unserved_until)
    WHERE state = 'ready' AND NOT cancel_requested;
