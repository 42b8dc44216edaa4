-- Removes the events and the model requests of up to `most` runs that ended before `cutoff`. Returns their number.
CREATE OR REPLACE FUNCTION runwire.expire_logs(cutoff timestamptz, most bigint) RETURNS bigint LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    expired bigint;
BEGIN
    WITH due AS MATERIALIZED (
        SELECT thread_id, turn FROM runwire.runs r
        WHERE ended_at < cutoff AND NOT events_expired
          AND (SELECT true FROM runwire.unpacked_logs u WHERE u.thread_id = r.thread_id AND u.turn = r.turn) IS NULL
        ORDER BY ended_at LIMIT most FOR NO KEY UPDATE SKIP LOCKED
    ), events AS (
        DELETE FROM runwire.packed_events e USING due WHERE e.thread_id = due.thread_id AND e.turn = due.turn
    ), requests AS (
        DELETE FROM runwire.model_requests m USING due WHERE m.thread_id = due.thread_id AND m.turn = due.turn
    ), parts AS (
        -- A part that is locked is being taken over by a later run.
        DELETE FROM runwire.request_parts p
        USING due, LATERAL (
            SELECT digest FROM runwire.request_parts WHERE thread_id = due.thread_id AND turn = due.turn FOR UPDATE SKIP LOCKED
        ) unused
        WHERE p.thread_id = due.thread_id AND p.digest = unused.digest
    )
    UPDATE runwire.runs r SET events_expired = true FROM due WHERE r.thread_id = due.thread_id AND r.turn = due.turn;
    GET DIAGNOSTICS expired = ROW_COUNT;
    RETURN expired;
END $$;
