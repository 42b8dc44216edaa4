-- Makes a staged commit the head of a thread's workspace, and shows its staged outputs. Its parent is the head so far,
-- or else `base`.
CREATE OR REPLACE FUNCTION runwire.commit_workspace(arguments jsonb, content bytea) RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off
AS $$
DECLARE
    thread constant uuid := arguments ->> 'thread_id';
    commit constant uuid := arguments ->> 'commit_id';
    parent uuid;
BEGIN
    -- This locks the row, which a request that changes a file may want too.
    INSERT INTO runwire.workspaces AS w VALUES (thread, NULL) ON CONFLICT (thread_id) DO UPDATE SET head = w.head RETURNING head INTO parent;
    UPDATE runwire.workspace_commits
    SET parent_id = coalesce(parent, (arguments ->> 'base')::uuid), check_after = NULL,
        position = greatest((arguments ->> 'position')::integer, (SELECT position FROM runwire.workspace_commits WHERE id = parent))
    WHERE id = commit;
    UPDATE runwire.workspaces SET head = commit WHERE thread_id = thread;

    UPDATE runwire.files f
    SET size = o.size, expires_at = now() + make_interval(secs => (arguments ->> 'retention_secs')::float8),
        copied_from = (SELECT copied_from FROM runwire.root_thread(thread))
    FROM jsonb_to_recordset(arguments -> 'outputs') o (id uuid, size bigint) WHERE f.id = o.id;
END $$;
