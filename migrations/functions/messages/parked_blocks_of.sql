-- The positions of the messages that a thread had parked at the end of a turn.
CREATE OR REPLACE FUNCTION runwire.parked_blocks_of(thread uuid, through_turn integer DEFAULT 2147483647)
RETURNS int4multirange LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    RETURN coalesce(
        (SELECT blocks FROM runwire.parked_blocks WHERE thread_id = thread AND turn <= through_turn ORDER BY turn DESC LIMIT 1), '{}'
    );
END $$;
