-- Replaces, for each ended run, its live rows up to last_seq by one packed row. Raising the epoch keeps
-- out a second packer, and a late repeat of the run's last append. All runs share one statement, since each
-- statement that writes `runs` first prepares its many partial indexes.
CREATE OR REPLACE FUNCTION runwire.pack(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], wholes boolean[]
) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    WITH batch AS MATERIALIZED (
        SELECT b.*
        FROM unnest(thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads, wholes)
             b (thread_id, turn, epoch, first_seq, last_seq, size, lines, is_whole),
        LATERAL (
            SELECT FROM runwire.runs r
            WHERE r.thread_id = b.thread_id AND r.turn = b.turn AND r.epoch = b.epoch
            FOR NO KEY UPDATE SKIP LOCKED
        ) claim
    ), raised AS (
        UPDATE runwire.runs r SET epoch = r.epoch + 1, log_state = CASE WHEN b.is_whole THEN 'packed' ELSE 'live' END
        FROM batch b WHERE r.thread_id = b.thread_id AND r.turn = b.turn
    ), removed AS (
        DELETE FROM runwire.live_events e USING batch b
        WHERE e.thread_id = b.thread_id AND e.turn = b.turn AND e.last_seq BETWEEN b.first_seq AND b.last_seq
    )
    INSERT INTO runwire.packed_events (thread_id, turn, first_seq, last_seq, size, lines)
    SELECT thread_id, turn, first_seq, last_seq, size, lines FROM batch;
END $$;
