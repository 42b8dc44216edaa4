-- Locks the ready run of this party that is to be claimed next, if any may be. A tenant's owners take turns. Among one
-- owner's runs, those that need no place come first, and then those that have started before.
-- runwire.claim_in_turn explains the other arguments.
CREATE OR REPLACE FUNCTION runwire.next_run_of(
    wanted_party text, servable bigint[], default_active_runs integer, share integer, shares_left jsonb,
    OUT next_run uuid, OUT whose text
) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    tenant constant text := split_part(runwire.tenant_of(wanted_party), chr(31), 2);
    had_last_turn text := '';
    -- A full tenant's waiting owners may be many, and are not looked at.
    kinds boolean[] := '{false, true}';
    passed text;
    is_second_lap boolean := false;
    candidate record;
BEGIN
    IF tenant IS NOT NULL THEN
        had_last_turn := coalesce((SELECT last_owner FROM runwire.tenants WHERE name = tenant), '');
        IF NOT runwire.has_place_free(wanted_party, NULL) THEN
            kinds := '{false}';
        END IF;
    END IF;

    passed := had_last_turn;
    LOOP
        SELECT r.* INTO candidate FROM runwire.live_generations g, unnest(servable) wanted, unnest(kinds) kind, LATERAL (
            SELECT run_id, owner, needs_place, is_new, queued_at FROM runwire.ready_runs
            WHERE generation = g.number AND needs_hash = wanted AND party = wanted_party AND needs_place = kind AND owner > passed
            ORDER BY owner, is_new, queued_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
        ) r
        ORDER BY owner, needs_place, is_new, queued_at LIMIT 1;
        IF NOT FOUND AND had_last_turn <> '' AND NOT is_second_lap THEN
            passed := '';
            is_second_lap := true;
            CONTINUE;
        ELSIF NOT FOUND OR is_second_lap AND candidate.owner > had_last_turn THEN
            RETURN;
        END IF;
        passed := candidate.owner;
        CONTINUE WHEN runwire.is_end_user(passed) AND coalesce((shares_left ->> passed)::integer, share) = 0;
        EXIT WHEN NOT candidate.needs_place OR runwire.has_place_free(passed, default_active_runs);
    END LOOP;

    next_run := candidate.run_id;
    whose := candidate.owner;
    IF tenant IS NOT NULL AND whose <> had_last_turn THEN
        UPDATE runwire.tenants SET last_owner = whose
        WHERE name = (SELECT name FROM runwire.tenants WHERE name = tenant FOR NO KEY UPDATE SKIP LOCKED);
    END IF;
END $$;
