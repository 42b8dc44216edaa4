-- Adds up to `most` changes to the totals of owners and of their tenants, and returns how many.
CREATE OR REPLACE FUNCTION runwire.total_storage(most bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    added bigint;
    emptied text[];
BEGIN
    -- This keeps two leaders apart. Locking the rows would write each of them once more.
    IF NOT pg_try_advisory_xact_lock(hashtextextended('runwire total storage', 0)) THEN
        RETURN 0;
    END IF;
    WITH taken AS (
        DELETE FROM runwire.storage_changes WHERE ctid = ANY (ARRAY(SELECT ctid FROM runwire.storage_changes LIMIT most)) RETURNING *
    ), totals AS (
        INSERT INTO runwire.storage_totals AS t
        SELECT account, sum(bytes) FROM taken, unnest(ARRAY[owner, nullif(runwire.tenant_of(owner), owner)]) account
        WHERE account IS NOT NULL GROUP BY 1 ORDER BY 1
        ON CONFLICT (owner) DO UPDATE SET bytes = t.bytes + excluded.bytes RETURNING *
    )
    SELECT (SELECT count(*) FROM taken), ARRAY(SELECT owner FROM totals WHERE bytes = 0) INTO added, emptied;
    DELETE FROM runwire.storage_totals WHERE owner = ANY (emptied);
    RETURN added;
END $$;
