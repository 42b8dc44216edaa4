CREATE FUNCTION runwire.is_end_user(owner text) RETURNS boolean LANGUAGE sql IMMUTABLE RETURN starts_with(owner, 'jwt:');

DROP FUNCTION runwire.claim;

-- Claims up to `room` runs that the node can serve, one for each owner in turn, starting after
-- `last_owner`; and up to `cancels` that only need ending. An end user gets at most `share` of them, or what
-- `shares_left` has under its name.
CREATE FUNCTION runwire.claim(
    node uuid, offers text[], last_owner text, room integer, cancels integer, default_active_runs integer,
    share integer, shares_left jsonb
)
RETURNS SETOF runwire.runs LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    servable bigint[];
    next record;
    share_left integer;
    claimed_in_round boolean := last_owner <> '';
BEGIN
    -- Ending a run takes nothing from the file.
    RETURN QUERY
    UPDATE runwire.runs SET node_id = node, epoch = epoch + 1, due_at = NULL
    WHERE id = ANY (ARRAY(
        SELECT id FROM runwire.runs
        WHERE cancel_requested AND due_at IS NOT NULL
        LIMIT cancels FOR NO KEY UPDATE SKIP LOCKED
    ))
    RETURNING *;

    UPDATE runwire.runs SET due_at = '-infinity'
    WHERE id = ANY (ARRAY(
        SELECT id FROM runwire.runs WHERE status = 'paused' AND due_at > '-infinity' AND due_at <= now()
        ORDER BY due_at LIMIT 100 FOR NO KEY UPDATE SKIP LOCKED
    ));

    PERFORM runwire.wake_parents();

    SELECT array_agg(needs_hash) INTO servable FROM runwire.ready_needs WHERE needs <@ offers;
    WHILE room > 0 AND servable IS NOT NULL LOOP
        SELECT r.* INTO next FROM unnest(servable) wanted, LATERAL (
            SELECT id, owner, due_at, has_place FROM runwire.ready_runs
            WHERE needs_hash = wanted AND owner > last_owner AND NOT cancel_requested
            ORDER BY owner, due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
        ) r
        ORDER BY owner, due_at LIMIT 1;
        IF NOT FOUND THEN
            EXIT WHEN NOT claimed_in_round;
            SELECT '', false INTO last_owner, claimed_in_round;
            CONTINUE;
        END IF;
        last_owner := next.owner;
        share_left := CASE WHEN runwire.is_end_user(last_owner) THEN coalesce((shares_left ->> last_owner)::integer, share) END;
        CONTINUE WHEN share_left = 0;
        -- A sub-agent takes no place of its own, or its parent could wait for it for ever.
        IF NOT next.has_place AND NOT runwire.has_room(next.owner, default_active_runs) THEN
            SELECT r.* INTO next FROM unnest(servable) wanted, LATERAL (
                SELECT id, owner, due_at, has_place FROM runwire.ready_runs
                WHERE needs_hash = wanted AND owner = last_owner AND due_at = '-infinity'
                  AND has_place AND NOT cancel_requested
                LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
            ) r
            LIMIT 1;
            CONTINUE WHEN NOT FOUND;
        END IF;
        RETURN QUERY
        UPDATE runwire.runs SET node_id = node, epoch = epoch + 1, due_at = NULL, unserved_until = '-infinity',
            awaits_subagents = false
        WHERE id = next.id RETURNING *;
        claimed_in_round := true;
        room := room - 1;
        IF share_left IS NOT NULL THEN
            shares_left := shares_left || jsonb_build_object(last_owner, share_left - 1);
        END IF;
    END LOOP;
END $$;
