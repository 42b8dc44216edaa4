-- Replaces, for each ended run, its live rows from first_seq to last_seq by one packed row. `wholes` says whether that
-- is the rest of the run's log. A run is left alone if another node is packing those rows, or has done so.
CREATE OR REPLACE FUNCTION runwire.pack(
    thread_ids uuid[], turns integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], wholes boolean[]
) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    WITH batch AS MATERIALIZED (
        SELECT b.*, locked.*
        FROM unnest(thread_ids, turns, first_seqs, last_seqs, sizes, payloads, wholes)
             b (thread_id, turn, first_seq, last_seq, size, lines, is_whole),
        LATERAL (
            SELECT u.ctid AS log_row FROM runwire.unpacked_logs u
            WHERE u.thread_id = b.thread_id AND u.turn = b.turn AND u.packed_through < b.first_seq
            FOR UPDATE SKIP LOCKED
        ) locked
    ), finished AS (
        DELETE FROM runwire.unpacked_logs u USING batch b WHERE u.ctid = b.log_row AND b.is_whole
    ), advanced AS (
        UPDATE runwire.unpacked_logs u SET packed_through = b.last_seq FROM batch b WHERE u.ctid = b.log_row AND NOT b.is_whole
    ), removed AS (
        DELETE FROM runwire.live_events e USING batch b
        WHERE e.thread_id = b.thread_id AND e.turn = b.turn AND e.last_seq BETWEEN b.first_seq AND b.last_seq
    )
    INSERT INTO runwire.packed_events (thread_id, turn, first_seq, last_seq, size, lines)
    SELECT thread_id, turn, first_seq, last_seq, size, lines FROM batch;
END $$;
