-- Which threads store a thread's messages from position `first_wanted` to `last_wanted`, latest stretch first.
CREATE OR REPLACE FUNCTION runwire.stretches_of(thread uuid, first_wanted integer DEFAULT 1, last_wanted integer DEFAULT 2147483647)
RETURNS TABLE (holder uuid, first integer, last integer) LANGUAGE plpgsql STABLE ROWS 1
SET enable_seqscan = off
AS $$
DECLARE
    fork runwire.forks;
BEGIN
    holder := thread;
    last := last_wanted;
    WHILE holder IS NOT NULL AND last >= first_wanted LOOP
        SELECT * INTO fork FROM runwire.forks WHERE thread_id = holder;
        first := greatest(fork.length + 1, first_wanted);
        IF first <= last THEN
            RETURN NEXT;
        END IF;
        holder := fork.source_id;
        last := least(fork.length, last);
    END LOOP;
END $$;
