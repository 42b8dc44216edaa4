-- Gives the new thread `fork` the first `shared` messages of `original`, as they were at the end of a turn. It copies none
-- of them. Returns false if the original is gone.
CREATE OR REPLACE FUNCTION runwire.fork_thread(original uuid, through_turn integer, shared integer, fork uuid, keeps_hold boolean)
RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    source runwire.threads;
    origin uuid;
    to_park int4multirange;
    summary runwire.parked_summaries;
BEGIN
    -- The lock puts off a deletion until its purge can see the fork.
    SELECT * INTO source FROM runwire.threads WHERE id = original FOR KEY SHARE;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    UPDATE runwire.threads
    SET preview = CASE WHEN shared > 0 THEN source.preview END, person = source.person, held = source.held AND keeps_hold,
        inherited_agent = runwire.last_agent(original, through_turn),
        copied_from = coalesce(source.copied_from, nullif(source.owner, owner))
    WHERE id = fork;
    INSERT INTO runwire.workspaces (thread_id, head)
    SELECT fork, head FROM runwire.workspace_at(original, shared) head WHERE head IS NOT NULL;
    IF shared = 0 THEN
        RETURN true;
    END IF;

    INSERT INTO runwire.forks (thread_id, origin_id, length) VALUES (original, original, 0) ON CONFLICT DO NOTHING;
    origin := (SELECT origin_id FROM runwire.forks WHERE thread_id = original);
    -- No purge may move the messages between the look at who stores them and the commit.
    PERFORM pg_advisory_xact_lock_shared(hashtextextended('runwire forks ' || origin, 0));
    INSERT INTO runwire.forks (thread_id, origin_id, source_id, length)
    SELECT fork, origin, holder, shared FROM runwire.stretches_of(original, shared, shared);

    SELECT * INTO summary FROM runwire.parked_summaries
    WHERE thread_id = original AND turn <= through_turn AND through < shared ORDER BY turn DESC, through DESC LIMIT 1;
    to_park := runwire.parked_blocks_of(original, through_turn);
    -- A fork cannot end in a parked message, nor have a summary of messages that it lacks. It then goes back to the
    -- last pass that fits it, or else starts with nothing parked.
    IF shared <@ to_park
       OR EXISTS (SELECT FROM runwire.parked_summaries WHERE thread_id = original AND turn <= through_turn AND through >= shared)
    THEN
        to_park := coalesce(summary.parked, '{}');
    END IF;
    to_park := to_park * int4multirange(int4range(1, shared));
    IF NOT isempty(to_park) THEN
        INSERT INTO runwire.parked_blocks (thread_id, turn, blocks) VALUES (fork, 0, to_park);
    END IF;
    IF summary.body IS NOT NULL THEN
        INSERT INTO runwire.parked_summaries (thread_id, turn, through, parked, body)
        VALUES (fork, 0, summary.through, summary.parked, summary.body);
    END IF;
    RETURN true;
END $$;
