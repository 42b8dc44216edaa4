-- Release 0.2.0 would ignore what this and the following migrations enforce.
UPDATE runwire.compatibility SET oldest_migration = 22;

-- How many of the calls have Runwire's estimate in place of the provider's figures.
ALTER TABLE runwire.usage ADD estimated_calls bigint NOT NULL DEFAULT 0;

-- What a model call that is under way may yet use, for a run with a limit that it shares with other runs.
-- It counts only while the claim that made it lasts.
CREATE TABLE runwire.reservations (
    run_id   uuid PRIMARY KEY REFERENCES runwire.runs (id) ON DELETE CASCADE,
    epoch    integer NOT NULL,
    owner    text NOT NULL,
    -- The runs above it whose budgets it shares.
    budgets  uuid[] NOT NULL,
    tokens   bigint NOT NULL,
    cost_usd float8 NOT NULL
);
CREATE INDEX reservations_by_owner ON runwire.reservations (owner);

-- `entries` is a JSON array with an object for each call. A call's usage takes the place of its reservation.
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
    SELECT owner, day, agent, model, pg_backend_pid() % 8, count(*),
           coalesce(sum(prompt_tokens), 0), coalesce(sum(completion_tokens), 0), coalesce(sum(total_tokens), 0),
           coalesce(sum(reasoning_tokens), 0), coalesce(sum(cache_read_tokens), 0), coalesce(sum(cache_write_tokens), 0),
           sum(cost_usd), count(*) FILTER (WHERE estimated)
    FROM calls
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

-- Decides whether a run may call its model now, and if so reserves what the call may use. A call waits while those
-- under way could use up a limit, unless they are fewer than `always_at_once`. `call_cost` is null if it is not known.
CREATE FUNCTION runwire.reserve_call(
    run uuid, run_epoch integer, whose text, call_tokens bigint, call_cost float8, always_at_once integer,
    default_tokens bigint, default_cost float8, budget_runs uuid[], budget_tokens_left bigint[], budget_cost_left float8[]
) RETURNS text LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    under_way runwire.reservations[];
    quota record;
BEGIN
    -- A reservation is worth nothing after a crash of the database, so nobody need wait for the disk.
    PERFORM set_config('synchronous_commit', 'off', true), pg_advisory_xact_lock(hashtextextended('runwire calls ' || whose, 0));

    -- Before the ledger, so that a call which ends in between is counted twice, and not missed.
    under_way := ARRAY(
        SELECT c FROM runwire.reservations c JOIN runwire.runs r ON r.id = c.run_id
        WHERE c.owner = whose AND c.run_id <> run AND r.epoch = c.epoch AND r.node_id IS NOT NULL
    );
    SELECT tokens_per_day - tokens_today AS tokens_left, cost_usd_per_month - cost_usd_this_month AS cost_left INTO quota
    FROM runwire.quota_status(whose, default_tokens, default_cost, NULL);

    IF quota.cost_left <= 0 THEN
        RETURN 'cost_spent';
    ELSIF quota.tokens_left <= 0 THEN
        RETURN 'tokens_spent';
    ELSIF quota.cost_left IS NOT NULL AND call_cost IS NULL THEN
        RETURN 'unpriced';
    ELSIF quota.tokens_left IS NULL AND quota.cost_left IS NULL AND budget_runs = '{}' THEN
        RETURN 'granted';
    END IF;

    -- The owner's quota is a budget that all of its calls share.
    PERFORM FROM unnest(budget_runs || NULL::uuid, budget_tokens_left || quota.tokens_left, budget_cost_left || quota.cost_left)
            budget (run_id, tokens_left, cost_left),
        LATERAL (
            SELECT count(*) AS calls, sum(c.tokens) AS tokens, sum(c.cost_usd) AS cost FROM unnest(under_way) c
            WHERE budget.run_id IS NULL OR budget.run_id = ANY (c.budgets)
        ) reserved
    WHERE reserved.calls >= always_at_once AND (reserved.tokens >= budget.tokens_left OR reserved.cost >= budget.cost_left);
    IF FOUND THEN
        RETURN 'wait';
    END IF;

    INSERT INTO runwire.reservations
    SELECT id, epoch, whose, budget_runs, call_tokens, coalesce(call_cost, 0)
    FROM runwire.runs WHERE id = run AND epoch = run_epoch FOR KEY SHARE
    ON CONFLICT (run_id) DO UPDATE SET epoch = excluded.epoch, tokens = excluded.tokens, cost_usd = excluded.cost_usd;
    RETURN 'granted';
END $$;

-- Runs that were under way when their thread was deleted. Each one's log is read for an unmetered call before it goes.
CREATE TABLE runwire.cut_off_runs (
    thread_id uuid NOT NULL,
    turn      integer NOT NULL,
    owner     text NOT NULL,
    agent     text NOT NULL,
    PRIMARY KEY (thread_id, turn)
);

CREATE FUNCTION runwire.note_cut_off_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO runwire.cut_off_runs VALUES (OLD.thread_id, OLD.turn, OLD.owner, coalesce(OLD.agent, ''));
    RETURN NULL;
END $$;

CREATE TRIGGER note_cut_off AFTER DELETE ON runwire.runs FOR EACH ROW
    WHEN (OLD.status = 'running') EXECUTE FUNCTION runwire.note_cut_off_run();
