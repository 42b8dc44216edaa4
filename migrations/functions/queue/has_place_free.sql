-- Whether this owner, or this tenant as a whole, is below its active_runs. The lock keeps that true until the commit.
CREATE OR REPLACE FUNCTION runwire.has_place_free(whose text, default_limit integer) RETURNS boolean LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
    most constant integer := coalesce((SELECT active_runs FROM runwire.quotas WHERE owner = whose), default_limit);
    whose_party constant text := coalesce(runwire.tenant_of(whose), whose);
BEGIN
    IF most IS NULL THEN
        RETURN true;
    ELSIF NOT pg_try_advisory_xact_lock(hashtextextended('runwire ' || whose, 0)) THEN
        RETURN false;
    END IF;
    RETURN most > (
        SELECT count(*) FROM runwire.live_runs
        WHERE has_place AND party = whose_party AND parent_run_id IS NULL AND whose IN (party, owner)
    );
END $$;
