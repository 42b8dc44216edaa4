-- Called when a run has left the queue. Makes the next run of its thread ready, unless an earlier one is unfinished.
CREATE OR REPLACE FUNCTION runwire.unblock_next_run(thread uuid, ended_turn integer) RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
    next_turn integer;
BEGIN
    -- The lock waits for a run that is ending just now, and then takes the one after it.
    SELECT turn INTO next_turn FROM runwire.queue
    WHERE thread_id = thread AND turn > ended_turn ORDER BY turn LIMIT 1 FOR NO KEY UPDATE;

    UPDATE runwire.queue SET state = 'ready', generation = runwire.join_generation()
    WHERE thread_id = thread AND turn = next_turn AND state = 'blocked'
      AND NOT EXISTS (SELECT FROM runwire.queue WHERE thread_id = thread AND turn < next_turn);
END $$;
