-- runwire.append for events that announce nothing, as in most commits. It saves binding the other arguments.
CREATE OR REPLACE FUNCTION runwire.append_tokens(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[]
) RETURNS integer[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
AS $$
DECLARE
    steering integer[];
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    WITH batch AS MATERIALIZED (
        SELECT b.*, claim.steered
        FROM unnest(thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads)
             b (thread_id, turn, epoch, first_seq, last_seq, size, lines)
        LEFT JOIN LATERAL (
            SELECT q.steered FROM runwire.queue q
            WHERE q.thread_id = b.thread_id AND q.turn = b.turn AND q.epoch = b.epoch
            FOR NO KEY UPDATE
        ) claim ON true
    ), stored AS (
        INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
        SELECT thread_id, turn, first_seq, last_seq, size, lines FROM batch WHERE steered IS NOT NULL
    )
    SELECT coalesce(array_agg(steered), '{}') INTO steering FROM batch;
    RETURN steering;
END $$;
