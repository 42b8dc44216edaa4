-- The owner's limit, if it has no room for `more` bytes. The lock keeps the answer true until the commit.
CREATE OR REPLACE FUNCTION runwire.storage_exceeded_by(whose text, default_limit bigint, more bigint)
RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    IF (runwire.storage_status(whose, default_limit)).stored_bytes IS NULL THEN
        RETURN NULL;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtextextended('runwire storage ' || whose, 0));
    RETURN (SELECT stored_bytes FROM runwire.storage_status(whose, default_limit) WHERE stored_bytes_now + more > stored_bytes);
END $$;
