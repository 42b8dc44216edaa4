-- Notes a run that is deleted while it is running, so that its last model call is still metered.
CREATE OR REPLACE FUNCTION runwire.note_cut_off_run() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    INSERT INTO runwire.cut_off_runs (thread_id, turn, owner, agent)
    SELECT OLD.thread_id, OLD.turn, OLD.owner, OLD.agent FROM runwire.queue WHERE run_id = OLD.id AND status = 'running';
    RETURN OLD;
END $$;

-- Before the deletion, which takes the run's row in the queue along.
CREATE OR REPLACE TRIGGER note_cut_off BEFORE DELETE ON runwire.runs FOR EACH ROW
    WHEN (OLD.ended_at IS NULL) EXECUTE FUNCTION runwire.note_cut_off_run();
