-- The owner's limit, or else its tenant's, if that has no room for `more` bytes. The lock keeps the answer true until the commit.
CREATE OR REPLACE FUNCTION runwire.storage_exceeded_by(whose text, default_limit bigint, more bigint)
RETURNS TABLE (bytes bigint, is_tenants boolean) LANGUAGE plpgsql AS $$
DECLARE
    limited constant text := CASE
        WHEN (runwire.tenant_room(whose)).tenant_stored_bytes IS NOT NULL THEN runwire.tenant_of(whose)
        WHEN (runwire.storage_status(whose, default_limit)).stored_bytes IS NOT NULL THEN whose
    END;
BEGIN
    IF limited IS NOT NULL THEN
        PERFORM pg_advisory_xact_lock(hashtextextended('runwire storage ' || limited, 0));
        RETURN QUERY
        SELECT stored_bytes, false FROM runwire.storage_status(whose, default_limit) WHERE stored_bytes_now + more > stored_bytes
        UNION ALL SELECT tenant_stored_bytes, true FROM runwire.tenant_room(whose) WHERE more > tenant_bytes_left
        LIMIT 1;
    END IF;
END $$;
