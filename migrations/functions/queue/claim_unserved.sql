-- Claims up to `most` runs that no live node can serve. Each is claimed twice: first to say so in its log, and after
-- `wait` to end it.
CREATE OR REPLACE FUNCTION runwire.claim_unserved(node uuid, wait interval, most integer)
RETURNS SETOF runwire.claims LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    served bigint[];
    unserved bigint[];
    claimed uuid[];
BEGIN
    SELECT array_agg(needs_hash) FILTER (WHERE is_served), array_agg(needs_hash) FILTER (WHERE NOT is_served)
    INTO served, unserved FROM runwire.ready_needs, runwire.is_served(needs);

    -- A run whose node has come back, and is only busy, gets the whole wait if that node goes again.
    IF served IS NOT NULL THEN
        UPDATE runwire.queue SET unserved_until = NULL
        WHERE run_id = ANY (ARRAY(
            SELECT r.run_id FROM runwire.live_generations g, unnest(served) wanted, LATERAL (
                SELECT run_id FROM runwire.ready_runs
                WHERE generation = g.number AND needs_hash = wanted AND unserved_until IS NOT NULL
                ORDER BY unserved_until LIMIT most FOR NO KEY UPDATE SKIP LOCKED
            ) r
        ));
    END IF;
    IF unserved IS NULL THEN
        RETURN;
    END IF;

    claimed := ARRAY(
        SELECT r.run_id FROM runwire.live_generations g, unnest(unserved) wanted, LATERAL (
            SELECT run_id FROM runwire.ready_runs
            WHERE generation = g.number AND needs_hash = wanted AND unserved_until IS NULL
            ORDER BY unserved_until LIMIT most FOR NO KEY UPDATE SKIP LOCKED
        ) r
        LIMIT most
    );
    claimed := claimed || ARRAY(
        SELECT r.run_id FROM runwire.live_generations g, unnest(unserved) wanted, LATERAL (
            SELECT run_id FROM runwire.ready_runs
            WHERE generation = g.number AND needs_hash = wanted AND unserved_until <= now()
            ORDER BY unserved_until LIMIT most FOR NO KEY UPDATE SKIP LOCKED
        ) r
        LIMIT most - cardinality(claimed)
    );
    UPDATE runwire.queue
    SET state = 'claimed', node_id = node, epoch = epoch + 1, has_place = false,
        unserved_until = coalesce(unserved_until, now() + wait)
    WHERE run_id = ANY (claimed);
    RETURN QUERY SELECT * FROM runwire.claims WHERE run_id = ANY (claimed);
END $$;
