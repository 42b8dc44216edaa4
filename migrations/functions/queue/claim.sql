-- Claims for `node` up to `cancels` runs that only need ending, and up to `room` runs whose needs it offers.
-- Unless `last_large_owner` is null, one of those may be a run that awaits memory. runwire.claim_in_turn explains the rest.
CREATE OR REPLACE FUNCTION runwire.claim(
    node uuid, offers text[], last_owner text, room integer, cancels integer, default_active_runs integer,
    share integer, shares_left jsonb, last_large_owner text
) RETURNS SETOF runwire.claims LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    claimed uuid[];
    servable bigint[];
    servable_large bigint[];
    large uuid[];
BEGIN
    -- Ending a run takes nothing from the file, so any node can do it.
    claimed := ARRAY(
        SELECT run_id FROM runwire.queue WHERE state = 'ready' AND cancel_requested LIMIT cancels FOR NO KEY UPDATE SKIP LOCKED
    );
    IF claimed <> '{}' THEN
        UPDATE runwire.queue SET state = 'claimed', node_id = node, epoch = epoch + 1 WHERE run_id = ANY (claimed);
    END IF;

    PERFORM runwire.wake_runs();

    SELECT array_agg(needs_hash) FILTER (WHERE NOT awaits_memory), array_agg(needs_hash) FILTER (WHERE awaits_memory)
    INTO servable, servable_large FROM runwire.ready_needs WHERE needs <@ offers;
    IF servable_large IS NOT NULL AND last_large_owner IS NOT NULL THEN
        large := runwire.claim_in_turn(node, servable_large, last_large_owner, least(room, 1), default_active_runs, share, shares_left);
        claimed := claimed || large;
        room := room - cardinality(large);
    END IF;
    IF servable IS NOT NULL THEN
        claimed := claimed || runwire.claim_in_turn(node, servable, last_owner, room, default_active_runs, share, shares_left);
    END IF;

    -- A statement of its own, to see the answers that were committed while this function ran.
    IF claimed <> '{}' THEN
        RETURN QUERY SELECT * FROM runwire.claims WHERE run_id = ANY (claimed) ORDER BY array_position(claimed, run_id);
    END IF;
END $$;
