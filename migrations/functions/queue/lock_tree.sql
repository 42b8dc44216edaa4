-- Locks the tree of sub-agents that this run is in, and returns its root. Until the commit, nobody else adds a run to that
-- tree or cancels a part of it. Take this lock before any of the queue's rows.
CREATE OR REPLACE FUNCTION runwire.lock_tree(run uuid) RETURNS uuid LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    root uuid;
BEGIN
    WITH RECURSIVE line AS (
        SELECT id, parent_run_id, 0 AS height FROM runwire.runs WHERE id = run
        UNION ALL
        SELECT r.id, r.parent_run_id, height + 1 FROM line JOIN runwire.runs r ON r.id = line.parent_run_id
    )
    SELECT id INTO root FROM line ORDER BY height DESC LIMIT 1;
    PERFORM pg_advisory_xact_lock(hashtextextended('runwire tree ' || root, 3));
    RETURN root;
END $$;
