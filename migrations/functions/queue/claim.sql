-- Claims for `node` up to `cancels` runs that only need ending, and up to `room` runs whose needs it offers.
-- Among those is at most one from each lane for which `lane_owners` names the owner who had the last turn.
-- runwire.claim_in_turn explains the other arguments.
CREATE OR REPLACE FUNCTION runwire.claim(
    node uuid, offers text[], last_owner text, room integer, cancels integer, default_active_runs integer,
    share integer, shares_left jsonb, lane_owners text[]
) RETURNS SETOF runwire.claims LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    claimed uuid[];
    ready record;
    of_lane uuid[];
BEGIN
    -- Ending a run takes nothing from the file, so any node can do it.
    claimed := ARRAY(
        SELECT run_id FROM runwire.live_runs WHERE state = 'ready' AND cancel_requested
        LIMIT cancels FOR NO KEY UPDATE SKIP LOCKED
    );
    IF claimed <> '{}' THEN
        UPDATE runwire.queue SET state = 'claimed', node_id = node, epoch = epoch + 1 WHERE run_id = ANY (claimed);
    END IF;

    PERFORM runwire.wake_runs();

    FOR ready IN
        SELECT lane, array_agg(needs_hash) AS servable FROM runwire.ready_needs
        WHERE needs <@ offers AND (lane = 0 OR lane_owners[lane] IS NOT NULL) GROUP BY lane ORDER BY lane DESC
    LOOP
        of_lane := runwire.claim_in_turn(
            node, ready.servable, coalesce(lane_owners[ready.lane], last_owner),
            CASE ready.lane WHEN 0 THEN room ELSE least(room, 1) END, default_active_runs, share, shares_left
        );
        claimed := claimed || of_lane;
        room := room - cardinality(of_lane);
    END LOOP;

    -- A statement of its own, to see the answers that were committed while this function ran.
    IF claimed <> '{}' THEN
        RETURN QUERY SELECT * FROM runwire.claims WHERE run_id = ANY (claimed) ORDER BY array_position(claimed, run_id);
    END IF;
END $$;
