-- The one way in which a wait ends by itself: its time is up, or the run's inbox has news. Every claim starts with this.
--
-- A sub-agent's commit only adds to the inbox, since it could deadlock if it locked the queue's rows of the runs above it.
-- The inbox's foreign key conflicts only with a deletion, which first locks the queue's rows of the whole family.
-- News for a claimed run is kept until that run has left its node, so it cannot slip in between a last look and the wait.
CREATE OR REPLACE FUNCTION runwire.wake_runs() RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    expired uuid[];
    with_news uuid[];
    unclaimed uuid[];
    ended uuid[];
BEGIN
    expired := ARRAY(SELECT run_id FROM runwire.queue WHERE wake_at <= now() ORDER BY wake_at LIMIT 100 FOR NO KEY UPDATE SKIP LOCKED);
    IF expired <> '{}' THEN
        UPDATE runwire.queue SET state = 'ready', wake_at = NULL, generation = runwire.join_generation() WHERE run_id = ANY (expired);
    END IF;

    with_news := ARRAY(
        SELECT DISTINCT run_id FROM runwire.inbox WHERE news_generation = ANY (ARRAY(SELECT number FROM runwire.live_generations))
    );
    IF with_news = '{}' THEN
        RETURN;
    END IF;
    unclaimed := ARRAY(
        SELECT run_id FROM runwire.queue WHERE run_id = ANY (with_news) AND state <> 'claimed' FOR NO KEY UPDATE SKIP LOCKED
    );
    ended := ARRAY(SELECT id FROM unnest(with_news) id WHERE (SELECT true FROM runwire.queue WHERE run_id = id) IS NULL);

    WITH news AS MATERIALIZED (
        SELECT ctid AS entry, run_id, kind FROM runwire.inbox
        WHERE news_generation = ANY (ARRAY(SELECT number FROM runwire.live_generations)) AND run_id = ANY (unclaimed || ended)
        FOR UPDATE SKIP LOCKED
    ), removed AS (
        -- A sub-agent's entry has no content: the run looks at its sub-agents when it wakes.
        DELETE FROM runwire.inbox WHERE ctid = ANY (ARRAY(SELECT entry FROM news WHERE kind = 'subagent'))
    ), kept AS (
        UPDATE runwire.inbox SET news_generation = NULL WHERE ctid = ANY (ARRAY(SELECT entry FROM news WHERE kind <> 'subagent'))
    )
    UPDATE runwire.queue SET state = 'ready', wake_at = NULL, generation = runwire.join_generation()
    WHERE run_id = ANY (ARRAY(SELECT run_id FROM news)) AND state = 'waiting'
      -- Only answers wake a paused run. Without them, it would take its pause for expired.
      AND (status <> 'paused' OR run_id IN (SELECT run_id FROM news WHERE kind = 'answers'));
END $$;
