-- Adds to the ledger. `entries` is a JSON array with an object for each call, which takes the place of its reservation.
-- A tenant's calls are also summed under the tenant as a whole, so that a check of its quota reads few rows.
CREATE OR REPLACE FUNCTION runwire.add_usage(entries jsonb) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
BEGIN
    WITH calls AS MATERIALIZED (
        SELECT * FROM jsonb_to_recordset(entries) AS call (
            owner text, day date, agent text, model text, run_id uuid, estimated boolean,
            prompt_tokens numeric, completion_tokens numeric, total_tokens numeric, reasoning_tokens numeric,
            cache_read_tokens numeric, cache_write_tokens numeric, cost_usd numeric
        )
    ), released AS (
        DELETE FROM runwire.reservations WHERE run_id = ANY (ARRAY(SELECT run_id FROM calls))
    )
    INSERT INTO runwire.usage AS u
    SELECT account.owner, day, account.agent, account.model, pg_backend_pid() % 8, count(*),
           coalesce(sum(prompt_tokens), 0), coalesce(sum(completion_tokens), 0), coalesce(sum(total_tokens), 0),
           coalesce(sum(reasoning_tokens), 0), coalesce(sum(cache_read_tokens), 0), coalesce(sum(cache_write_tokens), 0),
           sum(cost_usd), count(*) FILTER (WHERE estimated)
    FROM calls c, LATERAL (VALUES (c.owner, c.agent, c.model), (runwire.tenant_of(c.owner), '', '')) account (owner, agent, model)
    WHERE account.owner IS NOT NULL
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
    ON CONFLICT (owner, day, agent, model, shard) DO UPDATE SET
        calls = u.calls + excluded.calls,
        estimated_calls = u.estimated_calls + excluded.estimated_calls,
        prompt_tokens = u.prompt_tokens + excluded.prompt_tokens,
        completion_tokens = u.completion_tokens + excluded.completion_tokens,
        total_tokens = u.total_tokens + excluded.total_tokens,
        reasoning_tokens = u.reasoning_tokens + excluded.reasoning_tokens,
        cache_read_tokens = u.cache_read_tokens + excluded.cache_read_tokens,
        cache_write_tokens = u.cache_write_tokens + excluded.cache_write_tokens,
        cost_usd = coalesce(u.cost_usd + excluded.cost_usd, u.cost_usd, excluded.cost_usd);
END $$;
