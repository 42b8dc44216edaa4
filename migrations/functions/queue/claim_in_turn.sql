-- Claims for `node` up to `room` ready runs whose `needs_hash` is among `servable`, and returns their ids.
-- Owners take turns, starting after `last_owner`. An end user gets at most `share` runs, or as many as `shares_left`
-- has under its name.
CREATE OR REPLACE FUNCTION runwire.claim_in_turn(
    node uuid, servable bigint[], last_owner text, room integer, default_active_runs integer, share integer, shares_left jsonb
) RETURNS uuid[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    claimed uuid[] := '{}';
    candidate record;
    share_left integer;
    -- Whether it is worth going round the owners once more, from the first.
    go_round boolean := last_owner <> '';
BEGIN
    WHILE room > 0 LOOP
        SELECT r.* INTO candidate FROM runwire.live_generations g, unnest(servable) wanted, LATERAL (
            SELECT run_id, owner, rank, queued_at FROM runwire.ready_runs
            WHERE generation = g.number AND needs_hash = wanted AND owner > last_owner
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
        SET state = 'claimed', node_id = node, epoch = epoch + 1, unserved_until = NULL, has_place = true
        WHERE run_id = candidate.run_id;
        PERFORM nextval('runwire.queue_moves');
        claimed := claimed || candidate.run_id;
        go_round := true;
        room := room - 1;
        IF share_left IS NOT NULL THEN
            shares_left := shares_left || jsonb_build_object(last_owner, share_left - 1);
        END IF;
    END LOOP;
    RETURN claimed;
END $$;
