-- Once enough runs have passed through the queue, moves up to `most` runs out of the older generation, and retires it if
-- none is left. Returns how many runs it has moved.
CREATE OR REPLACE FUNCTION runwire.advance_generation(most integer) RETURNS integer LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    latest runwire.generations;
    older integer;
    moves bigint;
    stale uuid[];
    moved integer;
BEGIN
    SELECT * INTO latest FROM runwire.generations ORDER BY number DESC LIMIT 1;
    older := latest.number - 1;
    moves := (SELECT last_value FROM runwire.queue_moves) - latest.first_move;
    -- The lock proves that nobody is still adding to the older generation.
    IF moves < 100 OR NOT pg_try_advisory_xact_lock(hashtextextended('runwire generation ' || older, 0)) THEN
        RETURN 0;
    END IF;

    -- Each part reads one index.
    stale := ARRAY(
        SELECT run_id FROM runwire.ready_runs WHERE generation = older
        UNION ALL SELECT run_id FROM runwire.queue WHERE generation = older AND state = 'ready' AND cancel_requested
        UNION ALL SELECT run_id FROM runwire.queue WHERE generation = older AND node_id IS NOT NULL
        UNION ALL SELECT run_id FROM runwire.queue WHERE generation = older AND has_place AND state = 'waiting'
        LIMIT 2 * moves
    );
    -- A long queue is moved less often, so that the cost for each run that passes stays bounded.
    IF cardinality(stale) = 2 * moves THEN
        RETURN 0;
    END IF;

    UPDATE runwire.queue SET generation = latest.number
    WHERE run_id = ANY (ARRAY(
        SELECT run_id FROM runwire.queue WHERE run_id = ANY (stale[:most]) AND generation IS NOT NULL FOR NO KEY UPDATE SKIP LOCKED
    ));
    GET DIAGNOSTICS moved = ROW_COUNT;
    UPDATE runwire.inbox SET news_generation = latest.number
    WHERE ctid = ANY (ARRAY(SELECT ctid FROM runwire.inbox WHERE news_generation = older FOR NO KEY UPDATE SKIP LOCKED));

    IF moved = cardinality(stale) AND NOT EXISTS (SELECT FROM runwire.inbox WHERE news_generation = older) THEN
        DELETE FROM runwire.generations WHERE number = older;
        INSERT INTO runwire.generations VALUES (latest.number + 1, latest.first_move + moves) ON CONFLICT DO NOTHING;
    END IF;
    RETURN moved;
END $$;
