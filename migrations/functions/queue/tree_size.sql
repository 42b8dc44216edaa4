-- Locks the tree of sub-agents that this run is in, and says how many runs it has had.
CREATE OR REPLACE FUNCTION runwire.tree_size(run uuid) RETURNS integer LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    root constant uuid := runwire.lock_tree(run);
BEGIN
    RETURN coalesce((SELECT size FROM runwire.trees WHERE root_id = root), 1);
END $$;
