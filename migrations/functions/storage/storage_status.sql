-- An owner's limit: its own, else the file's, else 1 GiB for an end user. With a limit, also what it has stored.
CREATE OR REPLACE FUNCTION runwire.storage_status(whose text, INOUT stored_bytes bigint, OUT stored_bytes_now bigint) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
AS $$
BEGIN
    stored_bytes := coalesce(
        (SELECT q.stored_bytes FROM runwire.quotas q WHERE owner = whose),
        stored_bytes,
        CASE WHEN runwire.is_end_user(whose) THEN 1 << 30 END
    );
    IF stored_bytes IS NOT NULL THEN
        stored_bytes_now := coalesce((SELECT bytes FROM runwire.storage_totals WHERE owner = whose), 0)
            + CASE WHEN whose = runwire.tenant_of(whose)
                   THEN (SELECT coalesce(sum(bytes), 0) FROM runwire.storage_changes
                         WHERE runwire.is_in_tenant(owner, split_part(whose, chr(31), 2)))
                   ELSE (SELECT coalesce(sum(bytes), 0) FROM runwire.storage_changes WHERE owner = whose) END;
    END IF;
END $$;
