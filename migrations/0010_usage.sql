-- The sum of the `usage` events. It holds no text of a user or model, and so can outlive their threads.
CREATE TABLE runwire.usage (
    owner              text NOT NULL,
    day                date NOT NULL,
    agent              text NOT NULL,
    model              text NOT NULL,
    -- Spreads a busy sum over several rows, so that nodes seldom wait for each other's commits.
    shard              smallint NOT NULL,
    calls              bigint NOT NULL,
    prompt_tokens      numeric NOT NULL,
    completion_tokens  numeric NOT NULL,
    total_tokens       numeric NOT NULL,
    reasoning_tokens   numeric NOT NULL,
    cache_read_tokens  numeric NOT NULL,
    cache_write_tokens numeric NOT NULL,
    cost_usd           numeric,
    PRIMARY KEY (owner, day, agent, model, shard)
);
CREATE INDEX usage_by_day ON runwire.usage (day);

-- `entries` is a JSON array with an object for each call.
CREATE FUNCTION runwire.add_usage(entries jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO runwire.usage AS u
    SELECT owner, day, agent, model, pg_backend_pid() % 8, count(*),
           coalesce(sum(prompt_tokens), 0), coalesce(sum(completion_tokens), 0), coalesce(sum(total_tokens), 0),
           coalesce(sum(reasoning_tokens), 0), coalesce(sum(cache_read_tokens), 0), coalesce(sum(cache_write_tokens), 0),
           sum(cost_usd)
    FROM jsonb_populate_recordset(NULL::runwire.usage, entries)
    GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
    ON CONFLICT (owner, day, agent, model, shard) DO UPDATE SET
        calls = u.calls + excluded.calls,
        prompt_tokens = u.prompt_tokens + excluded.prompt_tokens,
        completion_tokens = u.completion_tokens + excluded.completion_tokens,
        total_tokens = u.total_tokens + excluded.total_tokens,
        reasoning_tokens = u.reasoning_tokens + excluded.reasoning_tokens,
        cache_read_tokens = u.cache_read_tokens + excluded.cache_read_tokens,
        cache_write_tokens = u.cache_write_tokens + excluded.cache_write_tokens,
        cost_usd = coalesce(u.cost_usd + excluded.cost_usd, u.cost_usd, excluded.cost_usd);
END $$;

-- Stretches of logs that the previous release wrote, whose usage is yet to be added. Events may be
-- compressed, so the server does that.
CREATE TABLE runwire.uncounted_events (
    thread_id uuid NOT NULL,
    turn      integer NOT NULL,
    first_seq bigint NOT NULL,
    last_seq  bigint NOT NULL,
    PRIMARY KEY (thread_id, turn, first_seq),
    FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs ON DELETE CASCADE
);

-- Waits for the appends under way and holds back the next, so that each is counted in exactly one way.
LOCK runwire.runs IN EXCLUSIVE MODE;
ALTER FUNCTION runwire.append RENAME TO append_events;
INSERT INTO runwire.uncounted_events
SELECT thread_id, turn, 1, coalesce((
    SELECT e.last_seq FROM runwire.events e WHERE e.thread_id = r.thread_id AND e.turn = r.turn ORDER BY e.last_seq DESC LIMIT 1
), 0)
FROM runwire.runs r WHERE state IS NOT NULL;

-- append_events, and the usage of those events. usage_runs points at each entry's run by its index.
CREATE FUNCTION runwire.append(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[],
    change_runs integer[], change_statuses text[], change_states bytea[], change_due_ats timestamptz[],
    message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[],
    message_call_ids text[], message_bodies bytea[], message_times timestamptz[],
    park_runs integer[], park_positions integer[], webhooks text[],
    usage_runs integer[], usage_entries jsonb[]
) RETURNS integer[] LANGUAGE plpgsql AS $$
DECLARE
    held integer[];
BEGIN
    held := runwire.append_events(
        thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads, change_runs, change_statuses, change_states,
        change_due_ats, message_runs, message_positions, message_ids, message_run_ids, message_call_ids, message_bodies,
        message_times, park_runs, park_positions, webhooks
    );
    IF usage_runs && held THEN
        PERFORM runwire.add_usage(jsonb_agg(entry)) FROM unnest(usage_runs, usage_entries) u (n, entry) WHERE n = ANY (held);
    END IF;
    RETURN held;
END $$;

-- What the previous release calls. Usage changes a run's state, so only such appends can hold any.
CREATE FUNCTION runwire.append(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[],
    change_runs integer[], change_statuses text[], change_states bytea[], change_due_ats timestamptz[],
    message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[],
    message_call_ids text[], message_bodies bytea[], message_times timestamptz[],
    park_runs integer[], park_positions integer[], webhooks text[]
) RETURNS integer[] LANGUAGE plpgsql AS $$
DECLARE
    held integer[];
BEGIN
    held := runwire.append_events(
        thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads, change_runs, change_statuses, change_states,
        change_due_ats, message_runs, message_positions, message_ids, message_run_ids, message_call_ids, message_bodies,
        message_times, park_runs, park_positions, webhooks
    );
    INSERT INTO runwire.uncounted_events
    SELECT thread_ids[n], turns[n], first_seqs[n], last_seqs[n] FROM unnest(change_runs) n WHERE n = ANY (held);
    RETURN held;
END $$;

-- Owners whose data is being erased.
CREATE TABLE runwire.erasures (
    owner      text PRIMARY KEY,
    started_at timestamptz NOT NULL DEFAULT now()
);
