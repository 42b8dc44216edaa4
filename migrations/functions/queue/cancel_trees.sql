-- Asks these runs, and all sub-agents below them, to cancel. Returns the runs whose nodes must be told.
-- A claimant acts on the request, so a run that has none becomes ready to get one.
CREATE OR REPLACE FUNCTION runwire.cancel_trees(tops uuid[]) RETURNS TABLE (thread_id uuid, turn integer) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    unfinished uuid[];
BEGIN
    -- Runs with the same parent are in the same tree.
    PERFORM runwire.lock_tree(member)
    FROM (SELECT DISTINCT coalesce(parent_run_id, id) AS member FROM runwire.runs WHERE id = ANY (tops) ORDER BY 1) trees;

    -- A statement of its own, to see the run that the lock's last holder added.
    unfinished := ARRAY(
        WITH RECURSIVE tree AS (
            SELECT unnest(tops) AS id
            UNION ALL
            SELECT r.id FROM tree JOIN runwire.runs r ON r.parent_run_id = tree.id
            WHERE r.ended_at IS NULL AND r.parent_call_id <> '#title'
        )
        SELECT id FROM tree
    );
    unfinished := ARRAY(
        SELECT q.run_id FROM runwire.queue q WHERE q.run_id = ANY (unfinished) ORDER BY q.thread_id, q.turn FOR NO KEY UPDATE
    );

    UPDATE runwire.queue
    SET cancel_requested = true, state = CASE WHEN state = 'claimed' THEN state ELSE 'ready' END, wake_at = NULL,
        generation = runwire.join_generation()
    WHERE run_id = ANY (unfinished) AND NOT cancel_requested;

    RETURN QUERY SELECT q.thread_id, q.turn FROM runwire.queue q WHERE q.run_id = ANY (unfinished) AND q.state = 'claimed';
END $$;
