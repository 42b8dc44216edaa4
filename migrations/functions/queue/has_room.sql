-- Whether one more run of this owner may be claimed. The lock keeps that true until the commit.
CREATE OR REPLACE FUNCTION runwire.has_room(whose text, default_limit integer) RETURNS boolean LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
    most integer := coalesce((SELECT active_runs FROM runwire.quotas WHERE owner = whose), default_limit);
BEGIN
    IF most IS NULL THEN
        RETURN true;
    ELSIF NOT pg_try_advisory_xact_lock(hashtextextended('runwire ' || whose, 0)) THEN
        RETURN false;
    END IF;
    RETURN (SELECT count(*) FROM runwire.live_runs WHERE has_place AND owner = whose AND parent_run_id IS NULL) < most;
END $$;
