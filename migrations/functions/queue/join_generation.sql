-- The generation for an entry that is to be found from now on. It stays live until this transaction has ended.
CREATE OR REPLACE FUNCTION runwire.join_generation() RETURNS integer LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    latest integer;
BEGIN
    LOOP
        SELECT max(number) INTO latest FROM runwire.generations;
        PERFORM pg_advisory_xact_lock_shared(hashtextextended('runwire generation ' || latest, 0)), nextval('runwire.queue_moves');
        -- Another may have begun before the lock was taken.
        EXIT WHEN latest = (SELECT max(number) FROM runwire.generations);
    END LOOP;
    RETURN latest;
END $$;
