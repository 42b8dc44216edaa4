-- Each distinct set of needs among the ready runs of each lane, at one index probe for each set and generation.
CREATE OR REPLACE VIEW runwire.ready_needs AS
    WITH RECURSIVE sets AS (
        SELECT r.* FROM runwire.live_generations g, LATERAL (
            SELECT generation, needs_hash, needs, lane FROM runwire.ready_runs
            WHERE generation = g.number ORDER BY needs_hash LIMIT 1
        ) r
        UNION ALL
        SELECT r.* FROM sets, LATERAL (
            SELECT generation, needs_hash, needs, lane FROM runwire.ready_runs
            WHERE generation = sets.generation AND needs_hash > sets.needs_hash ORDER BY needs_hash LIMIT 1
        ) r
    )
    SELECT DISTINCT needs_hash, needs, lane FROM sets;
