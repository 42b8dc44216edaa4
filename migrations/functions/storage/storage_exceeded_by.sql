-- The owner's limit, if it has no room for `more` bytes and a copy of the first `length` messages of `source`.
-- The lock keeps the answer true until the commit.
CREATE OR REPLACE FUNCTION runwire.storage_exceeded_by(whose text, default_limit bigint, more bigint, source uuid, length integer)
RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    IF (runwire.storage_status(whose, default_limit)).stored_bytes IS NULL THEN
        RETURN NULL;
    END IF;
    more := more + (SELECT coalesce(sum(128 + runwire.size_of(body)), 0) FROM runwire.messages WHERE thread_id = source AND position <= length);
    PERFORM pg_advisory_xact_lock(hashtextextended('runwire storage ' || whose, 0));
    RETURN (SELECT stored_bytes FROM runwire.storage_status(whose, default_limit) WHERE stored_bytes_now + more > stored_bytes);
END $$;
