-- How many runs the tree of sub-agents from `root` has, with those that have ended. A title's run is no sub-agent.
CREATE OR REPLACE FUNCTION runwire.tree_size(root uuid) RETURNS bigint LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    RETURN (
        WITH RECURSIVE tree AS (
            SELECT root AS id
            UNION ALL
            SELECT r.id FROM tree JOIN runwire.runs r ON r.parent_run_id = tree.id WHERE r.parent_call_id <> '#title'
        )
        SELECT count(*) FROM tree
    );
END $$;
