-- For each run, in one snapshot: how its log stands, and the rows that follow a seq, up to about page_bytes.
-- `expired` is null if the thread has not reached that turn.
CREATE OR REPLACE FUNCTION runwire.read_logs(thread_ids uuid[], turns integer[], afters bigint[], page_bytes integer)
RETURNS TABLE (
    thread_exists boolean, expired boolean, ended boolean, head bigint,
    first_seq bigint, last_seq bigint, payloads bytea[]
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    RETURN QUERY
    SELECT r.id IS NOT NULL OR EXISTS (SELECT FROM runwire.threads t WHERE t.id = w.thread_id),
           r.events_expired,
           r.ended_at IS NOT NULL,
           coalesce((SELECT e.last_seq FROM runwire.events e
                     WHERE e.thread_id = w.thread_id AND e.turn = w.turn ORDER BY e.last_seq DESC LIMIT 1), 0),
           page.*
    FROM unnest(thread_ids, turns, afters) WITH ORDINALITY w (thread_id, turn, after, n)
    LEFT JOIN runwire.runs r ON r.thread_id = w.thread_id AND r.turn = w.turn,
    LATERAL (
        SELECT min(e.first_seq), max(e.last_seq), array_agg(e.lines ORDER BY e.last_seq)
        FROM (
            SELECT e.*, sum(e.size) OVER (ORDER BY e.last_seq ROWS UNBOUNDED PRECEDING) - e.size AS bytes_before
            FROM runwire.events e
            WHERE e.thread_id = w.thread_id AND e.turn = w.turn AND e.last_seq > w.after
            ORDER BY e.last_seq LIMIT 512
        ) e
        WHERE e.bytes_before < page_bytes
    ) page
    ORDER BY w.n;
END $$;
