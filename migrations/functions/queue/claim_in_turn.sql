-- Claims for `node` up to `room` ready runs whose `needs_hash` is among `servable`, and returns their ids.
-- Tenants, and the owners who have none, take turns, starting after that of `last_owner`. An end user gets at most `share` runs,
-- or as many as `shares_left` has under its name.
CREATE OR REPLACE FUNCTION runwire.claim_in_turn(
    node uuid, servable bigint[], last_owner text, room integer, default_active_runs integer, share integer, shares_left jsonb
) RETURNS uuid[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    claimed uuid[] := '{}';
    last_party text := coalesce(runwire.tenant_of(last_owner), last_owner);
    chosen record;
    -- Whether it is worth going round the parties once more, from the first.
    go_round boolean := last_owner <> '';
BEGIN
    WHILE room > 0 LOOP
        SELECT min(r.party) INTO last_party FROM runwire.live_generations g, unnest(servable) wanted, LATERAL (
            SELECT party FROM runwire.ready_runs
            WHERE generation = g.number AND needs_hash = wanted AND party > last_party ORDER BY party LIMIT 1
        ) r;
        IF last_party IS NULL THEN
            EXIT WHEN NOT go_round;
            last_party := '';
            go_round := false;
            CONTINUE;
        END IF;

        SELECT * INTO chosen FROM runwire.next_run_of(last_party, servable, default_active_runs, share, shares_left);
        CONTINUE WHEN chosen.next_run IS NULL;

        UPDATE runwire.queue
        SET state = 'claimed', node_id = node, epoch = epoch + 1, unserved_until = NULL, has_place = true
        WHERE run_id = chosen.next_run;
        PERFORM nextval('runwire.queue_moves');
        claimed := claimed || chosen.next_run;
        go_round := true;
        room := room - 1;
        IF runwire.is_end_user(chosen.whose) THEN
            shares_left := shares_left || jsonb_build_object(chosen.whose, coalesce((shares_left ->> chosen.whose)::integer, share) - 1);
        END IF;
    END LOOP;
    RETURN claimed;
END $$;
