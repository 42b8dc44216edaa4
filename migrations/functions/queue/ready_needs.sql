-- Each distinct set of needs among the ready runs of each lane, at one index probe a set.
CREATE OR REPLACE VIEW runwire.ready_needs AS
    WITH RECURSIVE sets AS (
        (SELECT needs_hash, needs, lane FROM runwire.ready_runs ORDER BY needs_hash LIMIT 1)
        UNION ALL
        SELECT r.* FROM sets, LATERAL (
            SELECT needs_hash, needs, lane FROM runwire.ready_runs WHERE needs_hash > sets.needs_hash ORDER BY needs_hash LIMIT 1
        ) r
    )
    SELECT * FROM sets;
