-- An owner's limits, each the file's default unless it has its own, and what it has used of them.
CREATE OR REPLACE FUNCTION runwire.quota_status(
    whose text, INOUT tokens_per_day bigint, INOUT cost_usd_per_month float8, INOUT active_runs integer,
    OUT tokens_today bigint, OUT cost_usd_this_month float8
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
AS $$
DECLARE
    own runwire.quotas;
    today date := (now() AT TIME ZONE 'UTC')::date;
BEGIN
    SELECT * INTO own FROM runwire.quotas WHERE owner = whose;
    tokens_per_day := coalesce(own.tokens_per_day, tokens_per_day);
    cost_usd_per_month := coalesce(own.cost_usd_per_month, cost_usd_per_month);
    active_runs := coalesce(own.active_runs, active_runs);
    IF tokens_per_day IS NOT NULL THEN
        SELECT least(coalesce(sum(total_tokens), 0), 9e18) INTO tokens_today
        FROM runwire.usage WHERE owner = whose AND day >= today;
    END IF;
    IF cost_usd_per_month IS NOT NULL THEN
        SELECT coalesce(sum(cost_usd), 0) INTO cost_usd_this_month
        FROM runwire.usage WHERE owner = whose AND day >= date_trunc('month', today::timestamp)::date;
    END IF;
END $$;
