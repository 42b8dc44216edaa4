-- The runs that wait for nothing but a node that has what they need. The index `queue_ready` has the same expressions.
-- Equal needs have another `needs_hash` in each lane. A sub-agent needs no place among its owner's active_runs, or its parent
-- could wait for it for ever.
CREATE OR REPLACE VIEW runwire.ready_runs AS
    SELECT run_id, generation, needs, lane, hash_array_extended(needs, lane) AS needs_hash, party, owner,
           parent_run_id IS NULL AND NOT has_place AS needs_place, status = 'queued' AS is_new, queued_at, unserved_until
    FROM runwire.queue WHERE state = 'ready' AND NOT cancel_requested;
