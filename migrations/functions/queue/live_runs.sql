-- The runs that are ready, are claimed or have a place. Search the queue through this, unless you have a run's key.
CREATE OR REPLACE VIEW runwire.live_runs AS
    SELECT thread_id, turn, run_id, owner, parent_run_id, state, node_id, epoch, has_place, cancel_requested, party
    FROM runwire.queue WHERE generation = ANY (ARRAY(SELECT number FROM runwire.live_generations));
