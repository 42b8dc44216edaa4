-- What is left of the quota of an owner's tenant. What has no limit is null.
CREATE OR REPLACE FUNCTION runwire.tenant_room(
    whose text, OUT tenant_tokens_left bigint, OUT tenant_cost_left float8, OUT tenant_active_runs integer,
    OUT tenant_stored_bytes bigint, OUT tenant_bytes_left bigint
) LANGUAGE plpgsql STABLE AS $$
DECLARE
    tenant constant text := runwire.tenant_of(whose);
BEGIN
    IF tenant IS NOT NULL THEN
        SELECT tokens_per_day - tokens_today, cost_usd_per_month - cost_usd_this_month, active_runs,
               stored_bytes, stored_bytes - stored_bytes_now
        INTO tenant_tokens_left, tenant_cost_left, tenant_active_runs, tenant_stored_bytes, tenant_bytes_left
        FROM runwire.quota_status(tenant, NULL, NULL, NULL), runwire.storage_status(tenant, NULL);
    END IF;
END $$;
