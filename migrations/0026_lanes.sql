-- Some runs wait in lanes of their own, from each of which a node takes one at a time.
ALTER TABLE runwire.queue
    ADD memory_needed bigint,
    ADD lane integer NOT NULL GENERATED ALWAYS AS (
        CASE WHEN crashes >= 2 THEN 2 WHEN memory_needed IS NOT NULL THEN 1 ELSE 0 END
    ) STORED;
COMMENT ON COLUMN runwire.queue.memory_needed IS 'Set when a node has had no room for it, until it next pauses or waits.';
COMMENT ON COLUMN runwire.queue.lane IS '0: ordinary. 1: it is large. 2: it is suspected of killing nodes.';

DROP INDEX runwire.queue_ready, runwire.queue_unserved;
CREATE INDEX queue_ready ON runwire.queue (
    hash_array_extended(needs, lane),
    owner,
    (CASE WHEN parent_run_id IS NOT NULL OR awaits_subagents THEN 0 WHEN status <> 'queued' THEN 1 ELSE 2 END),
    queued_at
) WHERE state = 'ready' AND NOT cancel_requested;
CREATE INDEX queue_unserved ON runwire.queue (hash_array_extended(needs, lane), unserved_until)
    WHERE state = 'ready' AND NOT cancel_requested;
