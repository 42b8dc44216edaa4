-- The runs that wait for nothing but a node that has what they need. The index `queue_ready` has the same expressions.
-- Equal needs have another `needs_hash` in each lane.
-- Among one owner's runs, those with the lowest `rank` are claimed first:
--   0: it takes no further place among the owner's active_runs, as a sub-agent or as a run that has kept its own;
--   1: it has started before;
--   2: it is new.
CREATE OR REPLACE VIEW runwire.ready_runs AS
    SELECT run_id, owner, needs, lane, hash_array_extended(needs, lane) AS needs_hash, queued_at, unserved_until,
           CASE WHEN parent_run_id IS NOT NULL OR has_place THEN 0 WHEN status <> 'queued' THEN 1 ELSE 2 END AS rank,
           generation
    FROM runwire.queue WHERE state = 'ready' AND NOT cancel_requested;
