-- Puts a sub-agent's news in the inboxes of the runs above it. A pause concerns all of them, and an end only the parent.
CREATE OR REPLACE FUNCTION runwire.tell_ancestors() RETURNS trigger LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    WITH RECURSIVE ancestors AS (
        SELECT id, parent_run_id, ended_at FROM runwire.runs WHERE id = OLD.parent_run_id
        UNION ALL
        SELECT r.id, r.parent_run_id, r.ended_at FROM ancestors a JOIN runwire.runs r ON r.id = a.parent_run_id
        WHERE 'paused' IN (OLD.status, NEW.status)
    )
    INSERT INTO runwire.inbox (run_id, kind, news_generation)
    SELECT id, 'subagent', runwire.join_generation() FROM ancestors WHERE ended_at IS NULL;
    RETURN NULL;
END $$;

-- A paused run has a wake_at from when it pauses until it is answered, is cancelled or expires.
CREATE OR REPLACE TRIGGER tell_ancestors_of_pause AFTER UPDATE OF wake_at ON runwire.queue FOR EACH ROW
    WHEN (NEW.parent_run_id IS NOT NULL AND NEW.status = 'paused' AND NEW.wake_at IS DISTINCT FROM OLD.wake_at)
    EXECUTE FUNCTION runwire.tell_ancestors();

-- A run leaves the queue when it ends, or when its thread is deleted.
CREATE OR REPLACE TRIGGER tell_ancestors_of_end AFTER DELETE ON runwire.queue FOR EACH ROW
    WHEN (OLD.parent_run_id IS NOT NULL) EXECUTE FUNCTION runwire.tell_ancestors();
