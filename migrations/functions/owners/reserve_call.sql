-- Decides whether a run may call its model now, and if so reserves what the call may use. A call waits while those
-- under way could use up a limit, unless they are fewer than `always_at_once`. `call_cost` is null if it is not known.
CREATE OR REPLACE FUNCTION runwire.reserve_call(
    run uuid, run_epoch integer, whose text, call_tokens bigint, call_cost float8, always_at_once integer,
    default_tokens bigint, default_cost float8, budget_runs uuid[], budget_tokens_left bigint[], budget_cost_left float8[]
) RETURNS text LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    whose_party constant text := coalesce(runwire.tenant_of(whose), whose);
    under_way runwire.reservations[];
    quota record;
BEGIN
    -- A reservation is worth nothing after a crash of the database, so nobody need wait for the disk.
    PERFORM set_config('synchronous_commit', 'off', true),
            pg_advisory_xact_lock(hashtextextended('runwire calls ' || whose_party, 0));

    -- Before the ledger, so that a call which ends in between is counted twice, and not missed.
    under_way := ARRAY(
        SELECT r.c FROM runwire.live_runs q, LATERAL (
            SELECT c FROM runwire.reservations c WHERE c.run_id = q.run_id AND c.epoch = q.epoch LIMIT 1
        ) r
        WHERE q.has_place AND q.party = whose_party AND q.state = 'claimed' AND q.run_id <> run
    );
    SELECT tokens_per_day - tokens_today AS tokens_left, cost_usd_per_month - cost_usd_this_month AS cost_left,
           tenant_tokens_left, tenant_cost_left
    INTO quota FROM runwire.quota_status(whose, default_tokens, default_cost, NULL), runwire.tenant_room(whose);

    IF quota.tenant_cost_left <= 0 THEN
        RETURN 'tenant_cost_spent';
    ELSIF quota.cost_left <= 0 THEN
        RETURN 'cost_spent';
    ELSIF quota.tenant_tokens_left <= 0 THEN
        RETURN 'tenant_tokens_spent';
    ELSIF quota.tokens_left <= 0 THEN
        RETURN 'tokens_spent';
    ELSIF coalesce(quota.cost_left, quota.tenant_cost_left) IS NOT NULL AND call_cost IS NULL THEN
        RETURN 'unpriced';
    ELSIF num_nonnulls(quota.tokens_left, quota.cost_left, quota.tenant_tokens_left, quota.tenant_cost_left) = 0 AND budget_runs = '{}' THEN
        RETURN 'granted';
    END IF;

    -- A quota is a budget that all calls of an owner share, or all calls of a tenant.
    PERFORM FROM (
        SELECT *, NULL AS owner FROM unnest(budget_runs, budget_tokens_left, budget_cost_left)
        UNION ALL VALUES (NULL::uuid, quota.tokens_left, quota.cost_left, whose), (NULL, quota.tenant_tokens_left, quota.tenant_cost_left, NULL)
    ) budget (run_id, tokens_left, cost_left, owner), LATERAL (
        SELECT count(*) AS calls, sum(c.tokens) AS tokens, sum(c.cost_usd) AS cost FROM unnest(under_way) c
        WHERE (budget.run_id IS NULL OR budget.run_id = ANY (c.budgets)) AND (budget.owner IS NULL OR budget.owner = c.owner)
    ) reserved
    WHERE reserved.calls >= always_at_once AND (reserved.tokens >= budget.tokens_left OR reserved.cost >= budget.cost_left);
    IF FOUND THEN
        RETURN 'wait';
    END IF;

    INSERT INTO runwire.reservations
    SELECT r.id, q.epoch, whose, budget_runs, call_tokens, coalesce(call_cost, 0)
    FROM runwire.runs r JOIN runwire.queue q ON q.run_id = r.id WHERE r.id = run AND q.epoch = run_epoch FOR KEY SHARE OF r
    ON CONFLICT (run_id) DO UPDATE SET epoch = excluded.epoch, tokens = excluded.tokens, cost_usd = excluded.cost_usd;
    RETURN 'granted';
END $$;
