-- Claims for `node` up to `cancels` runs that only need ending, and up to `room` runs whose needs it offers.
-- Owners take turns, starting after `last_owner`. An end user gets at most `share` runs, or as many as `shares_left`
-- has under its name.
CREATE OR REPLACE FUNCTION runwire.claim(
    node uuid, offers text[], last_owner text, room integer, cancels integer, default_active_runs integer,
    share integer, shares_left jsonb
) RETURNS SETOF runwire.claims LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    claimed uuid[];
    servable bigint[];
    candidate record;
    share_left integer;
    -- Whether it is worth going round the owners once more, from the first.
    go_round boolean := last_owner <> '';
BEGIN
    -- Ending a run takes nothing from the file, so any node can do it.
    claimed := ARRAY(
        SELECT run_id FROM runwire.queue WHERE state = 'ready' AND cancel_requested LIMIT cancels FOR NO KEY UPDATE SKIP LOCKED
    );
    IF claimed <> '{}' THEN
        UPDATE runwire.queue SET state = 'claimed', node_id = node, epoch = epoch + 1 WHERE run_id = ANY (claimed);
    END IF;

    PERFORM runwire.wake_runs();

    SELECT array_agg(needs_hash) INTO servable FROM runwire.ready_needs WHERE needs <@ offers;
    WHILE room > 0 AND servable IS NOT NULL LOOP
        SELECT r.* INTO candidate FROM unnest(servable) wanted, LATERAL (
            SELECT run_id, owner, rank, queued_at FROM runwire.ready_runs
            WHERE needs_hash = wanted AND owner > last_owner
            ORDER BY owner, rank, queued_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
        ) r
        ORDER BY owner, rank, queued_at LIMIT 1;
        IF NOT FOUND THEN
            EXIT WHEN NOT go_round;
            last_owner := '';
            go_round := false;
            CONTINUE;
        END IF;
        last_owner := candidate.owner;

        share_left := CASE WHEN runwire.is_end_user(last_owner) THEN coalesce((shares_left ->> last_owner)::integer, share) END;
        CONTINUE WHEN share_left = 0;
        -- A sub-agent takes no place of its own, or its parent could wait for it for ever.
        CONTINUE WHEN candidate.rank > 0 AND NOT runwire.has_room(last_owner, default_active_runs);

        UPDATE runwire.queue
        SET state = 'claimed', node_id = node, epoch = epoch + 1, unserved_until = NULL, awaits_subagents = false
        WHERE run_id = candidate.run_id;
        claimed := claimed || candidate.run_id;
        go_round := true;
        room := room - 1;
        IF share_left IS NOT NULL THEN
            shares_left := shares_left || jsonb_build_object(last_owner, share_left - 1);
        END IF;
    END LOOP;

    -- A statement of its own, to see the answers that were committed while this function ran.
    IF claimed <> '{}' THEN
        RETURN QUERY SELECT * FROM runwire.claims WHERE run_id = ANY (claimed) ORDER BY array_position(claimed, run_id);
    END IF;
END $$;
