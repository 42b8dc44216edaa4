-- How many messages a thread had at the end of a turn, which is also the position of the last one.
CREATE OR REPLACE FUNCTION runwire.thread_length(thread uuid, through_turn integer DEFAULT 2147483647)
RETURNS integer LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
BEGIN
    RETURN coalesce(
        (SELECT position FROM runwire.messages WHERE thread_id = thread AND turn <= through_turn ORDER BY position DESC LIMIT 1),
        (SELECT length FROM runwire.forks WHERE thread_id = thread),
        0
    );
END $$;
