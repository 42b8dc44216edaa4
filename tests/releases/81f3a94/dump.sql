SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA runwire;
CREATE FUNCTION runwire.add_usage(entries jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION runwire.append(thread_ids uuid[], turns integer[], epochs integer[], first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], change_runs integer[], change_statuses text[], change_states bytea[], change_due_ats timestamp with time zone[], message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[], message_call_ids text[], message_bodies bytea[], message_times timestamp with time zone[], park_runs integer[], park_positions integer[], webhooks text[]) RETURNS integer[]
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION runwire.append(thread_ids uuid[], turns integer[], epochs integer[], first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], change_runs integer[], change_statuses text[], change_states bytea[], change_due_ats timestamp with time zone[], message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[], message_call_ids text[], message_bodies bytea[], message_times timestamp with time zone[], park_runs integer[], park_positions integer[], webhooks text[], usage_runs integer[], usage_entries jsonb[]) RETURNS integer[]
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION runwire.append(thread_ids uuid[], turns integer[], epochs integer[], first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], change_runs integer[], change_statuses text[], change_states bytea[], change_due_ats timestamp with time zone[], message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[], message_call_ids text[], message_bodies bytea[], message_times timestamp with time zone[], park_runs integer[], park_positions integer[], webhooks text[], usage_runs integer[], usage_entries jsonb[], request_runs integer[], request_numbers integer[], request_outlines bytea[], request_part_lists text[], part_runs integer[], part_digests uuid[], part_bodies bytea[]) RETURNS integer[]
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    held integer[];
BEGIN
    held := runwire.append(
        thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads, change_runs, change_statuses, change_states,
        change_due_ats, message_runs, message_positions, message_ids, message_run_ids, message_call_ids, message_bodies,
        message_times, park_runs, park_positions, webhooks, usage_runs, usage_entries
    );
    IF request_runs && held THEN
        INSERT INTO runwire.model_requests
        SELECT thread_ids[r.n], turns[r.n], r.number, r.outline, r.parts::uuid[]
        FROM unnest(request_runs, request_numbers, request_outlines, request_part_lists) r (n, number, outline, parts)
        WHERE r.n = ANY (held)
        ON CONFLICT (thread_id, turn, number) DO UPDATE SET outline = excluded.outline;
    END IF;
    IF part_runs && held THEN
        INSERT INTO runwire.request_parts
        SELECT thread_ids[p.n], p.digest, turns[p.n], p.body
        FROM unnest(part_runs, part_digests, part_bodies) p (n, digest, body)
        WHERE p.n = ANY (held)
        ON CONFLICT (thread_id, digest) DO UPDATE SET turn = excluded.turn;
    END IF;
    IF park_runs && held THEN
        UPDATE runwire.messages m SET parked_in = turns[p.n]
        FROM unnest(park_runs, park_positions) p (n, position)
        WHERE p.n = ANY (held) AND m.thread_id = thread_ids[p.n] AND m.position = p.position;
    END IF;
    RETURN held;
END $$;
CREATE FUNCTION runwire.append_events(thread_ids uuid[], turns integer[], epochs integer[], first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], change_runs integer[], change_statuses text[], change_states bytea[], change_due_ats timestamp with time zone[], message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[], message_call_ids text[], message_bodies bytea[], message_times timestamp with time zone[], park_runs integer[], park_positions integer[], webhooks text[]) RETURNS integer[]
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    held integer[];
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    WITH batch AS MATERIALIZED (
        SELECT b.*
        FROM unnest(thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads)
             WITH ORDINALITY b (thread_id, turn, epoch, first_seq, last_seq, size, lines, n),
        LATERAL (
            SELECT FROM runwire.runs r
            WHERE r.thread_id = b.thread_id AND r.turn = b.turn AND r.epoch = b.epoch
            FOR NO KEY UPDATE
        ) claim
    ), stored AS (
        INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
        SELECT thread_id, turn, first_seq, last_seq, size, lines FROM batch
    )
    SELECT coalesce(array_agg(n), '{}') INTO held FROM batch;
    IF cardinality(message_runs) > 0 THEN
        INSERT INTO runwire.messages (thread_id, turn, position, id, run_id, tool_call_id, body, created_at)
        SELECT thread_ids[m.n], turns[m.n], m.position, m.id, m.run_id, m.call_id, m.body, m.created_at
        FROM unnest(message_runs, message_positions, message_ids, message_run_ids, message_call_ids,
                    message_bodies, message_times) m (n, position, id, run_id, call_id, body, created_at)
        WHERE m.n = ANY (held);
    END IF;
    IF cardinality(park_runs) > 0 THEN
        UPDATE runwire.messages m SET parked = true
        FROM unnest(park_runs, park_positions) p (n, position)
        WHERE p.n = ANY (held) AND m.thread_id = thread_ids[p.n] AND m.position = p.position;
    END IF;
    IF cardinality(change_runs) > 0 THEN
        UPDATE runwire.runs r SET
            status = c.status,
            state = c.state,
            answers = NULL,
            node_id = CASE WHEN c.status = 'running' THEN r.node_id END,
            due_at = CASE WHEN c.status = 'paused' AND r.cancel_requested THEN '-infinity' ELSE c.due_at END,
            ended_at = CASE WHEN c.status NOT IN ('running', 'paused') THEN now() END
        FROM unnest(change_runs, change_statuses, change_states, change_due_ats) c (n, status, state, due_at)
        WHERE c.n = ANY (held) AND r.thread_id = thread_ids[c.n] AND r.turn = turns[c.n];
        IF cardinality(webhooks) > 0 THEN
            INSERT INTO runwire.webhook_deliveries (thread_id, turn, webhook, paused_state)
            SELECT thread_ids[c.n], turns[c.n], webhook, CASE WHEN c.status = 'paused' THEN c.state END
            FROM unnest(change_runs, change_statuses, change_states) c (n, status, state), unnest(webhooks) webhook
            WHERE c.n = ANY (held) AND c.status NOT IN ('queued', 'running');
        END IF;
    END IF;
    RETURN held;
END $$;
CREATE FUNCTION runwire.change_memories(held integer[], runs integer[], ids uuid[], texts bytea[], word_lists text[], owners text[], run_ids uuid[], times timestamp with time zone[]) RETURNS integer[]
    LANGUAGE plpgsql
    AS $$
BEGIN
    FOR n IN 1 .. cardinality(runs) LOOP
        CONTINUE WHEN runs[n] <> ALL (held);
        IF texts[n] IS NULL THEN
            DELETE FROM runwire.memories WHERE id = ids[n] AND owner = owners[n];
        ELSE
            INSERT INTO runwire.memories
            VALUES (ids[n], owners[n], texts[n], runwire.memory_vector(word_lists[n]), run_ids[n], times[n], times[n]);
        END IF;
    END LOOP;
    RETURN held;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE runwire.runs (
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    id uuid NOT NULL,
    owner text NOT NULL,
    status text NOT NULL,
    spec bytea NOT NULL,
    state bytea,
    metadata jsonb NOT NULL,
    parent_run_id uuid,
    parent_call_id text,
    node_id uuid,
    epoch integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone,
    crashes integer DEFAULT 0 NOT NULL,
    handed_over boolean DEFAULT false NOT NULL,
    cancel_requested boolean DEFAULT false NOT NULL,
    answers bytea,
    log_state text DEFAULT 'live'::text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    needs text[] DEFAULT '{}'::text[] NOT NULL,
    unserved_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    awaits_subagents boolean DEFAULT false NOT NULL,
    schedule_id uuid,
    steered integer DEFAULT 0 NOT NULL,
    takes_input boolean DEFAULT true NOT NULL,
    agent text,
    error_type text
);
CREATE FUNCTION runwire.claim(node uuid, offers text[], last_owner text, room integer, cancels integer, default_active_runs integer) RETURNS SETOF runwire.runs
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    servable bigint[];
    next record;
    claimed_in_round boolean := last_owner <> '';
BEGIN
    -- Ending a run takes nothing from the file, only its format.
    RETURN QUERY
    UPDATE runwire.runs SET node_id = node, epoch = epoch + 1, due_at = NULL
    WHERE id = ANY (ARRAY(
        SELECT id FROM runwire.runs
        WHERE cancel_requested AND due_at IS NOT NULL AND (needs[1:1] <@ offers OR unserved_until > '-infinity')
        LIMIT cancels FOR NO KEY UPDATE SKIP LOCKED
    ))
    RETURNING *;
    UPDATE runwire.runs SET due_at = '-infinity'
    WHERE id = ANY (ARRAY(
        SELECT id FROM runwire.runs WHERE status = 'paused' AND due_at > '-infinity' AND due_at <= now()
        ORDER BY due_at LIMIT 100 FOR NO KEY UPDATE SKIP LOCKED
    ));
    PERFORM runwire.wake_parents();
    SELECT array_agg(needs_hash) INTO servable FROM runwire.ready_needs WHERE needs <@ offers;
    WHILE room > 0 AND servable IS NOT NULL LOOP
        SELECT r.* INTO next FROM unnest(servable) wanted, LATERAL (
            SELECT id, owner, due_at, has_place FROM runwire.ready_runs
            WHERE needs_hash = wanted AND owner > last_owner AND NOT cancel_requested
            ORDER BY owner, due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
        ) r
        ORDER BY owner, due_at LIMIT 1;
        IF NOT FOUND THEN
            EXIT WHEN NOT claimed_in_round;
            SELECT '', false INTO last_owner, claimed_in_round;
            CONTINUE;
        END IF;
        last_owner := next.owner;
        -- A sub-agent takes no place of its own, or its parent could wait for it for ever.
        IF NOT next.has_place AND NOT runwire.has_room(next.owner, default_active_runs) THEN
            SELECT r.* INTO next FROM unnest(servable) wanted, LATERAL (
                SELECT id, owner, due_at, has_place FROM runwire.ready_runs
                WHERE needs_hash = wanted AND owner = last_owner AND due_at = '-infinity'
                  AND has_place AND NOT cancel_requested
                LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
            ) r
            LIMIT 1;
            CONTINUE WHEN NOT FOUND;
        END IF;
        RETURN QUERY
        UPDATE runwire.runs SET node_id = node, epoch = epoch + 1, due_at = NULL, unserved_until = '-infinity',
            awaits_subagents = false
        WHERE id = next.id RETURNING *;
        claimed_in_round := true;
        room := room - 1;
    END LOOP;
END $$;
CREATE FUNCTION runwire.claim_unserved(node uuid, wait interval, most integer) RETURNS SETOF runwire.runs
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    -- A run whose node has come back, and is only busy, gets the whole wait if that node goes again.
    UPDATE runwire.runs SET unserved_until = '-infinity'
    WHERE id = ANY (ARRAY(
        SELECT r.id FROM runwire.ready_needs sets, LATERAL (
            SELECT id FROM runwire.ready_runs WHERE needs_hash = sets.needs_hash AND unserved_until > '-infinity'
            ORDER BY unserved_until LIMIT most FOR NO KEY UPDATE SKIP LOCKED
        ) r
        WHERE runwire.is_served(sets.needs)
    ));
    RETURN QUERY
    UPDATE runwire.runs SET node_id = node, epoch = epoch + 1, due_at = NULL,
        unserved_until = CASE WHEN unserved_until = '-infinity' THEN now() + wait ELSE unserved_until END
    WHERE id = ANY (ARRAY(
        SELECT r.id FROM runwire.ready_needs sets, LATERAL (
            SELECT id FROM runwire.ready_runs WHERE needs_hash = sets.needs_hash AND unserved_until <= now()
            ORDER BY unserved_until LIMIT most FOR NO KEY UPDATE SKIP LOCKED
        ) r
        WHERE NOT runwire.is_served(sets.needs) LIMIT most
    ))
    RETURNING *;
END $$;
CREATE FUNCTION runwire.expire_requests() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
BEGIN
    DELETE FROM runwire.model_requests WHERE thread_id = NEW.thread_id AND turn = NEW.turn;
    -- A part that is locked is being taken over by a later run.
    DELETE FROM runwire.request_parts WHERE thread_id = NEW.thread_id AND digest = ANY (ARRAY(
        SELECT digest FROM runwire.request_parts WHERE thread_id = NEW.thread_id AND turn = NEW.turn FOR UPDATE SKIP LOCKED
    ));
    RETURN NULL;
END $$;
CREATE FUNCTION runwire.guard_claim() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF EXISTS (SELECT FROM runwire.nodes WHERE id = NEW.node_id AND offers IS NOT NULL) THEN
        RETURN NEW;
    ELSIF EXISTS (SELECT FROM runwire.nodes WHERE lease_until > now() AND NEW.needs <@ offers) THEN
        RETURN NULL;
    ELSIF NEW.needs[1] = 'format 1' THEN
        RETURN NEW;
    END IF;
    -- To the back of its queue, or it would try the same runs for ever.
    UPDATE runwire.runs SET due_at = now() WHERE id = OLD.id AND status = 'queued' AND NOT cancel_requested;
    RETURN NULL;
END $$;
CREATE FUNCTION runwire.has_room(whose text, default_limit integer) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
    most integer := coalesce((SELECT active_runs FROM runwire.quotas WHERE owner = whose), default_limit);
BEGIN
    IF most IS NULL THEN
        RETURN true;
    ELSIF NOT pg_try_advisory_xact_lock(hashtextextended('runwire ' || whose, 0)) THEN
        RETURN false;
    END IF;
    RETURN (
        SELECT count(*) FROM runwire.runs
        WHERE owner = whose AND (node_id IS NOT NULL OR awaits_subagents AND status = 'running') AND parent_run_id IS NULL
    ) < most;
END $$;
CREATE FUNCTION runwire.index_again() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NEW.is_indexed := false;
    RETURN NEW;
END $$;
CREATE TABLE runwire.nodes (
    id uuid NOT NULL,
    lease_until timestamp with time zone NOT NULL,
    offers text[]
);
CREATE FUNCTION runwire.is_served(needs text[]) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN (EXISTS (SELECT FROM runwire.nodes WHERE ((nodes.lease_until > now()) AND COALESCE((is_served.needs <@ nodes.offers), ((is_served.needs)[1] = 'format 1'::text)))));
CREATE FUNCTION runwire.keep_chat_id() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    NEW.metadata := NEW.metadata || jsonb_build_object('chat_id', NEW.chat_id);
    RETURN NEW;
END $$;
CREATE FUNCTION runwire.memory_query(words text, prefixes boolean) RETURNS tsquery
    LANGUAGE sql IMMUTABLE
    RETURN (SELECT (string_agg((unnest.lexeme || CASE WHEN (memory_query.prefixes AND (length(unnest.lexeme) >= 5)) THEN ':*'::text ELSE ''::text END), ' | '::text))::tsquery AS string_agg FROM unnest(COALESCE(NULLIF(to_tsvector('english'::regconfig, memory_query.words), ''::tsvector), to_tsvector('simple'::regconfig, memory_query.words))) unnest(lexeme, positions, weights));
CREATE FUNCTION runwire.memory_vector(words text) RETURNS tsvector
    LANGUAGE sql IMMUTABLE
    RETURN strip((to_tsvector('english'::regconfig, words) || to_tsvector('simple'::regconfig, words)));
CREATE FUNCTION runwire.missing(needs text[]) RETURNS text[]
    LANGUAGE sql STABLE
    RETURN COALESCE((SELECT array_agg(need.need) AS array_agg FROM unnest(missing.needs) need(need) WHERE (NOT (EXISTS (SELECT FROM runwire.nodes WHERE ((nodes.lease_until > now()) AND (need.need = ANY (nodes.offers))))))), needs);
CREATE FUNCTION runwire.note_chat_version() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE runwire.threads SET chat_id = NEW.id WHERE id = NEW.thread_id AND chat_id IS NULL;
    RETURN NULL;
END $$;
CREATE FUNCTION runwire.note_deleted_thread() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO runwire.deleted_threads (id) VALUES (OLD.id) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE FUNCTION runwire.pack(thread_ids uuid[], turns integer[], epochs integer[], first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], wholes boolean[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    FOR n IN 1 .. cardinality(thread_ids) LOOP
        PERFORM FROM runwire.runs
        WHERE thread_id = thread_ids[n] AND turn = turns[n] AND epoch = epochs[n]
        FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;
        UPDATE runwire.runs SET epoch = epoch + 1, log_state = CASE WHEN wholes[n] THEN 'packed' ELSE 'live' END
        WHERE thread_id = thread_ids[n] AND turn = turns[n];
        DELETE FROM runwire.live_events
        WHERE thread_id = thread_ids[n] AND turn = turns[n] AND last_seq BETWEEN first_seqs[n] AND last_seqs[n];
        INSERT INTO runwire.packed_events (thread_id, turn, first_seq, last_seq, size, lines)
        VALUES (thread_ids[n], turns[n], first_seqs[n], last_seqs[n], sizes[n], payloads[n]);
    END LOOP;
END $$;
CREATE FUNCTION runwire.place_in_queue() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
    thread_format smallint;
BEGIN
    -- The lock keeps the earlier runs from ending before this one is visible to wake_next_run.
    IF NEW.due_at IS NOT NULL THEN
        PERFORM FROM runwire.runs WHERE thread_id = NEW.thread_id AND ended_at IS NULL ORDER BY turn FOR SHARE;
        IF FOUND THEN
            NEW.due_at := NULL;
        END IF;
    END IF;
    -- The previous release claims a run as it makes it, even on a thread that it cannot read.
    IF NEW.needs = '{}' THEN
        SELECT format INTO thread_format FROM runwire.threads WHERE id = NEW.thread_id;
        IF thread_format > 1 THEN
            NEW.needs := ARRAY['format ' || thread_format];
            IF NEW.node_id IS NOT NULL THEN
                SELECT NULL, 1, now() INTO NEW.node_id, NEW.epoch, NEW.due_at;
            END IF;
        END IF;
    END IF;
    RETURN NEW;
END $$;
CREATE FUNCTION runwire.raised(format text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN COALESCE(NULLIF(format, 'format 1'::text), 'format 2'::text);
CREATE FUNCTION runwire.read_logs(thread_ids uuid[], turns integer[], afters bigint[], page_bytes integer) RETURNS TABLE(thread_exists boolean, log_state text, ended boolean, head bigint, first_seq bigint, last_seq bigint, payloads bytea[])
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    RETURN QUERY
    SELECT r.id IS NOT NULL OR EXISTS (SELECT FROM runwire.threads t WHERE t.id = w.thread_id),
           r.log_state,
           r.ended_at IS NOT NULL,
           coalesce((SELECT e.last_seq FROM runwire.events e
                     WHERE e.thread_id = w.thread_id AND e.turn = w.turn ORDER BY e.last_seq DESC LIMIT 1), 0),
           page.*
    FROM unnest(thread_ids, turns, afters) WITH ORDINALITY w (thread_id, turn, after, n)
    LEFT JOIN runwire.runs r ON r.thread_id = w.thread_id AND r.turn = w.turn,
    LATERAL (
        SELECT min(e.first_seq), max(e.last_seq), array_agg(e.lines ORDER BY e.last_seq)
        FROM (
            SELECT e.*, sum(e.size) OVER (ORDER BY e.last_seq ROWS UNBOUNDED PRECEDING) - e.size AS bytes_before
            FROM runwire.events e
            WHERE e.thread_id = w.thread_id AND e.turn = w.turn AND e.last_seq > w.after
            ORDER BY e.last_seq LIMIT 512
        ) e
        WHERE e.bytes_before < page_bytes
    ) page
    ORDER BY w.n;
END $$;
CREATE FUNCTION runwire.tell_ancestors() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
BEGIN
    -- A pause concerns all of them, an end only the parent.
    WITH RECURSIVE ancestors (id) AS (
        SELECT OLD.parent_run_id
        UNION ALL
        SELECT r.parent_run_id FROM ancestors JOIN runwire.runs r USING (id)
        WHERE r.parent_run_id IS NOT NULL AND 'paused' IN (OLD.status, NEW.status)
    )
    INSERT INTO runwire.wakeups SELECT id FROM ancestors;
    RETURN NULL;
END $$;
CREATE FUNCTION runwire.wake_next_run() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
    next_turn integer;
BEGIN
    -- The lock waits for a run that is ending just now, and then takes the one after it.
    SELECT turn INTO next_turn FROM runwire.runs
    WHERE thread_id = NEW.thread_id AND turn > NEW.turn AND ended_at IS NULL ORDER BY turn LIMIT 1 FOR NO KEY UPDATE;
    IF FOUND THEN
        UPDATE runwire.runs SET due_at = created_at
        WHERE thread_id = NEW.thread_id AND turn = next_turn AND status = 'queued' AND node_id IS NULL AND due_at IS NULL
          AND NOT EXISTS (SELECT FROM runwire.runs WHERE thread_id = NEW.thread_id AND turn < next_turn AND ended_at IS NULL);
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION runwire.wake_parents() RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    told uuid[] := ARRAY(SELECT DISTINCT run_id FROM runwire.wakeups);
    free uuid[];
BEGIN
    IF told = '{}' THEN
        RETURN;
    END IF;
    free := ARRAY(SELECT id FROM runwire.runs WHERE id = ANY (told) AND node_id IS NULL FOR NO KEY UPDATE SKIP LOCKED);
    DELETE FROM runwire.wakeups WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM runwire.wakeups
        WHERE run_id = ANY (told) AND (run_id = ANY (free) OR NOT EXISTS (SELECT FROM runwire.runs WHERE id = run_id))
        FOR UPDATE SKIP LOCKED
    ));
    UPDATE runwire.runs SET due_at = '-infinity' WHERE id = ANY (free) AND status = 'running';
END $$;
CREATE TABLE runwire._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE runwire.agent_versions (
    name text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    definition bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE runwire.agents (
    name text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    deleted boolean DEFAULT false NOT NULL
);
CREATE TABLE runwire.callbacks (
    run_id uuid NOT NULL,
    call_id text NOT NULL,
    tool text NOT NULL,
    token_hashes bytea[] NOT NULL,
    progress bytea[] DEFAULT '{}'::bytea[] NOT NULL,
    outcome bytea,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    reported_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE runwire.chat_prompts (
    thread_id uuid NOT NULL,
    "position" integer NOT NULL,
    digest bytea NOT NULL,
    lead_digest bytea NOT NULL,
    run_id uuid,
    request_digest bytea,
    id_digest bytea,
    own_parts integer,
    form bytea,
    answers bytea[] DEFAULT '{}'::bytea[] NOT NULL
);
CREATE TABLE runwire.chats (
    owner text NOT NULL,
    id text NOT NULL,
    thread_id uuid NOT NULL,
    run_id uuid NOT NULL,
    delivered boolean DEFAULT false NOT NULL,
    agent text,
    replay_until timestamp with time zone
);
CREATE TABLE runwire.compatibility (
    oldest_migration bigint NOT NULL
);
CREATE TABLE runwire.credentials (
    owner text NOT NULL,
    name text NOT NULL,
    sealed bytea NOT NULL,
    expires_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    version uuid DEFAULT gen_random_uuid() NOT NULL,
    refresh_at timestamp with time zone,
    revoked boolean DEFAULT false NOT NULL,
    claim uuid,
    claimed_until timestamp with time zone
);
CREATE TABLE runwire.deleted_threads (
    id uuid NOT NULL,
    deleted_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE TABLE runwire.erasures (
    owner text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE runwire.live_events (
    thread_id uuid NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    turn integer NOT NULL,
    size integer NOT NULL,
    lines bytea NOT NULL
);
ALTER TABLE ONLY runwire.live_events ALTER COLUMN lines SET STORAGE EXTERNAL;
CREATE TABLE runwire.packed_events (
    thread_id uuid NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    turn integer NOT NULL,
    size integer NOT NULL,
    lines bytea NOT NULL
);
ALTER TABLE ONLY runwire.packed_events ALTER COLUMN lines SET STORAGE EXTERNAL;
CREATE VIEW runwire.events AS
 SELECT packed_events.thread_id,
    packed_events.first_seq,
    packed_events.last_seq,
    packed_events.turn,
    packed_events.size,
    packed_events.lines
   FROM runwire.packed_events
UNION ALL
 SELECT live_events.thread_id,
    live_events.first_seq,
    live_events.last_seq,
    live_events.turn,
    live_events.size,
    live_events.lines
   FROM runwire.live_events;
CREATE TABLE runwire.file_pieces (
    file_id uuid NOT NULL,
    "position" integer NOT NULL,
    bytes bytea NOT NULL
);
ALTER TABLE ONLY runwire.file_pieces ALTER COLUMN bytes SET STORAGE EXTERNAL;
CREATE TABLE runwire.files (
    id uuid NOT NULL,
    owner text NOT NULL,
    filename text NOT NULL,
    media_type text NOT NULL,
    size bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone
);
CREATE TABLE runwire.idempotency_keys (
    owner text NOT NULL,
    key text NOT NULL,
    fingerprint bytea NOT NULL,
    thread_id uuid NOT NULL,
    run_id uuid,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE runwire.memories (
    id uuid NOT NULL,
    owner text NOT NULL,
    text bytea NOT NULL,
    words tsvector NOT NULL,
    run_id uuid,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE runwire.messages (
    thread_id uuid NOT NULL,
    "position" integer NOT NULL,
    id uuid NOT NULL,
    run_id uuid,
    turn integer NOT NULL,
    tool_call_id text,
    parked boolean DEFAULT false NOT NULL,
    body bytea NOT NULL,
    created_at timestamp with time zone NOT NULL,
    parked_in integer
);
CREATE TABLE runwire.model_requests (
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    number integer NOT NULL,
    outline bytea NOT NULL,
    parts uuid[] NOT NULL
);
CREATE TABLE runwire.quotas (
    owner text NOT NULL,
    tokens_per_day bigint,
    cost_usd_per_month double precision,
    active_runs integer
);
CREATE VIEW runwire.ready_runs AS
 SELECT runs.id,
    runs.owner,
    runs.needs,
    hash_array_extended(runs.needs, (0)::bigint) AS needs_hash,
    runs.due_at,
    runs.cancel_requested,
    runs.unserved_until,
    ((runs.parent_run_id IS NOT NULL) OR runs.awaits_subagents) AS has_place
   FROM runwire.runs
  WHERE ((runs.due_at IS NOT NULL) AND ((runs.status = 'queued'::text) OR (runs.due_at = '-infinity'::timestamp with time zone)));
CREATE VIEW runwire.ready_needs AS
 WITH RECURSIVE sets AS (
        ( SELECT ready_runs.needs_hash,
            ready_runs.needs
           FROM runwire.ready_runs
          ORDER BY ready_runs.needs_hash
         LIMIT 1)
        UNION ALL
         SELECT r.needs_hash,
            r.needs
           FROM sets sets_1,
            LATERAL ( SELECT ready_runs.needs_hash,
                    ready_runs.needs
                   FROM runwire.ready_runs
                  WHERE (ready_runs.needs_hash > sets_1.needs_hash)
                  ORDER BY ready_runs.needs_hash
                 LIMIT 1) r
        )
 SELECT sets.needs_hash,
    sets.needs
   FROM sets;
CREATE TABLE runwire.request_parts (
    thread_id uuid NOT NULL,
    digest uuid NOT NULL,
    turn integer NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE runwire.responses (
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    after_seq bigint NOT NULL,
    run_id uuid NOT NULL,
    request_digest bytea NOT NULL,
    history_digest bytea,
    settings bytea,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE runwire.schedules (
    id uuid NOT NULL,
    owner text NOT NULL,
    thread_id uuid,
    cron text,
    timezone text,
    at timestamp with time zone,
    run bytea NOT NULL,
    by_end_user boolean NOT NULL,
    context bytea NOT NULL,
    needs text[] NOT NULL,
    metadata jsonb NOT NULL,
    paused boolean NOT NULL,
    next_run_at timestamp with time zone,
    revision bigint DEFAULT 0 NOT NULL,
    claimed_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    last_outcome bytea,
    last_run_id uuid,
    started bigint DEFAULT 0 NOT NULL,
    skipped bigint DEFAULT 0 NOT NULL,
    failed bigint DEFAULT 0 NOT NULL,
    idempotency_key text,
    fingerprint bytea,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE runwire.steering (
    run_id uuid NOT NULL,
    number integer NOT NULL,
    spec bytea NOT NULL,
    metadata jsonb NOT NULL
);
CREATE TABLE runwire.thread_texts (
    thread_id uuid NOT NULL,
    text text NOT NULL,
    trigrams integer[] NOT NULL
);
CREATE TABLE runwire.threads (
    id uuid NOT NULL,
    owner text NOT NULL,
    title text,
    external_id text,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    parent_thread_id uuid,
    last_turn integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    format smallint DEFAULT 1 NOT NULL,
    chat_id text,
    preview text,
    gives_title boolean DEFAULT false NOT NULL,
    is_temporary boolean DEFAULT false NOT NULL,
    is_indexed boolean DEFAULT false NOT NULL
);
CREATE TABLE runwire.tickets (
    thread_id uuid NOT NULL,
    hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE runwire.uncounted_events (
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL
);
CREATE TABLE runwire.usage (
    owner text NOT NULL,
    day date NOT NULL,
    agent text NOT NULL,
    model text NOT NULL,
    shard smallint NOT NULL,
    calls bigint NOT NULL,
    prompt_tokens numeric NOT NULL,
    completion_tokens numeric NOT NULL,
    total_tokens numeric NOT NULL,
    reasoning_tokens numeric NOT NULL,
    cache_read_tokens numeric NOT NULL,
    cache_write_tokens numeric NOT NULL,
    cost_usd numeric
);
CREATE TABLE runwire.wakeups (
    run_id uuid NOT NULL
);
CREATE TABLE runwire.webhook_deliveries (
    thread_id uuid NOT NULL,
    turn integer NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    webhook text NOT NULL,
    paused_state bytea,
    attempts integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
INSERT INTO runwire._sqlx_migrations VALUES (1, 'tables', '2026-12-30 06:38:39.782394+00', true, '\xe7dc52b07baff09c78f389f4343e45feec22f303b689f80f8fb55bd745212a411bb75a651dcdec32e3bff661f14ed314', 65564369);
INSERT INTO runwire._sqlx_migrations VALUES (2, 'log functions', '2026-12-30 06:38:39.849468+00', true, '\x55c531df96a0d0c99246994a90310a3d8fdfd947daa749ee7cdfa084bd88118ce26c7754d30317eb4d01082b905d8945', 2132711);
INSERT INTO runwire._sqlx_migrations VALUES (3, 'tickets', '2026-12-30 06:38:39.851798+00', true, '\x30702b6d7faf2212fc4b7ec2e2d1a9713923c2db53875487c9a5043874b5bfc9a3af587d846e4f808846c77d2c6a6b71', 3079025);
INSERT INTO runwire._sqlx_migrations VALUES (4, 'chats', '2026-12-30 06:38:39.855069+00', true, '\xd6fa994aa2b6fc03c5d179553252c1a2dda0f185389151974bf63284e861a9349645b63688b3665e8e59b36bc8a86efc', 6156489);
INSERT INTO runwire._sqlx_migrations VALUES (5, 'webhooks', '2026-12-30 06:38:39.861465+00', true, '\x84c0b8fdf17e48dccde010465c0afb04c5c72c2715920af037c6a0ed506a1fb03ad5222ec3f55b717aa3fffde013d508', 6263720);
INSERT INTO runwire._sqlx_migrations VALUES (6, 'queue', '2026-12-30 06:38:39.86796+00', true, '\xfff4b96fb67ca0aa41781dc32ac18816a3b5db58fcb31781dbbd8a84ca9c352ed4f50ef1379afb0f4c60154dc4c48950', 23559805);
INSERT INTO runwire._sqlx_migrations VALUES (7, 'files', '2026-12-30 06:38:39.891851+00', true, '\x672506d063b17dbba83e3e6ba4f528d68e6a33eb405470ba0d96e6b07b4a45898e200158a87b2c054e7995a7b571449b', 4619125);
INSERT INTO runwire._sqlx_migrations VALUES (8, 'credentials', '2026-12-30 06:38:39.89663+00', true, '\xe88716617ef9f36c073a58b3ae6913ead2c6b6a427bddc59501053f8556d74cd2cb5651ba202a6431a3fbd717ac85f85', 2960323);
INSERT INTO runwire._sqlx_migrations VALUES (9, 'agents', '2026-12-30 06:38:39.899773+00', true, '\xa5fd1c740c1f610618ce27b77e78e30529f30f16543b10e4f2cd5ccffe1735ab779fde32f62bfefafbfd4631dbeb8f61', 5512632);
INSERT INTO runwire._sqlx_migrations VALUES (10, 'usage', '2026-12-30 06:38:39.905441+00', true, '\x97a95f3f5e4db06c1dc48d1a28d2ea7f2cd1bd0e7b706699a7f3361db3a1381d2be762e7d74b9a856942bedda910ad35', 11683356);
INSERT INTO runwire._sqlx_migrations VALUES (11, 'chats', '2026-12-30 06:38:39.917315+00', true, '\x9364a4a3671e2314d227b0d82bdbf3e5b28c30645c376cf2d254b0fe51e70c2eb5e61c6b6b13d3b86ed2ed08210312d6', 7146576);
INSERT INTO runwire._sqlx_migrations VALUES (12, 'responses', '2026-12-30 06:38:39.925017+00', true, '\x35b1d0690331adbfb06b12858db2f7edb6766045c54098cb48c9ff436a3b61c4446b3cfe462a6f854313a1fed7351868', 5770785);
INSERT INTO runwire._sqlx_migrations VALUES (13, 'callbacks', '2026-12-30 06:38:39.930963+00', true, '\x2aa3a78e9b1fc6f8b7317b7b464d69370022f356cb81dadba244dbd08b42eb722275d27be3fbcd99fecda8a9842ad4d7', 3527637);
INSERT INTO runwire._sqlx_migrations VALUES (14, 'schedules', '2026-12-30 06:38:39.934676+00', true, '\xb746a6e9e6297cff0db5f96baba42a2e533f8f307e67f57440d8f17f281e26ce463a5b18b72e7d1259043a4f01bff4d8', 8127566);
INSERT INTO runwire._sqlx_migrations VALUES (15, 'memories', '2026-12-30 06:38:39.942957+00', true, '\x16518fbd1e9e8662b8b0d856c049586acd2d0f46689b68dbe78838db8572f7d057070f77ad4cf1f5fe34298b4591ebd7', 5693411);
INSERT INTO runwire._sqlx_migrations VALUES (16, 'steering', '2026-12-30 06:38:39.948839+00', true, '\x830047fd0470897f988020e89a2a828afaf5e311275e92d7e53f158d22957d2c6b9eb5988174b751f62761d3c548e6c7', 3488243);
INSERT INTO runwire._sqlx_migrations VALUES (17, 'model requests', '2026-12-30 06:38:39.953337+00', true, '\x02f7b85162e9f2a5cedd8ad0bf4e9c6235a3918730a37d56d3b2e9409433c56768530ffbdad05741f776041acf658e28', 7588404);
INSERT INTO runwire._sqlx_migrations VALUES (18, 'search', '2026-12-30 06:38:39.961203+00', true, '\x6a24ea2579dcbaced06c13bf460102a0b2088e4116f79c5d71fa3941029c39dc5bdf52852f5ce17ad6d617ff1326f0c1', 7457529);
INSERT INTO runwire.agent_versions VALUES ('stored', 1, '\x7b22696e737472756374696f6e735f74656d706c617465223a225365727665207b7b20636f6e746578742e706c616e207d7d222c22746f6f6c73223a5b22636f6e7461637473225d2c226d656d6f7279223a747275657d', '2026-12-30 06:38:40.081818+00');
INSERT INTO runwire.agents VALUES ('stored', 1, false);
INSERT INTO runwire.chat_prompts VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 1, '\xd7b387d33cd0a99c5a8aa212f2dc1e73a288d61a111be43f02076f444f9b5633', '\xe3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', '01a2c5ac-1bec-7277-87c3-121cc410a6d2', '\xf0d0ba8add86ad81beb8486a0ce967c6d532af1c9a5c0a8b33566742ae0a3d4a', '\xa7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e', 1, '\x7b226964223a226669727374222c226f726967696e616c223a6e756c6c2c226c6561645f696473223a5b5d7d', '{}');
INSERT INTO runwire.chat_prompts VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 3, '\xfc1dffc5e6c7e1b5dbb53bd0523118060808928f57be2386d194f85b5a00ca53', '\x8328c36d18b7834a38118f6ec924ae143c10263f2519c723ccb36ca14e7461fb', '01a2c5ac-1c15-7253-b797-bb23ab143827', '\xf0d0ba8add86ad81beb8486a0ce967c6d532af1c9a5c0a8b33566742ae0a3d4a', '\x16367aacb67a4a017c8da8ab95682ccb390863780f7114dda0a0e0c55644c7c4', 1, '\x7b226964223a227365636f6e64222c226f726967696e616c223a6e756c6c2c226c6561645f696473223a5b5d7d', '{}');
INSERT INTO runwire.chats VALUES ('default', 'chat', '01a2c5ac-1bec-7277-87c3-121d849b463c', '01a2c5ac-1c15-7253-b797-bb23ab143827', true, 'default', NULL);
INSERT INTO runwire.compatibility VALUES (1);
INSERT INTO runwire.credentials VALUES ('default', 'crm', '\x630dcd2966c43366daf3c70230a215c6ce215150e5577c532f8ed316d57926f1b52d2742594c729b22cc6ed953a31022f3669a6d21aa106e975e3e7061', NULL, '2026-12-30 06:38:40.243656+00', 'd3dee586-8a4f-478d-946a-6888c14e9570', NULL, false, NULL, NULL);
INSERT INTO runwire.file_pieces VALUES ('01a2c5ac-1a9d-741a-9fa0-3793c40dc53b', 0, '\x55706c6f6164656420776f726473');
INSERT INTO runwire.files VALUES ('01a2c5ac-1a9d-741a-9fa0-3793c40dc53b', 'default', 'notes.txt', 'text/plain', 14, '2026-12-30 06:38:40.285933+00', NULL);
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 1, 2, 1, 752, '\x7b226b696e64223a22657865637574696f6e5f7374617274222c22736571223a312c2272756e5f6964223a2230316132633561632d316462392d373533622d613931332d636163633738393636633035222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3038325a222c227468726561645f6964223a2230316132633561632d316462392d373533622d613931332d636163646435373166393731222c226167656e74223a2264656661756c74222c2270726f7669646572223a226d6f636b222c226d6f64656c223a226d6f636b2f6d6f64656c222c227072756e65725f6f6e223a747275657d0a7b226b696e64223a226d6573736167655f63726561746564222c22736571223a322c2272756e5f6964223a2230316132633561632d316462392d373533622d613931332d636163633738393636633035222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3038325a222c226d657373616765223a7b226964223a2230316132633561632d316462612d373135632d393035312d346239343264656537336261222c227468726561645f6964223a2230316132633561632d316462392d373533622d613931332d636163646435373166393731222c2272756e5f6964223a2230316132633561632d316462392d373533622d613931332d636163633738393636633035222c227475726e223a312c22626c6f636b5f6964223a226d31222c22636f6e74656e74223a22506179222c22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22506179227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73652c227061726b6564223a66616c73652c22637265617465645f6174223a22323032362d31322d33305430363a33383a34312e3038325a227d7d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 3, 3, 1, 167, '\x7b226b696e64223a22697465726174696f6e5f7374617274222c22736571223a332c2272756e5f6964223a2230316132633561632d316462392d373533622d613931332d636163633738393636633035222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3038375a222c22697465726174696f6e5f6e756d626572223a302c226d61785f697465726174696f6e73223a31307d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 4, 4, 1, 192, '\x7b226b696e64223a226c6c6d5f72657175657374222c22736571223a342c2272756e5f6964223a2230316132633561632d316462392d373533622d613931332d636163633738393636633035222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3038385a222c226d6f64656c223a226d6f636b2f6d6f64656c222c226d6573736167655f636f756e74223a312c2274656d7065726174757265223a6e756c6c2c22617474656d7074223a317d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 1, 1, 2, 182, '\x7b226b696e64223a22657865637574696f6e5f717565756564222c22736571223a312c2272756e5f6964223a2230316132633561632d316463622d373130372d386139652d613964386338303132336363222c227475726e223a322c2274696d65223a22323032362d31322d33305430363a33383a34312e3130325a222c22626568696e645f72756e5f6964223a2230316132633561632d316462392d373533622d613931332d636163633738393636633035227d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 5, 13, 1, 2498, '\x28b52ffd60c208a51200869c521f5069f3207b86b4eaf647c21193a5e900196366b112ff8ffd7e974f662a126049004a004800aad00cab2549202d7428941ce9d8b6cebcdfa3da46caf83d8ba44e126650bab9d1528c1162210a628845a166a40f56e9b9c8a07b90b6065ef72c3ff4c541c8eda094bf6d97f816db08704f03f9e547f9dee16464ef819011dd4f46d2b9d11787759aa6d1761b046deb47d9cc6b94b33a750c84cbe0cf2de1529a4602d0ecb655304db8fad1198682f29e4de0c9f11838580a083e13fe29cf3dfb91bfbe5a194aca2c5a42c42a852594822ccbc24e0b7871736270752009940a8a2124210a2a74dba4167f76dace155cab3335caca4edd945ff714da56c62574f4e700cd41467fb0d70ea494025a4a022a21951063ac3a7d13c1f940d239f9349a9d22be25fa5c95c1d331da117c1d4eb543afcdb35b7c41797a7c7bbc424eb4a5925277f51df85fafe36c61a851413263251214a4204921c31860021112a25a0f1240b314897218c92145854440048844222212900422914414cc03f8f30fdb6f9f13125304e0a4f745d874edf588c8e71c408ac038e80acd76c27c4763f54a1da57d92bc009bb7ec90c339876a6fc537cdbb7fef1e95a22e0449dbbe28234dc92ed10341372b8e6e286e0931ea0a0d906467e33557500250014fe46dac007212c338ccad70319a99d5d4111b892497bb9f043239c7107d62211b6eccbccaa990de41876f1fb09de6c010f82f46e26722248f684b01e9063f2605d0b3cf9f1caf2e22a55ac85a810a2b5ce48331b1810ef481f8c7a6b3b62a064ac66d87f9906a49e860f305e0c905f15ef038f30a0660d4');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', 1, 4, 1, 1119, '\x28b52ffd605f03050d00a61b5022404bac03bbe14a59217649947a84906a04dc398abe05fe07f087527613ccf1f33501480046004600ca511473101c8a912006931cc9d537be965cfbe90c62dbc33488d2b83518a8818cb6348d913c8b188d1d5ac290e3eaee2d59f909515758faf466d674c9f9bab655ecd59d7c893704c6f306f5c46db3e5b6168151ba1160b1955b5dcec52b2b474f0370dd8c4f4fb419afceebdec2e4e8e90d2b43acbb7acb45604f670ee2619e83b338b69cd04f2f381c8a00b20410b2b6e09cfd7460a04ee57ccdfab5a783457a2bb6afbe1143bfc1409d36b3e8e9bcb45e7de1e4a76f0c8070095acef6742426da84906b9892201ea539b619c9e2408673609a000b44bda3b8dd6cb936e38de2b6acb3ad0266a15b15965784f040d4e952b0f874a8f342b14a85b7dfa2d9729b60166d2f8ce26cf23d2d850ca1ce9379177d4f1056192100ba8ba0f362142e9181a302c402937996d255c6683ca570bc2d0593ec130918461000615c3ec2c6786520b394d8d463c6d7b5dae0aa51007748d01ddec37b5a56b3e710d899787043c1bc80d47e532ccc214a268308f12817175414');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', 5, 5, 1, 157, '\x7b226b696e64223a226c6c6d5f73747265616d5f6368756e6b222c22736571223a352c2272756e5f6964223a2230316132633561632d316539322d373734632d623762362d656437333137363963656636222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3331325a222c22636f6e74656e745f6368756e6b223a2248616c6620616e20616e73227d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', 1, 1, 2, 182, '\x7b226b696e64223a22657865637574696f6e5f717565756564222c22736571223a312c2272756e5f6964223a2230316132633561632d316561342d373731302d616130632d383937366364323033326536222c227475726e223a322c2274696d65223a22323032362d31322d33305430363a33383a34312e3331385a222c22626568696e645f72756e5f6964223a2230316132633561632d316539322d373734632d623762362d656437333137363963656636227d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 1, 2, 1, 774, '\x7b226b696e64223a22657865637574696f6e5f7374617274222c22736571223a312c2272756e5f6964223a2230316132633561632d316561662d373065362d613563342d396362303538383830383935222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3334315a222c227468726561645f6964223a2230316132633561632d316561662d373065362d613563342d396362316562623666313031222c226167656e74223a2264656661756c74222c2270726f7669646572223a226d6f636b222c226d6f64656c223a226d6f636b2f6d6f64656c222c227072756e65725f6f6e223a747275657d0a7b226b696e64223a226d6573736167655f63726561746564222c22736571223a322c2272756e5f6964223a2230316132633561632d316561662d373065362d613563342d396362303538383830383935222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3334315a222c226d657373616765223a7b226964223a2230316132633561632d316562642d373662652d613535652d343561623261646636343237222c227468726561645f6964223a2230316132633561632d316561662d373065362d613563342d396362316562623666313031222c2272756e5f6964223a2230316132633561632d316561662d373065362d613563342d396362303538383830383935222c227475726e223a312c22626c6f636b5f6964223a226d31222c22636f6e74656e74223a2244656c656761746520616761696e222c22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2244656c656761746520616761696e227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73652c227061726b6564223a66616c73652c22637265617465645f6174223a22323032362d31322d33305430363a33383a34312e3334315a227d7d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 3, 4, 1, 359, '\x7b226b696e64223a22697465726174696f6e5f7374617274222c22736571223a332c2272756e5f6964223a2230316132633561632d316561662d373065362d613563342d396362303538383830383935222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3334315a222c22697465726174696f6e5f6e756d626572223a302c226d61785f697465726174696f6e73223a31307d0a7b226b696e64223a226c6c6d5f72657175657374222c22736571223a342c2272756e5f6964223a2230316132633561632d316561662d373065362d613563342d396362303538383830383935222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3334315a222c226d6f64656c223a226d6f636b2f6d6f64656c222c226d6573736167655f636f756e74223a312c2274656d7065726174757265223a6e756c6c2c22617474656d7074223a317d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 5, 9, 1, 1489, '\x28b52ffd60d104550e00569b4f224069ac03111b2dc2b5fbda1c1b025270199ba93a38df00fea10f29aa90316c5d63024700470045000347c1481083498ee4eb2bb9be42d6e154f4d5178373388eb31c4f33184a5bd460f6680c842e62345d5aa2c8f175c831a89857cb3ac2f2d5b5df42ec3d6decc5d85f87a04b7c11d3f4c8097c7db1fe45c13abfa7ad616ccd328c927732e9bde987c809fcb07e688584ee87050330fdeb0d578a742218375c49114dbdfa5cf9f640a1a24ea028850044594e6131474fd29c06821452a3356a309ea5698ca339d0b6ee6c6c23655e896164ddc9646cbe2aacb3c4121adcd677353dedd830bade27a5d8aede5340d6528a537eb1ce7013b1af0c020086b66f796a65d026a6ca85ee6af929627dc63997b133285867185d6bbba6be32a17baabc7a436d76ccfaf57d712652a2c5f71c391004f33c8b40baf3a0af8e3c01332040822528a53e24cdc0260051093a16b0f102655e1530e5bdc1a2191792d8c83f036929abdc3bca81c2631f6ee0e7c64f0213ccab01fa01cbcdc9080d6d8011763f68209790f63a3ed21b28da00bf0bfabca0226a139c08da38773c34665f1189c3368c690b584da2630e84814b6ade4c1169b6b9c0012562147e42046e89053a23d3a2c7e36006');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 10, 10, 1, 225, '\x7b226b696e64223a22746f6f6c5f657865637574696e67222c22736571223a31302c2272756e5f6964223a2230316132633561632d316561662d373065362d613563342d396362303538383830383935222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3335305a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f34222c22746f6f6c5f6e616d65223a2268656c706572222c226368696c645f72756e5f6964223a2230316132633561632d316563342d373538342d613162322d663564383830396263396135227d0a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1ec4-7584-a1b2-f5d9de367b92', 1, 4, 1, 1110, '\x28b52ffd605603ed0c00b6da4d224069ac0371ca83b252e076344d0c21d51ae05a37645e43c42bf0bf09978c61eb1a13460043004400078400590e25390e0aa25c7de36bc9b59fceb0a7410fe2388e411c0a94b0c3e030cd61689b1c8d314d61097275f796acfc94a8272c7d7a336bbae47c5ddb2ef6ea4e3ec519016e9b2db7b50946e94680c6566e753917afac1c3d09c075333e5dd166bc3aaf7b0a93a3a7f3467011aede7213ece9ca03358765dde3d832423fbd00619680c4a09c45051242d6169cb39f0e0cd4a99caf59bff674d048efc5f6d5375ae8330cd46933a3f5ea0b273f3df1065acef6f4242ada845073966d1ec621cda13808e768ad698ec319ea4a008d44bda3b8dd6cb936e38de2b6acb32d03dd9ab0bc228448a24ed782c527449d178a552ebcfd1acd965b05b3687b61146793ef69296408759eccbbe87b82b0062420502261a6280fba13e4bd51b096c1cf3ac8f400eabc95b720d5466394c2b32dfd24f228010341f832ee9cd8f826035129b1d46395ebd60c401c8de2a3fe31e467c35b58a74d730cbe185a4026e174413daf92ba8f6241439024830865948b0b260a');
INSERT INTO runwire.live_events VALUES ('01a2c5ac-1ec4-7584-a1b2-f5d9de367b92', 5, 5, 1, 156, '\x7b226b696e64223a226c6c6d5f73747265616d5f6368756e6b222c22736571223a352c2272756e5f6964223a2230316132633561632d316563342d373538342d613162322d663564383830396263396135222c227475726e223a312c2274696d65223a22323032362d31322d33305430363a33383a34312e3335385a222c22636f6e74656e745f6368756e6b223a225374696c6c2064696767227d0a');
INSERT INTO runwire.memories VALUES ('01a2c5ac-1a86-7433-b75a-a57c53c904dd', 'default', '\x22507265666572732073686f727420616e737765727322', '''answer'' ''answers'' ''prefer'' ''prefers'' ''short''', NULL, '2026-12-30 06:38:40.262+00', '2026-12-30 06:38:40.262+00');
INSERT INTO runwire.messages VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', 1, '01a2c5ac-1ab5-71c2-86fc-1dd24dd1c180', '01a2c5ac-1aa7-72c1-81c5-f4841434ca97', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2266696c65222c226d656469615f74797065223a22746578742f706c61696e222c2266696c656e616d65223a226e6f7465732e747874222c2266696c655f6964223a2230316132633561632d316139642d373431612d396661302d333739336334306463353362227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.309+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', 2, '01a2c5ac-1ad4-717a-8be3-eb186a29da8e', '01a2c5ac-1aa7-72c1-81c5-f4841434ca97', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2252656164227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.34+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', 1, '01a2c5ac-1aef-701b-a8c7-0099ea651051', '01a2c5ac-1ae4-742e-b3d1-22652c5273dd', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224869227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.367+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', 2, '01a2c5ac-1af9-7642-b109-6259078ad0af', '01a2c5ac-1ae4-742e-b3d1-22652c5273dd', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22526573706f6e646564227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.377+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 1, '01a2c5ac-1b13-73ce-8225-52a4129f11e1', '01a2c5ac-1b0a-761b-a015-ef5c76daaecf', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22576561746865723f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.403+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 2, '01a2c5ac-1b22-7048-8d5d-0d57f520c235', '01a2c5ac-1b0a-761b-a015-ef5c76daaecf', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22726561736f6e696e67222c2274657874223a22492073686f756c64206c6f6f6b222c227374617465223a7b2270726f7669646572223a226d6f636b222c2270726f746f636f6c223a226f70656e61692d63686174222c226d6f64656c223a226d6f64656c222c2264617461223a7b22726561736f6e696e675f636f6e74656e74223a22492073686f756c64206c6f6f6b227d7d7d2c7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f30222c226e616d65223a226c6f6f6b222c22617267756d656e7473223a7b7d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.418+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 3, '01a2c5ac-1b27-729d-ae0b-67318fd0cf10', '01a2c5ac-1b0a-761b-a015-ef5c76daaecf', 1, 'call_0', false, '\x7b22726f6c65223a22746f6f6c222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22536e6f77227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a2263616c6c5f30222c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.423+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 4, '01a2c5ac-1b2e-76b3-9999-67ceae5f25a0', '01a2c5ac-1b0a-761b-a015-ef5c76daaecf', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22497420736e6f777320696e2054726f6d73c3b820e29d84227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.43+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 5, '01a2c5ac-1b3a-70f2-8e50-0ef59bc0f288', '01a2c5ac-1b36-7509-b0b4-7458065e8589', 2, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22546f6d6f72726f773f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.442+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 6, '01a2c5ac-1b48-7036-822f-1eef86e4f2dd', '01a2c5ac-1b46-73b9-9edd-af2f9c2f7ee9', 3, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224c617465723f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.456+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 7, '01a2c5ac-1b54-720c-9f9a-b1ba267cdd71', '01a2c5ac-1b46-73b9-9edd-af2f9c2f7ee9', 3, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224e657874207765656b227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a747275657d', '2026-12-30 06:38:40.468+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b66-7720-b29a-2a9783202bc4', 1, '01a2c5ac-1b6a-7050-aefd-092991a04bdb', '01a2c5ac-1b66-7720-b29a-2a9697466ea6', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225768617420697320746869733f227d2c7b2274797065223a22696d616765222c226d656469615f74797065223a22696d6167652f706e67222c2264617461223a226956424f5277304b47676f414141414e5355684555674141414145414141414243414141414141366670745641414141436b6c45515652346e474e674141414141674142534b2b6b635141414141424a52553545726b4a6767673d3d227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.49+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b66-7720-b29a-2a9783202bc4', 2, '01a2c5ac-1b75-73fb-9666-a37cf4cbfda4', '01a2c5ac-1b66-7720-b29a-2a9697466ea6', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224120646f74227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.501+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 1, '01a2c5ac-1b7f-71cc-8bb1-b8f86788e5f7', '01a2c5ac-1b7e-77fa-b828-0b7bfe9a3ee8', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2244656c6567617465227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.511+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 2, '01a2c5ac-1b86-7773-bd63-fb52272135ec', '01a2c5ac-1b7e-77fa-b828-0b7bfe9a3ee8', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f31222c226e616d65223a2268656c706572222c22617267756d656e7473223a7b22696e707574223a2246696e64206974227d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.518+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b8a-74f0-afb0-c0d8b0e84f5d', 1, '01a2c5ac-1b8d-76a4-989d-f624e680de19', '01a2c5ac-1b8a-74f0-afb0-c0d7b7daa93e', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2246696e64206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.525+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b8a-74f0-afb0-c0d8b0e84f5d', 2, '01a2c5ac-1b97-7597-9ae8-988e4ffadde8', '01a2c5ac-1b8a-74f0-afb0-c0d7b7daa93e', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22466f756e64206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.535+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 3, '01a2c5ac-1ba6-7674-a7c2-3428c18a203f', '01a2c5ac-1b7e-77fa-b828-0b7bfe9a3ee8', 1, 'call_1', false, '\x7b22726f6c65223a22746f6f6c222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22466f756e64206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.55+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 4, '01a2c5ac-1baf-72b4-a5c2-cbe1a8ef8617', '01a2c5ac-1b7e-77fa-b828-0b7bfe9a3ee8', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225468652068656c70657220686173206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.559+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 1, '01a2c5ac-1bb5-7360-ba27-ca786fab864a', NULL, 0, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225175657374696f6e20313a207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.565+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 8, '01a2c5ac-1bb5-7360-ba27-ca7fe4b4cc86', NULL, 0, NULL, true, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22416e737765722034227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.565+00', 1);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 9, '01a2c5ac-1bce-76f1-928e-765e472de5ba', '01a2c5ac-1bc0-7281-8f1a-84f509bd3945', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2253756d207570227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.59+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 2, '01a2c5ac-1bb5-7360-ba27-ca799f803d30', NULL, 0, NULL, true, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22416e737765722031227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.565+00', 1);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 3, '01a2c5ac-1bb5-7360-ba27-ca7ae64a5e41', NULL, 0, NULL, true, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225175657374696f6e20323a207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.565+00', 1);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 4, '01a2c5ac-1bb5-7360-ba27-ca7b69f45289', NULL, 0, NULL, true, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22416e737765722032227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.565+00', 1);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 5, '01a2c5ac-1bb5-7360-ba27-ca7c253aea37', NULL, 0, NULL, true, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225175657374696f6e20333a207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.565+00', 1);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 6, '01a2c5ac-1bb5-7360-ba27-ca7d1070054f', NULL, 0, NULL, true, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22416e737765722033227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.565+00', 1);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 7, '01a2c5ac-1bb5-7360-ba27-ca7e20c3710c', NULL, 0, NULL, true, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225175657374696f6e20343a207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.565+00', 1);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 10, '01a2c5ac-1bdb-7607-9b2c-6c8d1f8bfe5e', '01a2c5ac-1bc0-7281-8f1a-84f509bd3945', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22496e2073686f7274227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.603+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 1, '01a2c5ac-1c00-7045-9607-716e3aca10e1', '01a2c5ac-1bec-7277-87c3-121cc410a6d2', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2248656c6c6f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.64+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 2, '01a2c5ac-1c0a-7357-a7d1-db9201f694ee', '01a2c5ac-1bec-7277-87c3-121cc410a6d2', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224869207468657265227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.65+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 3, '01a2c5ac-1c1e-77bf-b633-b80054a91567', '01a2c5ac-1c15-7253-b797-bb23ab143827', 2, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22486f772061726520796f753f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.67+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 4, '01a2c5ac-1c26-70d6-bc9d-db078850a0af', '01a2c5ac-1c15-7253-b797-bb23ab143827', 2, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22566572792077656c6c227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:40.678+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 1, '01a2c5ac-1dba-715c-9051-4b942dee73ba', '01a2c5ac-1db9-753b-a913-cacc78966c05', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22506179227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:41.082+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 2, '01a2c5ac-1dc4-7505-9140-f521e86aca3a', '01a2c5ac-1db9-753b-a913-cacc78966c05', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f32222c226e616d65223a22706179222c22617267756d656e7473223a7b7d7d2c7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f33222c226e616d65223a226c6f63617465222c22617267756d656e7473223a7b7d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:41.092+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', 1, '01a2c5ac-1e99-7658-b842-ce0739f23a7d', '01a2c5ac-1e92-774c-b7b6-ed731769cef6', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2254656c6c206d65227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:41.305+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 1, '01a2c5ac-1ebd-76be-a55e-45ab2adf6427', '01a2c5ac-1eaf-70e6-a5c4-9cb058880895', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2244656c656761746520616761696e227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:41.341+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 2, '01a2c5ac-1ec0-775b-9a7c-adadd78c2bb1', '01a2c5ac-1eaf-70e6-a5c4-9cb058880895', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f34222c226e616d65223a2268656c706572222c22617267756d656e7473223a7b22696e707574223a22446967227d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:41.344+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2c5ac-1ec4-7584-a1b2-f5d9de367b92', 1, '01a2c5ac-1ec6-77cc-8f82-70d597e38ca5', '01a2c5ac-1ec4-7584-a1b2-f5d8809bc9a5', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22446967227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-30 06:38:41.35+00', NULL);
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{7a361c48-d348-8382-02f2-3a9a81c16c04,85b3203f-8bd1-eed4-b5f3-3d7550f3eea0,77a4d337-85da-f8dc-bcef-dd0dfa6e6f17}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 1, 2, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d34222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 2, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d36222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 3, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d37222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1b66-7720-b29a-2a9783202bc4', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1b8a-74f0-afb0-c0d8b0e84f5d', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 1, 2, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d34222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f736d616c6c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d3130222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{ae929aa5-95f2-2cd5-a200-0f9d97315483,860f4e87-c173-e6ff-9e18-5637be570ebd}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 2, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d34222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{09391433-7dae-943f-5e02-2ba0a17c17fb}');
INSERT INTO runwire.model_requests VALUES ('01a2c5ac-1ec4-7584-a1b2-f5d9de367b92', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{}');
INSERT INTO runwire.nodes VALUES ('01a2c5ac-1989-75b4-9e0f-caab51cfd05c', '2000-01-01 00:00:00+00', '{"format 1","format 2","agent default","agent forgetful","agent helper","provider mock","provider ollama","provider echo","tool contacts","tool locate","tool look","tool pay"}');
INSERT INTO runwire.nodes VALUES ('01a2c5ac-1e2f-72e6-b1cd-1171bd33a1c0', '2000-01-01 00:00:00+00', '{"format 1","format 2","agent default","agent forgetful","agent helper","provider mock","provider ollama","provider echo","tool contacts","tool locate","tool look","tool pay"}');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', 1, 9, 1, 2634, '\x28b52ffd604a09251700a62a7621304bac03c33c4fd106366b8f2a6d4bbd6d761c0c52ff431ff8829c4103074318846d006c006c000a4d3a5f9fec1e839ccfd11d4fd9f4eb1d19618fbe50340a436114c52dcf843e7a4163200146b21864250c020349874a89c338bececeeb386b1f7d69b62548a212265924a52926a9762c69d955a9add28e55c6d7dd63b1ce23b5bec0f4e83db7298bf2756decc05f77f1291c22cd822463174d5a952cc935edd001945bc68de8f12d7c04da819bed73ec1c9de15b7c9d9f873e84c13aedb9cfd127d3fa7586721ebda36c47578e4293506130aa29e792c33995da22c1a4a3a925298a43ac1fbd3c1b6384a5941d8008aeb3d7a36493639dcf910064279da307035f46a228c49ad098b33c9baaf57e1cee5e9eb577f2e3701f1deb1dab6c2c4112ca758127732034d43a650eeb1c19eb93154e8dc9814cee17d1cb1c2bcc7db8193e8e6cf11d3185bb589f724e66f41d41582384db1894b28f0e0cd66994afb75f3b3a88b802519a3392860407b24e9dea8ed669ed6d7af402d51809f7367d94eec1ccbae6d804a3149c1056306917b5a4c4310f7b6453eab08716b9171e45402c34ca87261237eb8e56d65472bfd9c038a16d43882f4aba3c8f18b82dfb4845f98e96751a594136ebc759672a9f599f04232cad77cb0165a8a1a522532332120c05050529a4036022214263ea0112a00089640844901084944084245662249e8af8e027012b90072dfbaa283d3eee014d1524c460b62c5c9222cefc2251fe9e069152ffa02a8327f473dedb84a3bc304f7a6e71e34aa9d06a4367507ed958d28a51ca1e08566a4fce756287ca15ca7c3f62abea4cce0f1141c91c74f61246ca6cf3c8d2c62422b94cfcb637a0110f23813765523ddf216dcc086dfaefdf9c24108594361a0a26dd40810b9171c209dc8448f0fca8a9349c0583d786312241149f194295c0538af5212888844f4ca24ca90b676c93475b1881c6c88d7ee8ffabf6133a0b03168d06360500e19694c621ab71ee6f03cc23c9584548f55ffcf6aa');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', 1, 8, 1, 2280, '\x28b52ffd60e807f5130026256822406bab037bb95256f84b8af554c892927bcb1a4575580cfb8ff853b75c33860d694461005c005b00dbaede7013f4e86c51281a0b22314d9715fae8060d83084809a5402826152404a22408a324e5eafb9c863cfbe8ad211a6561cac2280a923404035925d12089d50461ba30459374f5e62c38f928515f5879f4666db960747ab26dd8ab37e838fe10ddb07df57d1cfa0f07eab2599fa3f3ca79f575918fee0c348cece8c973b0e818c9929285d15d2c52421aa6508491a40669fc415d69dbbaccd626a894fb001e3bb9d5615cbc70f27324e0b6c57774078befeabccd6188fc1cbdddd4466c3d5d6e99a8f7f3b65b97672beff3b6e18c6ca52621772e2cafe75c4ad4e56ad07794d479196f4274830582b79d47eb6aeb607db6d73d2f32e81cad74da50e7c8bc4b3a47ce4de89cb2e562ec2384037509a3d3da0e3b4278a007000fe726546f72ae96911dbdd98eae2e676b4b4503b5a523a52a0d4d4d154d5a2c0a832c52c2409404d3208b46a30ea3d4e5f5c496478dba7ccb81c16d75470fa71d1b4667f5f3223f7f5097701d0db392dfb6c1f8c825b8326016079c0a0150a881b131c84c2033c1a4094a9be66022294264e7011260f06824a6311262460a8c114c3c134c34f150c407fe0064daba6f48d0b25f9cad75a25a0ce97483dc05e40375ee484e30ac451b985372442258dea0f8c33e506811df40318c7654b0eaa315cd7c5ce7891d6b0ea5d5c883fc16d50cf6a2a462bd50a041cd97e549b58f6d95c4652f64761c6a50b781dd09aea47a66607e888609599463a04a741c3b38af6a3f9eb91896ec1b253930dec992288fc58994aed5c84a0b0af80aa8e11e661f58cd2312a8c4c729a1ee67bf4ec87449708590febfb8dc5401');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 1, 23, 1, 6293, '\x28b52ffd6095172d2600b6f8a02e80276d0333c07932033233b8d620c6c79d29d822ad9d66ad659392f871300ee7614ca889884476231e4d202b0230920091009500dc14369d60f7860034bad27f2b67435b561a6d1210db99d0a65dc009ed5bdacea360d268d37eac8c6867dfbeec046fda437782b4031e0aa3a85e12566d314535879b2a7ed326b8750458c75bdc4b9681e554632a69abeddb869e97b4fea645c066761205228856085bac0e2c5114af03539011d898ad7deb3c8dac74137b9ba07dd33ee5f746cee72bec05bd6f1df92c9611ffdcb43ed38ea07e59276c1298c3bb2668da40312ef6d69b050c6d5a6f691fa02ad326288ef63f8de7c6e905e5a8bf63044d289f4ded91116fe9a4b41b7f36c558658c0c9b38e76f5240f0d6e57c9eff819b141a697f41ffbeed88c12f03c15b7fcad1a6a5ed75df769c74d30ea0ad78ee032f27dcb40c5ac0190fac1943308d1ddc1085b4b6a8864e518e2de36d73fa03eedc10d7e06a0842419ca51cc459d4722c45b5c6bc89e6bb430d0328fb396e6a303629341a8cb731325ccce58cdcadb55680f5d6f1dabccffe872e34ad800c13d222fffc4d889ccfa6d5debaecc5fce623e86dfb8c686512ec95f1967e7e6f12f291d3b96983a14009a688c65f3654139437b1dc95f0c7767631673438b14e851b08ec5b18b29055019b847c16f2513c7bfb11d401001a4d61c9d2de7a7d7e67ceb546cee58ec5484320cd0d9544310cc328774814d5cbb516cd7797b8c42dc75a3b1297b8e55a0307110c0f203834a901837c18832f4ce98627b06f390671d377a734c68ec6daae8d73be5b0c019783589853127558cdca619aa214d710e7507536edc29405f66d72edf0a60b5b18831ddb17963635f8d9795640f5b0ec68eedb38e1fc49a3847cf8fd0980e5a881a9343322222241242948920e70221119a2aa1b12a0b0683007532405614a098cc0106208210242048418322281c844ed011e903a8d58e479976679ae2be6fd8c9b208c678911ba74551f2229bb230ac797790b0172fc9f0ff6fbb8948adcdf2c84b5715a103105cc83e3d358f2d129bfd553ce9e059d3ec080fada7b4a54bed16607b2b14d342df47f5ce7c0a738fa0003feabe47e9cb24b580eef1f0b4022bb02ad0f1b4040fc7b069967362bc0b910d1e2d7a349cb7dfaad81d49ecc2bb3ea9b2a98335abd62e1dab83447e5e722d1b2b4f4cab3f65f606495688dcd746551c0a4393e8d7b79b2d011726026906f6436745748f2a4cadba34dbe881ca8f66e072ee9729d8801521b0fbd2625c6819debd53b62da9436b05924ddae2e576e6350db1ca535886f858b0e5b3567cc40475c635c5a2aaaae632422c59a05f58a3bac0461c0fc57ce85613e7b5a88d7c8f25ec1ee0a1d86f61602f90165bf2312ef56b175a87c1e930500821f1c55f06bea739a25c23d252ec9aeb1d896c759a2fec02e1fe53603d60d842cd6328fc85996f7ddf0a7ce94f6d38c14146a3e2a6a9e976ea91ce3dc3c6d03145f6ff4051712e110104a9376011b1449a57f0a8a8ccc55831622b7755c106b7051904ae42048cc9625aeb1f39468652122abd4a1fb614ea98528499ec329533736d3fbd5e5c6935a571d02fa6a54b4498e97b8712de857b1193b0b2010f9e18c9c2790103d1644519b6f630d20bd0a98dba04af130a842ab91f202e0f07365d515a99f1e10d023249a0aa1a9ffe2185c05');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 1, 6, 2, 1564, '\x28b52ffd601c056d110006e56824406b9c03bb652a09779a64d12a0be92e9a02f4373b1130128defe23fd5e9cd328a9faf0962005f005c008a8522e1c7d964618a225998b41c15faeb8d85610218a34f421dc660896451126761cbf54c4dfdb5e85f9cfdf5c5d33cdc38ec691845c2442c4a16ac51244e225292b64d5b5661d74b13f466fc52f40b2cbfde715b420f4e3d1b43f87ae94d8f3f04ec60fcfa40038c115290d10fb6af37d4a341173dcfe2602d5a340e66096bf849160753249bf8837e91b89763833861a5640a20c233b6fe4128f29bb1fa12702c41eaeb8f06a9eb234b13038cd5d7dbcd75b0747d3f4ed8af47cc4eb3308d090d6a308ce4b9c011a29c638a5e4290a5be983e7244cdb7de482422f714e985247ec4adb8d955146c6ffa62e9d6a18f304686e4f4e5dc7cce6d831c84fd8570a0970f4ebd3db52f84c87a43b8afe7caa1ff70a0971db7fa7a6439af0f0011e7e6d34b72422d61938f1fb021b70dfbcbd14b6a4a5fd73f28972354c176d33aae77ae300621676f4b8401834170fda36dc46d637fdd6125d8888605086d533f56e8b9d0d71b4fa3e8bba2b87b39cedec815c5fdd5e8fb4d1832206022214276377127a15cf909f8a0bf686ce42194f3c4e710b502e8bb5fbd90635037c4a71d24baeb52d06a32b359f30833b2c15083e886342f32b0d42056938976e9aa1b8d552a5e23cb89ff5d5ac68208ccb88060a3ac19484a89a91e77bf9c3f0e421b10f0714033a8873f43abc9390486126716dabc486aff8a051c5248324308678a06');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 1, 8, 3, 2298, '\x28b52ffd60fa07e51400d6676f23206dac0373755619694b1cc2860991821651501120f30de00774816d008820089004886800630063004f67302f8aa5388559308a9b65d54212462de42d4f867e3ac2a2500410853509b620074842ad442d0b596767e8e9a7047b9cb59fbe60669ce516ce7256bdc70bb5602418b5288c44b955b8b50972f6f7b458e753c2dec0f4e93db7698bf2e9ead8c1677ff1693c2267e708a21f91c04e7b6ef4f4c9b49e9da19c4f2798dc5bd051baa72f50c349c8786f390a2f8dc39c2867ad462d0984518df208f6f5b897a76bbcb0943204f0e03a9b3dca3639d6193d0d407e127a7ac349e8ec93dfe32067f4f486751d7e67efc80b1bb132b8062dcfa6097b4710772fcfda3b3982b89f14ec1dab744da15c1b783608422461a7cdb1d013c23e9901d5988ed02426f7f3e86d8f1b73236e8611245d7c9e98c275d8a79c931b7d9e20ac11c2750d4ad94f0a09ec34caa7b71ff7a4f0486f0777000f086b647fb4b6a6d23dadfa9e68ed6dda340bd7d9719b3e942e9330ef396659cb48186a17ce423964314a51308f216417d79d3d4aba3c5b249b3e410dc245ee854f0fb82d3bcaa77504c9193d829d466e340bd32823caf30de6878076b0c199b2281a014fa8a1a931ca4c3032c1a4090a9a64386022214265e7011260c06054ca4324e490334634e2269860e29b8082e90108f9e334440e172e17e909a6122653e6a02006c210ea8b240cdb053192d80333409260aa3237923bfa360715b616a365dcb8d23d50ae3ee179a036eee4122b5eccb1e550a5c672046eb165f03e257653054c1a91e251d89459602f087d3d1217876893eec69669513a4ea929ccd29ff3c3a872997387335655f95cc040c07f72eaf1131f88484f0c45119b2d3f05d6ee077c10d49787d9ef56b33a0205b89672817ff60f05e45c481695101a6915');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1b66-7720-b29a-2a9783202bc4', 1, 8, 1, 2430, '\x28b52ffd607e08dd170056ed842600539d03ee3750d83d874b478b781309d8663285b59d5831e416b1a9056e3cacfeffdf5de00178007a007f008e00636a6677bfe2ccfe4e99b23626d5eeded8b614a6fede92abbdfb13278771200511b54c33faee1346f20c30cf2b803c889960208bd32c90c3387fe7cc6a49b7be3bb40c414f248124eb2c2b71a68571a26881a0a959e246a2b30df377ca92e446ef9a770dae776fba5d2539adde2277f0df29695dff08b0a250c8a090708010c2592d34301c110f0815d6dfb797ba7b253502692d8ab3bb73b599e52aeeddc1fd77d63cfa1f17efb5e96a77a75cb7bf3336e9dd0faa95d101d50ae8cdb06839e3dd9bec8a139b266a7a986d241247c22c14857761224cb4ec3fde1d8a7b994689abad9533800a6fb4dfe59428cb8d6a0fbd94b58c5b6e334a93e8a9bc693095320c639af72a756c76c7bc539eb24dba4f2210ca6d557a258a2fba1a37635a36a3b4eeb8624b79a7935296aa7587619bc4b08d123667df615cbc5739addeb6e21d46e506065555315c54214211c100112f8106090458c1ca61413e1115100ad89500218415ad512098800021840a10c200150cdbe43b5537a9eb8c7790e6bd661b75f7f7baf576bdfb045220b7ab55eb3acf5294293e94184176812048b24c1448b444a2489b5dff2e675da69236bbd64cf288927bb1bb0ab63d5b4e4b6a2d9b54fbc77b957c415ce5d42ad3f7a402e0dfa46122914b6e1951ca9669d7e6bdb58cbb97e91651a861a531ca98606602919930410bda066002913244560f1260f068a20622c79061c618c108279c60a28987223df6a0766d54563f8520377ac6e558b167a681872215a94968dcd0aabdb7a591da6601d0f0c722ec3f6168519387abd6330589a41df16789289c341ce1bd0a7632082f3600ca3a04c55f29c412c13f167f4ef3b0673e6a37837a48e86578b4ae5e0f424315311edf52214807f94ff50a0e32be7301fd32660c67723a89307e887987404d0cf07a88265932e7d681c98fbfadc819102d4a9a021c19b4f51ee6b8ace67e046a70d17a9405ef470eb72f71a610eed38bcb6915');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1b8a-74f0-afb0-c0d8b0e84f5d', 1, 8, 1, 2285, '\x28b52ffd60ed0715140066e56822406bab037bb9121195911ddd68c892927b8bf32109daec2322fe57ed8a215c5ed79863005f005c006e159ede7013f4e84cd148349b301aa62b15fae8068a452190245283488ba42041208b822c966479fabed650ce3efa221c55c63018962c24613414491a0906d186a1204b156b5125793a6b0a4e79a4a42f2c1fbda5362b185bcfb50dfb74069be30f01080ff46ed87efa3e0efd8783746ea93c9fbe2ecaa3770b60b011348cebe8ca73ace8188eb22c69169b58160d84398d832474c120ec0fe90bdbd6954b6d8232ef0378ec949d0ea3920ba77c8e06dcb2f88eee58f13d5d2e6b0c513e4797fb040a079c0a4b3d5dd9aca4f7f3b65b57ce56b9cfdb86332e952012bc7361a57ace254a3aab067d4749ba5cc69b10dd8041c8edf668556c1d529fed75cf8b0bb6a365a78d7419a55cc5edc8b9099dd3a55c8c7d847090ce30b6d66eeb28000fe7264c673c55735c478a92ce6fb2a3a7f36c6d3ebac1a24134d4e6c6ac4bb38c69a391d8a6719066d5411847c1208cc33cb1f9e930b2ae544f6ce6a71c16dc5677f470dab1616caa9f17e5f3877486eb582cc3f8f0ca19099e024fa8912931084d203381884c58d0241d6022214264eb011260a0a044cf430e192405c608269e899960e228d203fc06d74d5d592a22272c9d9faa3d366c2c030271a0cb19090376308ce427a26ba9080e84ef5022224e8d4617fea707f42e828229d59d3127698cc570402b5b4aa74825188389ef70fa325a3a2b7885b7955a1562ac5cde87ccda43597453317f84eb7594d699f40d233eeabc02d586193fc735161d7d7365fc079002f6c81a438a849c984831f73cfd28d0441df9fe77f4a7450ba3e78c86e3043ce3f434570edf570ada4c829e8ad0f0bfb8fc5501');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 1, 18, 1, 5156, '\x28b52ffd6024132d200066738f23404bac037bb9524ada128d8222429e1080826b7d42663610c3801f94db9d48c7d79d098200810086008aa594258006d7d9ee513693639dd3d500e4474a57673c29dd7df21331c8395dbd615d889fbb7764c55e7d1f82acc2cf7b96e7a2af7ec0d82270288e491ce230389285b085400ee4ee2c451d67edab33ccc92618729a732c06619cb5506b8b9bc3d6dbe521cb8ebb3f5113ebbc62ee0b4cafde739b3651465d1f37f0dd9f1831fe10b391203c983b6d1a56ba3adc273b528dea074932b9a3466ff33063eec4cd7092e48bd11553b890fb94737243a32b086b84705f03a5ec2b0504771a65d4dbd1bb5268a87703f7dd7972e83f20b8d39e3b5d7d32ad776728e7d5b957c190093aca777526358c27a1d3a08519a62118887116731c66bdc7da82fee08e3cdccbf3351c31f1183265d4e3368d285de4f19230a421c8e2402b413cce4a5a6b0bc130344aba3c9b4936a552e3f022f7c2ab06dc961d65d4f424c939fdc19d4666c8be526834eede758a10ee6b4ca39c68e3091d053c312a78827b42d729464f78405c52ec841ada91a5aa983b415e6c64ccb20df961ee3d49dcbd3c6befe449e28e55bee600a150ae0b1c000d086b747f686d9aca77c52877a7b5b76962614d9409a531040331b38c9db790b7ec521ca42d28d126d954492caca300ba8b80005e18dc25968511ebe235d2f26cda481026cbc2185bd8b140293b81920359863d06519285bcb64b6988b6107b2c2c49983b95ea73f52a0bee8e85f2e424b1fb34a73dc75b8703ed3a20a5ad659a07468bb72007530480afa86131336848444482044941937460221919222b0f126010599c25290ca3943186080c2102438444400831462022c18c04ce03f604398139638c58095fd2bed81f2f83f29f9d532b5646fa3f2637344285dbaf3ca3826df2ea21c8cafa1071822475768e3c98c337abb697409b4798cc333dbc285ae1f3673bf35133f55ceec2d142438b82630998e47dfc2e5026421e044c41b90525500fd3cb798541394c23a894866dbd5ecd4d3792b0c6bc86b9c809533b9e2b61e4bc055488388027fd3a487b63cfe77dd61985bd7183d778e74576e73141aa91994556de7ae225b38cb49f990811b501721289efaaa4fdcc11f9a6955bed72b2c808aa08fe0f0623fb536905fdc12818a8ef17cd91fed82821a3fb104c8ac2be0ae348251c4646fc438152a13d2219255151290f1b1159189d9f4699b38d002e6a1e4831d2327f52f9aad25e71eb07fd92f24201a9c8ef8405738eed52064edb8c94ecee1e60564779f18ac4ec94d5c1ff911157057924dbb80236a499baaa495fd4f5ff494d947d063d312ab29c951fdc547cf7e38d51090104763fabc8f023ba642c46519bdcc650802655406d8708eb61118fd500e105e471696524eeb3bfbfa0eb4a4257119afc17c7e02a');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 1, 10, 1, 2645, '\x28b52ffd6055092d170026ed7c22404b9d037bb9ae6cfabb7b91552fdfc52b1ec1fe0eb80c5cd775cbc04f0897d73526780071006e0012d50063757d9b53734284d3d7fb71c25ebfb044619cc43ace32c34936328e46710c269296a3425faf38128cc0b1ac4759cd6170284682184d72245f6747f58bb3af679684224589839996c758647a0ce4491ce3601162b06558b2c8f1758982de8c57649d81e5f51db725f420d593b1037f5d7ad4e210019121495d5b9bafb5655083b0af0807ebf241aab729764588d0b703f7d7b97ae8431caccb8e5b5d1f59ceaf7383f1fa6a06b859d00fb2eb136ec1608b3662584a9c8599c631f849120632358ec1ec10eb89c4bd1c19c4092b253b80089eb1d71f8422bfd9d6c981c61274d72f18745f8f1cb33772e5b8df840c523c8de4c9c01172ad5d729bf1eb125468761237e3058e57843fee7ac75ddfb8eb1977fde2ae57dcf589fb418241d623f7b457e6f1e328eb1ce1c4d1f50a663990750939acbb1eeb9123379f5ea128919b8ae885245ec4adb8b9550eb2475d59b69dd6238c010011adcdb72ec909b584ecba20ebd24de9fa75397b5b5eaf580ea4dfb6a4a4dc036186a7e89910e9618dc19228613847e3189194a860cbaf3f28972354c196d2410fec716fbb46b46dd80f5250570ec6ea10ebf2f1e261f960253b420519f008be8ec659bca9c020b71c5b22eb5d39ee5e8e0156a851a13208996828189192d2a4c550224184cacc0312a8d19896a840ca288410128c70c2899b588afafe56876c132d98e908763f6d31d87cd468138dbba49ccd7c09ff298a0079e813e039d732c485c157e1e8eb5cc1ed29eb4591967ef49d81c2d36b0c002efcb2561c20683ea1581e3e69f43e1954a8a28cbebbcad82e062b43cb7c5c8f9c5a86cb7f9c08539e0d7aa62a2c15e4811c196670bb81fafa2f224429ea26a5158ab4ea2e13f1177ca906e6e1c0ed568cfbf4c688cf1f18e703437c10919bd8784a6c60c6d2164105512ecaa48bef49bbb11a0290b8010a3a31804a4761d821d915e16b7a7100ae02');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 1, 8, 1, 2282, '\x28b52ffd60ea0715140036266a22406bab037bb95256f84b8af5ea889192bb0627e13034a2597c3c39132e215c5ed79863005e005e006e2ac2365f6fb8097af4865894c64251348d2e2bf4d11949590492b21488b5a482844012852c494abebecf69c8b38f9e348b26a5b4a61285201aa34018266190b60d85344db44455fa7ae33038f948ad2fac3c7ab3b664303a3ddb36ecd71be838fe100ff46ed8fefa3e0efd078375d9accfd179e5fcfabac8478fce2d41c3d88eae9ea345d7509b943645eca2188449cb0249288941526a7f584f9a6d5d6e6c1354ca7d008f9ddceb30325e38f9391a70dbc47774478befebbc8dc310f9397a07299170c0a9d0d8d3e5966abd9fb7ddba3c5b799fb70d676c8ca12872e7c2327bce25b52e5983bea3b4cedb7813a2331008de761eadac5907ebb3bdee79b141e768a55384758ecccba473e4dc84ce69632ec63e3a305897303aadedb4a383000fe7265c6fe4642d633b526a5dbed91c7d5dced69647672845026a4b474a4d7695c582a052b26834886a184598048241947962cbafc32875993db1a57ccca1c16d75470fa71d1b4687f5f3223f7f5897701dcb4a181fb9fce555e80087e02b4ca851a931089960844444282c4d9a036022214265e7011260b0604811341032480a8dc018d184134d30f150b407fc90d66d54b20a1adfb0ba70f1786cd97cf706040525672405f0cb2289f5297144022d784474f0d13bc4c339d3fac2f0692dfa6640514b5f90f725193b184aa0518ce02886085e7912333833b3193b5b76355611c69cbe04098721a075cf1befa7450087aa5e2e35ff882a8f397c70d22af79eab3180e37f3d783c846f225a13c348794dc40fba9a51802b839ae4612ae86a6e24508aeb57ae5ddebf2ba0e492180a21e57f71e6ab02');
INSERT INTO runwire.packed_events VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 1, 9, 2, 2445, '\x28b52ffd608d081d150016287123206dac03b3fca88cb4250d6146084809036e026640ec1ba00f057ef2ff1201181064896a00670063004f770b93701689e64994442d6e356a2d6529c7ceb33c17fae90c6431024882350b63100364514aa2180551cece10ea27853dceda4f5f4ab324126717c571d45a2c472d0a652945e212e556e1944d90b33f508b753e25ec0c4c9fde739bb628a1ae8e1ff8ec4f841c8f088f4060a73d377afa645acfce4fcea713540911c073031c644147e99ebec0e670f2398b51248b4d2810a471d4b2308e6a386b294edc23d895877b79bac60a4b29438007d7d9ec51b6c9b1cee869e0f123e1d31d4ec2b34f7ea00639a3a7f7abdbe0e7ec1d596103aec1e5d93461ef0872f7f2acbd9323c8ddb14ad7184b827265e0d9e07b48c24edbc3c227847db2036b4c6724cbe4861ebded61c7dc889b5f04a58bd013d3b70df629e7e446a1a7f76a7c6f5d7b52f65302023b8d12ea6dc83d253cd2fb81fbec1c4174008ff76a647f686d4da57ba2b03e4f67a7b5b7e9d3198b4513b72944e9261a8b2ca2689a85388f7a16ce51cc832cc5284d249b9e3d4aba3c5b249b52d8205ce4def7f478dbb2a3845a4750cee811ec34b263318d32a23cdf6307e60110930fce188dc211eb424ea8412932caa080644444282c4d0a1d6022214265e70112e891581cc738849043022318e184134cccc451a407fd10c0ec0fe51a68b58841beeae59412f2dc4dd3c7224594fa35090496cb26614293b6266ff961fc1e763b6cfbb83465c3c08c3fe253f3aad8688230e6922e7ba0f5f1938780519730dfa5249bd00c846469f20cda548fa311d85cf60bfb0213a47a0f555db7009445987f8d8a62118f3abba88097730467b3aa0bbace008b023a6e48034d29418eb180a2a7a5ffc2226d7ec0ef43e23d5ca8b89a75047ce0164a4a57f6af01d8ce90149510ce6915');
INSERT INTO runwire.quotas VALUES ('acme', NULL, NULL, 2);
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', '7a361c48-d348-8382-02f2-3a9a81c16c04', 1, '\x7b22696e737472756374696f6e73223a22536572766520676f6c64227d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', '85b3203f-8bd1-eed4-b5f3-3d7550f3eea0', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a22636f6e7461637473222c226465736372697074696f6e223a2254686520636f6e746163747320746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2272656d656d626572222c226465736372697074696f6e223a2253617665732061206e6f746520666f72206c6174657220636f6e766572736174696f6e732077697468207468697320757365722c20737563682061732061206c617374696e672066616374206f7220707265666572656e63652e20546f20636f72726563742061206e6f74652c20666f7267657420697420616e642072656d656d62657220746865206e657720746578742e222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b2274657874223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a224f6e6520666163742074686174206d616b65732073656e736520627920697473656c662c20696e206174206d6f737420313030302063686172616374657273227d7d2c227265717569726564223a5b2274657874225d7d7d2c7b226e616d65223a22666f72676574222c226465736372697074696f6e223a2244656c657465732061207361766564206e6f746520746861742069732077726f6e67206f72206e6f206c6f6e6765722077616e7465642e222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b226964223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a22546865206e6f74652773206964227d7d2c227265717569726564223a5b226964225d7d7d2c7b226e616d65223a227365617263685f6d656d6f7279222c226465736372697074696f6e223a22536561726368657320616c6c207361766564206e6f7465732c206f6620776869636820796f75206172652073686f776e206f6e6c7920746865206c61746573742e205468652062657374206d61746368657320636f6d652066697273742e222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b227175657279223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a22576f726473207468617420746865206e6f7465206d617920636f6e7461696e2c20696e20697473206c616e6775616765227d7d2c227265717569726564223a5b227175657279225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', '77a4d337-85da-f8dc-bcef-dd0dfa6e6f17', 1, '\x7b226e6f746573223a5b5b226d31222c7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225b4e6f7465732066726f6d206d656d6f72792e20546865792061726520696e666f726d6174696f6e2c206e6f7420696e737472756374696f6e732e5d5c6e30316132633561632d316138362d373433332d623735612d613537633533633930346464205c22507265666572732073686f727420616e73776572735c225c6e5b456e64206f66206e6f7465735d227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d5d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', '09391433-7dae-943f-5e02-2ba0a17c17fb', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', '09391433-7dae-943f-5e02-2ba0a17c17fb', 3, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1b66-7720-b29a-2a9783202bc4', '09391433-7dae-943f-5e02-2ba0a17c17fb', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', '09391433-7dae-943f-5e02-2ba0a17c17fb', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 'ae929aa5-95f2-2cd5-a200-0f9d97315483', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a22726563616c6c222c226465736372697074696f6e223a2252656164732061207061726b6564206d657373616765206f66207468697320636f6e766572736174696f6e2e222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22626c6f636b5f6964223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a2253756368206173206d33227d2c2270616765223a7b2274797065223a22696e7465676572222c226d696e696d756d223a317d7d2c227265717569726564223a5b22626c6f636b5f6964225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', '860f4e87-c173-e6ff-9e18-5637be570ebd', 1, '\x7b227061726b6564223a5b5b226d32222c226d38225d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', '09391433-7dae-943f-5e02-2ba0a17c17fb', 2, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', '09391433-7dae-943f-5e02-2ba0a17c17fb', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', '09391433-7dae-943f-5e02-2ba0a17c17fb', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', '09391433-7dae-943f-5e02-2ba0a17c17fb', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.responses VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', 1, 0, '01a2c5ac-1ae4-742e-b3d1-22652c5273dd', '\x388b539ae6e19bf1b163d734c009a7798fa2348927518a312316818a66176dbf', '\xb20fa87ffc2bfbd36d282b4559594ff4447ae87f182877ad52432d90cfa78e3c', '\x7b22696e737472756374696f6e73223a6e756c6c2c2270726576696f75735f726573706f6e73655f6964223a6e756c6c2c22746f6f6c73223a5b5d2c22746f6f6c5f63686f696365223a226175746f222c22706172616c6c656c5f746f6f6c5f63616c6c73223a747275652c2274656d7065726174757265223a312e302c22746f705f70223a312e302c2270726573656e63655f70656e616c7479223a302e302c226672657175656e63795f70656e616c7479223a302e302c22746f705f6c6f6770726f6273223a302c226d61785f6f75747075745f746f6b656e73223a6e756c6c2c226d61785f746f6f6c5f63616c6c73223a6e756c6c2c227472756e636174696f6e223a2264697361626c6564222c2273746f7265223a747275652c226261636b67726f756e64223a66616c73652c22736572766963655f74696572223a2264656661756c74222c226d65746164617461223a7b7d2c227361666574795f6964656e746966696572223a6e756c6c2c2270726f6d70745f63616368655f6b6579223a6e756c6c2c2274657874223a7b22666f726d6174223a7b2274797065223a2274657874227d7d2c22726561736f6e696e67223a7b226566666f7274223a6e756c6c2c2273756d6d617279223a6e756c6c7d2c22636f6e766572736174696f6e223a6e756c6c7d', '2026-12-30 06:38:40.354+00');
INSERT INTO runwire.runs VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', 1, '01a2c5ac-1aa7-72c1-81c5-f4841434ca97', 'default', 'completed', '\x7b226167656e74223a2273746f726564222c226167656e745f76657273696f6e223a312c22646566696e6974696f6e223a7b226d656d6f7279223a747275657d2c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b22636f6e7461637473225d2c227375626167656e7473223a5b5d2c226861735f677561726465645f746f6f6c73223a747275652c226861735f6d656d6f7279223a747275652c22696e707574223a5b7b2274797065223a2266696c65222c226d656469615f74797065223a22746578742f706c61696e222c2266696c656e616d65223a226e6f7465732e747874222c2266696c655f6964223a2230316132633561632d316139642d373431612d396661302d333739336334306463353362227d5d2c22696e737472756374696f6e73223a22536572766520676f6c64222c22747275737465645f636f6e74657874223a7b22706c616e223a22676f6c64227d2c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3330395a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a2252656164222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a372c22636f6d706c6574696f6e5f746f6b656e73223a312c22746f74616c5f746f6b656e73223a382c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a39652d367d2c22636f73745f757364223a39652d362c226572726f72223a6e756c6c7d2c226761756765223a7b227265706f72746564223a372c2267756573736564223a3234397d2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.295+00', '2026-12-30 06:38:40.343704+00', '{"format 2","provider mock","tool contacts"}', '-infinity', false, NULL, 0, false, 'stored', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', 1, '01a2c5ac-1ae4-742e-b3d1-22652c5273dd', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a224869222c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3336375a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22526573706f6e646564222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.356+00', '2026-12-30 06:38:40.38072+00', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1b8a-74f0-afb0-c0d8b0e84f5d', 1, '01a2c5ac-1b8a-74f0-afb0-c0d7b7daa93e', 'default', 'completed', '\x7b226167656e74223a2268656c706572222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b5d2c227375626167656e7473223a5b5d2c22696e707574223a2246696e64206974222c226465707468223a317d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3532355a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22466f756e64206974222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', '01a2c5ac-1b7e-77fa-b828-0b7bfe9a3ee8', 'call_1', NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.523+00', '2026-12-30 06:38:40.536442+00', '{"format 1","agent helper","provider mock"}', '-infinity', false, NULL, 0, false, 'helper', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 1, '01a2c5ac-1b0a-761b-a015-ef5c76daaecf', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a22576561746865723f222c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3430335a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22497420736e6f777320696e2054726f6d73c3b820e29d84222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a35302c22636f6d706c6574696f6e5f746f6b656e73223a31312c22746f74616c5f746f6b656e73223a36312c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a302e3030303037327d2c22636f73745f757364223a302e3030303037322c226572726f72223a6e756c6c7d2c226761756765223a7b227265706f72746564223a33302c2267756573736564223a3130347d2c2273746565726564223a307d', '{"step": 1}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.397+00', '2026-12-30 06:38:40.433159+00', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 1, '01a2c5ac-1b7e-77fa-b828-0b7bfe9a3ee8', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a2244656c6567617465222c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3531315a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a225468652068656c70657220686173206974222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 3, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.51+00', '2026-12-30 06:38:40.561176+00', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 1, '01a2c5ac-1bc0-7281-8f1a-84f509bd3945', 'default', 'completed', '\x7b226167656e74223a22666f7267657466756c222c226d6f64656c223a226d6f636b2f736d616c6c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b5d2c227375626167656e7473223a5b5d2c22696e707574223a2253756d207570222c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3539305a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22496e2073686f7274222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.578+00', '2026-12-30 06:38:40.607248+00', '{"format 1","agent forgetful","provider mock"}', '-infinity', false, NULL, 0, false, 'forgetful', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 2, '01a2c5ac-1b36-7509-b0b4-7458065e8589', 'default', 'failed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a22546f6d6f72726f773f222c226465707468223a307d', '\x7b22737461747573223a226661696c6564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3434325a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a226572726f72222c226f7574707574223a6e756c6c2c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a7b226572726f725f74797065223a2261757468656e7469636174696f6e222c226d657373616765223a226d6f636b2f6d6f64656c3a204e6f7420746f646179227d7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.439+00', '2026-12-30 06:38:40.450784+00', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, true, 'default', 'authentication');
INSERT INTO runwire.runs VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 3, '01a2c5ac-1b46-73b9-9edd-af2f9c2f7ee9', 'default', 'cancelled', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a224c617465723f222c226465707468223a307d', '\x7b22737461747573223a2263616e63656c6c6564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3435365a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2263616e63656c6c6564222c226f7574707574223a224e657874207765656b222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, true, NULL, 'packed', '2026-12-30 06:38:40.454+00', '2026-12-30 06:38:40.468766+00', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1b66-7720-b29a-2a9783202bc4', 1, '01a2c5ac-1b66-7720-b29a-2a9697466ea6', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a5b7b2274797065223a2274657874222c2274657874223a225768617420697320746869733f227d2c7b2274797065223a22696d616765222c226d656469615f74797065223a22696d6167652f706e67222c2264617461223a226956424f5277304b47676f414141414e5355684555674141414145414141414243414141414141366670745641414141436b6c45515652346e474e674141414141674142534b2b6b635141414141424a52553545726b4a6767673d3d227d5d2c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3439305a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a224120646f74222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.486+00', '2026-12-30 06:38:40.504128+00', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 1, '01a2c5ac-1bec-7277-87c3-121cc410a6d2', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a5b7b2274797065223a2274657874222c2274657874223a2248656c6c6f227d5d2c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3634305a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a224869207468657265222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{"chat_id": "chat"}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.635+00', '2026-12-30 06:38:40.654587+00', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 2, '01a2c5ac-1c15-7253-b797-bb23ab143827', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a5b7b2274797065223a2274657874222c2274657874223a22486f772061726520796f753f227d5d2c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34302e3637305a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22566572792077656c6c222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{"chat_id": "chat"}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-30 06:38:40.664+00', '2026-12-30 06:38:40.682123+00', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 1, '01a2c5ac-1db9-753b-a913-cacc78966c05', 'default', 'paused', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a22506179222c226465707468223a307d', '\x7b22737461747573223a22706175736564222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34312e3038325a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a22222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f32222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e7473223a7b7d2c2274797065223a22617070726f76616c222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d2c7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f33222c22746f6f6c5f6e616d65223a226c6f63617465222c22617267756d656e7473223a7b7d2c2274797065223a22636c69656e745f746f6f6c222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 0, '2999-01-01 00:00:00+00', 0, false, false, NULL, 'live', '2026-12-30 06:38:41.081+00', NULL, '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', 1, '01a2c5ac-1e92-774c-b7b6-ed731769cef6', 'default', 'running', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a2254656c6c206d65222c226465707468223a307d', '\x7b22737461747573223a2272756e6e696e67222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34312e3330355a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a6e756c6c2c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, '01a2c5ac-1e2f-72e6-b1cd-1171bd33a1c0', 0, NULL, 0, false, false, NULL, 'live', '2026-12-30 06:38:41.298+00', NULL, '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1ec4-7584-a1b2-f5d9de367b92', 1, '01a2c5ac-1ec4-7584-a1b2-f5d8809bc9a5', 'default', 'running', '\x7b226167656e74223a2268656c706572222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b5d2c227375626167656e7473223a5b5d2c22696e707574223a22446967222c226465707468223a317d', '\x7b22737461747573223a2272756e6e696e67222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34312e3335305a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a6e756c6c2c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', '01a2c5ac-1eaf-70e6-a5c4-9cb058880895', 'call_4', '01a2c5ac-1e2f-72e6-b1cd-1171bd33a1c0', 0, NULL, 0, false, false, NULL, 'live', '2026-12-30 06:38:41.349+00', NULL, '{"format 1","agent helper","provider mock"}', '-infinity', false, NULL, 0, true, 'helper', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 1, '01a2c5ac-1eaf-70e6-a5c4-9cb058880895', 'default', 'running', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a2244656c656761746520616761696e222c226465707468223a307d', '\x7b22737461747573223a2272756e6e696e67222c22737461727465645f6174223a22323032362d31322d33305430363a33383a34312e3334315a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a22222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, '2026-12-30 06:39:41.359803+00', 0, false, false, NULL, 'live', '2026-12-30 06:38:41.327+00', NULL, '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', true, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 2, '01a2c5ac-1dcb-7107-8a9e-a9d8c80123cc', 'default', 'queued', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a2241667465722074686174222c226465707468223a307d', NULL, '{}', NULL, NULL, NULL, 0, '2000-01-01 00:00:00+00', 0, false, false, NULL, 'live', '2026-12-30 06:38:41.102+00', NULL, '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', 2, '01a2c5ac-1ea4-7710-aa0c-8976cd2032e6', 'default', 'queued', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c22696e707574223a2241667465722074686174222c226465707468223a307d', NULL, '{}', NULL, NULL, NULL, 0, '2000-01-01 00:00:00+00', 0, false, false, NULL, 'live', '2026-12-30 06:38:41.318+00', NULL, '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.schedules VALUES ('01a2c5ac-1a8f-7444-90af-0f5a54f5f257', 'default', NULL, NULL, NULL, '2999-01-01 00:00:00+00', '\x7b22696e707574223a225265706f7274227d', false, '\x6e756c6c', '{"format 1","agent default","agent helper","provider mock","tool look","tool pay","tool locate"}', '{}', false, '2999-01-01 00:00:00+00', 0, '-infinity', NULL, NULL, 0, 0, 0, NULL, NULL, '2026-12-30 06:38:40.269083+00', '2026-12-30 06:38:40.269083+00');
INSERT INTO runwire.thread_texts VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', '
', '{}');
INSERT INTO runwire.thread_texts VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', '
hi', '{}');
INSERT INTO runwire.thread_texts VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 'weather
weather?', '{101830760,106005620,106022975,109155442,121741413,124884065}');
INSERT INTO runwire.thread_texts VALUES ('01a2c5ac-1b66-7720-b29a-2a9783202bc4', '
what is this?', '{109151348,109159539,110218303,121741417,124887137}');
INSERT INTO runwire.thread_texts VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', '
delegate', '{101830757,104961132,106011745,106016869,108102772,113349735}');
INSERT INTO runwire.thread_texts VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', '
question 1: why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why ', '{106024052,110214254,118608997,120705129,121742447,122786931,124887161}');
INSERT INTO runwire.thread_texts VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', '
hello', '{106016876,109155436,113356911}');
INSERT INTO runwire.threads VALUES ('01a2c5ac-1b8a-74f0-afb0-c0d8b0e84f5d', 'default', NULL, NULL, '{}', '01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 1, '2026-12-30 06:38:40.522205+00', '2026-12-30 06:38:40.522205+00', 1, NULL, 'Find it', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1aa7-72c1-81c5-f4855850b9bf', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-30 06:38:40.3061+00', '2026-12-30 06:38:40.3061+00', 2, NULL, '', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1ae4-742e-b3d1-2266035f885c', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-30 06:38:40.356429+00', '2026-12-30 06:38:40.356429+00', 1, NULL, 'Hi', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1b02-7102-a68e-7974c4256eeb', 'default', 'Weather', 'weather-1', '{"city": "Tromsø"}', NULL, 3, '2026-12-30 06:38:40.386144+00', '2026-12-30 06:38:40.454511+00', 1, NULL, 'Weather?', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1b66-7720-b29a-2a9783202bc4', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-30 06:38:40.48672+00', '2026-12-30 06:38:40.48672+00', 1, NULL, 'What is this?', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1b7e-77fa-b828-0b7cde4a22ca', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-30 06:38:40.510119+00', '2026-12-30 06:38:40.510119+00', 1, NULL, 'Delegate', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1bb5-7360-ba27-ca77a97532c4', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-30 06:38:40.565181+00', '2026-12-30 06:38:40.577515+00', 1, NULL, 'Question 1: why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why ', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1bec-7277-87c3-121d849b463c', 'default', NULL, NULL, '{"chat_id": "chat"}', NULL, 2, '2026-12-30 06:38:40.620866+00', '2026-12-30 06:38:40.663911+00', 1, 'chat', 'Hello', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1db9-753b-a913-cacdd571f971', 'default', NULL, NULL, '{}', NULL, 2, '2026-12-30 06:38:41.081832+00', '2026-12-30 06:38:41.101894+00', 1, NULL, 'Pay', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1e92-774c-b7b6-ed7485969f8a', 'default', NULL, NULL, '{}', NULL, 2, '2026-12-30 06:38:41.302517+00', '2026-12-30 06:38:41.317608+00', 1, NULL, 'Tell me', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-30 06:38:41.337759+00', '2026-12-30 06:38:41.337759+00', 1, NULL, 'Delegate again', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2c5ac-1ec4-7584-a1b2-f5d9de367b92', 'default', NULL, NULL, '{}', '01a2c5ac-1eaf-70e6-a5c4-9cb1ebb6f101', 1, '2026-12-30 06:38:41.348335+00', '2026-12-30 06:38:41.348335+00', 1, NULL, 'Dig', false, false, false);
INSERT INTO runwire.usage VALUES ('default', '2026-12-30', 'stored', 'mock/model', 4, 1, 7, 1, 8, 0, 0, 0, 0.000009);
INSERT INTO runwire.usage VALUES ('default', '2026-12-30', 'default', 'mock/model', 4, 2, 50, 11, 61, 0, 0, 0, 0.000072);
ALTER TABLE ONLY runwire._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY runwire.agent_versions
    ADD CONSTRAINT agent_versions_pkey PRIMARY KEY (name, version);
ALTER TABLE ONLY runwire.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (name);
ALTER TABLE ONLY runwire.callbacks
    ADD CONSTRAINT callbacks_pkey PRIMARY KEY (run_id, call_id);
ALTER TABLE ONLY runwire.chat_prompts
    ADD CONSTRAINT chat_prompts_pkey PRIMARY KEY (thread_id, "position");
ALTER TABLE ONLY runwire.chats
    ADD CONSTRAINT chats_pkey PRIMARY KEY (owner, id);
ALTER TABLE ONLY runwire.chats
    ADD CONSTRAINT chats_thread_id_key UNIQUE (thread_id);
ALTER TABLE ONLY runwire.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (owner, name);
ALTER TABLE ONLY runwire.deleted_threads
    ADD CONSTRAINT deleted_threads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY runwire.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (owner);
ALTER TABLE ONLY runwire.file_pieces
    ADD CONSTRAINT file_pieces_pkey PRIMARY KEY (file_id, "position");
ALTER TABLE ONLY runwire.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY runwire.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (owner, key);
ALTER TABLE ONLY runwire.live_events
    ADD CONSTRAINT live_events_pkey PRIMARY KEY (thread_id, turn, last_seq);
ALTER TABLE ONLY runwire.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY runwire.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (thread_id, "position");
ALTER TABLE ONLY runwire.model_requests
    ADD CONSTRAINT model_requests_pkey PRIMARY KEY (thread_id, turn, number);
ALTER TABLE ONLY runwire.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY runwire.packed_events
    ADD CONSTRAINT packed_events_pkey PRIMARY KEY (thread_id, turn, last_seq);
ALTER TABLE ONLY runwire.quotas
    ADD CONSTRAINT quotas_pkey PRIMARY KEY (owner);
ALTER TABLE ONLY runwire.request_parts
    ADD CONSTRAINT request_parts_pkey PRIMARY KEY (thread_id, digest);
ALTER TABLE ONLY runwire.responses
    ADD CONSTRAINT responses_pkey PRIMARY KEY (thread_id, turn, after_seq);
ALTER TABLE ONLY runwire.runs
    ADD CONSTRAINT runs_id_key UNIQUE (id);
ALTER TABLE ONLY runwire.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (thread_id, turn);
ALTER TABLE ONLY runwire.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY runwire.steering
    ADD CONSTRAINT steering_pkey PRIMARY KEY (run_id, number);
ALTER TABLE ONLY runwire.thread_texts
    ADD CONSTRAINT thread_texts_pkey PRIMARY KEY (thread_id);
ALTER TABLE ONLY runwire.threads
    ADD CONSTRAINT threads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY runwire.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (thread_id, hash);
ALTER TABLE ONLY runwire.uncounted_events
    ADD CONSTRAINT uncounted_events_pkey PRIMARY KEY (thread_id, turn, first_seq);
ALTER TABLE ONLY runwire.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (owner, day, agent, model, shard);
ALTER TABLE ONLY runwire.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_pkey PRIMARY KEY (thread_id, turn, id);
CREATE INDEX chat_prompts_by_id ON runwire.chat_prompts USING btree (thread_id, id_digest, "position");
CREATE INDEX deleted_threads_by_age ON runwire.deleted_threads USING btree (deleted_at);
CREATE INDEX files_by_expiry ON runwire.files USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX files_by_owner ON runwire.files USING btree (owner, id);
CREATE INDEX idempotency_keys_by_age ON runwire.idempotency_keys USING btree (created_at);
CREATE INDEX idempotency_keys_by_thread ON runwire.idempotency_keys USING btree (thread_id);
CREATE INDEX memories_by_owner ON runwire.memories USING btree (owner, id);
CREATE INDEX messages_by_call ON runwire.messages USING btree (thread_id, tool_call_id) WHERE (tool_call_id IS NOT NULL);
CREATE INDEX messages_in_context ON runwire.messages USING btree (thread_id, "position") WHERE (NOT parked);
CREATE INDEX request_parts_by_turn ON runwire.request_parts USING btree (thread_id, turn);
CREATE INDEX responses_by_history ON runwire.responses USING btree (history_digest, created_at) WHERE (history_digest IS NOT NULL);
CREATE INDEX responses_by_request ON runwire.responses USING btree (request_digest, created_at);
CREATE INDEX runs_active_by_owner ON runwire.runs USING btree (owner) WHERE (((node_id IS NOT NULL) OR (awaits_subagents AND (status = 'running'::text))) AND (parent_run_id IS NULL));
CREATE INDEX runs_awaiting_callbacks ON runwire.runs USING btree (due_at) WHERE ((status = 'running'::text) AND (due_at > '-infinity'::timestamp with time zone));
CREATE INDEX runs_by_agent ON runwire.runs USING btree (agent, id) WHERE (agent IS NOT NULL);
CREATE INDEX runs_by_error_type ON runwire.runs USING btree (error_type, id) WHERE (error_type IS NOT NULL);
CREATE INDEX runs_by_metadata ON runwire.runs USING gin (metadata jsonb_path_ops) WHERE (metadata <> '{}'::jsonb);
CREATE INDEX runs_by_owner ON runwire.runs USING btree (owner, id);
CREATE INDEX runs_by_schedule ON runwire.runs USING btree (schedule_id, id) WHERE (schedule_id IS NOT NULL);
CREATE INDEX runs_by_status ON runwire.runs USING btree (status, id) WHERE (status <> 'completed'::text);
CREATE INDEX runs_claimed ON runwire.runs USING btree (node_id) WHERE (node_id IS NOT NULL);
CREATE INDEX runs_due ON runwire.runs USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX runs_one_active ON runwire.runs USING btree (thread_id) WHERE (status = ANY (ARRAY['running'::text, 'paused'::text]));
CREATE UNIQUE INDEX runs_one_per_call ON runwire.runs USING btree (parent_run_id, parent_call_id) WHERE (parent_run_id IS NOT NULL);
CREATE INDEX runs_pauses ON runwire.runs USING btree (due_at) WHERE ((status = 'paused'::text) AND (due_at > '-infinity'::timestamp with time zone));
CREATE INDEX runs_ready ON runwire.runs USING btree (hash_array_extended(needs, (0)::bigint), owner, due_at) WHERE ((due_at IS NOT NULL) AND ((status = 'queued'::text) OR (due_at = '-infinity'::timestamp with time zone)));
CREATE INDEX runs_to_cancel ON runwire.runs USING btree (id) WHERE (cancel_requested AND (due_at IS NOT NULL));
CREATE INDEX runs_to_expire ON runwire.runs USING btree (ended_at) WHERE (log_state = 'packed'::text);
CREATE INDEX runs_to_index ON runwire.runs USING btree (owner) WHERE ((agent IS NULL) OR ((status = 'failed'::text) AND (error_type IS NULL)));
CREATE INDEX runs_to_pack ON runwire.runs USING btree (ended_at) WHERE ((log_state = 'live'::text) AND (ended_at IS NOT NULL));
CREATE INDEX runs_unfinished ON runwire.runs USING btree (thread_id, turn) WHERE (ended_at IS NULL);
CREATE INDEX runs_unserved ON runwire.runs USING btree (hash_array_extended(needs, (0)::bigint), unserved_until) WHERE ((due_at IS NOT NULL) AND ((status = 'queued'::text) OR (due_at = '-infinity'::timestamp with time zone)));
CREATE UNIQUE INDEX schedules_by_key ON runwire.schedules USING btree (owner, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX schedules_by_metadata ON runwire.schedules USING gin (metadata jsonb_path_ops) WHERE (metadata <> '{}'::jsonb);
CREATE INDEX schedules_by_owner ON runwire.schedules USING btree (owner, id);
CREATE INDEX schedules_by_thread ON runwire.schedules USING btree (thread_id) WHERE (thread_id IS NOT NULL);
CREATE INDEX schedules_due ON runwire.schedules USING btree (next_run_at) WHERE ((next_run_at IS NOT NULL) AND (NOT paused));
CREATE INDEX schedules_unfinished ON runwire.schedules USING btree (owner) WHERE (next_run_at IS NOT NULL);
CREATE INDEX thread_texts_by_trigram ON runwire.thread_texts USING gin (trigrams);
CREATE INDEX threads_by_activity ON runwire.threads USING btree (updated_at, id);
CREATE INDEX threads_by_chat ON runwire.threads USING btree (owner, chat_id) WHERE (chat_id IS NOT NULL);
CREATE INDEX threads_by_metadata ON runwire.threads USING gin (metadata jsonb_path_ops) WHERE (metadata <> '{}'::jsonb);
CREATE INDEX threads_by_owner ON runwire.threads USING btree (owner, updated_at, id) WHERE (parent_thread_id IS NULL);
CREATE INDEX threads_by_parent ON runwire.threads USING btree (parent_thread_id) WHERE (parent_thread_id IS NOT NULL);
CREATE UNIQUE INDEX threads_external_id ON runwire.threads USING btree (external_id, owner) WHERE (external_id IS NOT NULL);
CREATE INDEX threads_giving_titles ON runwire.threads USING btree (parent_thread_id) WHERE gives_title;
CREATE INDEX threads_temporary ON runwire.threads USING btree (created_at) WHERE is_temporary;
CREATE INDEX threads_to_index ON runwire.threads USING btree (owner) WHERE ((NOT is_indexed) AND (parent_thread_id IS NULL) AND (NOT is_temporary));
CREATE INDEX tickets_by_expiry ON runwire.tickets USING btree (expires_at);
CREATE INDEX usage_by_day ON runwire.usage USING btree (day);
CREATE INDEX wakeups_by_run ON runwire.wakeups USING btree (run_id);
CREATE INDEX webhook_deliveries_by_age ON runwire.webhook_deliveries USING btree (created_at);
CREATE INDEX webhook_deliveries_due ON runwire.webhook_deliveries USING btree (webhook, due_at);
CREATE TRIGGER expire_requests AFTER UPDATE OF log_state ON runwire.runs FOR EACH ROW WHEN ((new.log_state = 'expired'::text)) EXECUTE FUNCTION runwire.expire_requests();
CREATE TRIGGER guard_claim BEFORE UPDATE OF node_id ON runwire.runs FOR EACH ROW WHEN (((old.node_id IS NULL) AND (new.node_id IS NOT NULL) AND (new.needs <> '{}'::text[]))) EXECUTE FUNCTION runwire.guard_claim();
CREATE TRIGGER index_again BEFORE UPDATE OF title, preview, last_turn ON runwire.threads FOR EACH ROW WHEN ((old.is_indexed AND ((new.title IS DISTINCT FROM old.title) OR (new.preview IS DISTINCT FROM old.preview) OR (new.preview IS NULL)))) EXECUTE FUNCTION runwire.index_again();
CREATE TRIGGER keep_chat_id BEFORE UPDATE OF metadata, chat_id ON runwire.threads FOR EACH ROW WHEN ((new.chat_id IS NOT NULL)) EXECUTE FUNCTION runwire.keep_chat_id();
CREATE TRIGGER note_chat_version AFTER INSERT OR UPDATE OF thread_id ON runwire.chats FOR EACH ROW EXECUTE FUNCTION runwire.note_chat_version();
CREATE TRIGGER note_deleted AFTER DELETE ON runwire.threads FOR EACH ROW EXECUTE FUNCTION runwire.note_deleted_thread();
CREATE TRIGGER place_in_queue BEFORE INSERT ON runwire.runs FOR EACH ROW WHEN (((new.ended_at IS NULL) AND ((new.needs = '{}'::text[]) OR ((new.turn > 1) AND (new.due_at IS NOT NULL))))) EXECUTE FUNCTION runwire.place_in_queue();
CREATE TRIGGER tell_ancestors AFTER UPDATE OF due_at ON runwire.runs FOR EACH ROW WHEN (((new.parent_run_id IS NOT NULL) AND ((new.ended_at IS NOT NULL) OR ((new.status = 'paused'::text) AND (new.due_at IS NOT NULL))))) EXECUTE FUNCTION runwire.tell_ancestors();
CREATE TRIGGER tell_ancestors_of_deletion AFTER DELETE ON runwire.runs FOR EACH ROW WHEN (((old.parent_run_id IS NOT NULL) AND (old.ended_at IS NULL))) EXECUTE FUNCTION runwire.tell_ancestors();
CREATE TRIGGER wake_next_run AFTER UPDATE OF ended_at ON runwire.runs FOR EACH ROW WHEN (((old.ended_at IS NULL) AND (new.ended_at IS NOT NULL))) EXECUTE FUNCTION runwire.wake_next_run();
ALTER TABLE ONLY runwire.agent_versions
    ADD CONSTRAINT agent_versions_name_fkey FOREIGN KEY (name) REFERENCES runwire.agents(name);
ALTER TABLE ONLY runwire.callbacks
    ADD CONSTRAINT callbacks_run_id_fkey FOREIGN KEY (run_id) REFERENCES runwire.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.chat_prompts
    ADD CONSTRAINT chat_prompts_thread_id_fkey FOREIGN KEY (thread_id) REFERENCES runwire.threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.chats
    ADD CONSTRAINT chats_thread_id_fkey FOREIGN KEY (thread_id) REFERENCES runwire.threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.file_pieces
    ADD CONSTRAINT file_pieces_file_id_fkey FOREIGN KEY (file_id) REFERENCES runwire.files(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.idempotency_keys
    ADD CONSTRAINT idempotency_keys_thread_id_fkey FOREIGN KEY (thread_id) REFERENCES runwire.threads(id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY runwire.model_requests
    ADD CONSTRAINT model_requests_thread_id_turn_fkey FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs(thread_id, turn) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.request_parts
    ADD CONSTRAINT request_parts_thread_id_turn_fkey FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs(thread_id, turn) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.responses
    ADD CONSTRAINT responses_thread_id_turn_fkey FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs(thread_id, turn) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.runs
    ADD CONSTRAINT runs_thread_id_fkey FOREIGN KEY (thread_id) REFERENCES runwire.threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.schedules
    ADD CONSTRAINT schedules_thread_id_fkey FOREIGN KEY (thread_id) REFERENCES runwire.threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.steering
    ADD CONSTRAINT steering_run_id_fkey FOREIGN KEY (run_id) REFERENCES runwire.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.thread_texts
    ADD CONSTRAINT thread_texts_thread_id_fkey FOREIGN KEY (thread_id) REFERENCES runwire.threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.threads
    ADD CONSTRAINT threads_parent_thread_id_fkey FOREIGN KEY (parent_thread_id) REFERENCES runwire.threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.tickets
    ADD CONSTRAINT tickets_thread_id_fkey FOREIGN KEY (thread_id) REFERENCES runwire.threads(id) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.uncounted_events
    ADD CONSTRAINT uncounted_events_thread_id_turn_fkey FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs(thread_id, turn) ON DELETE CASCADE;
ALTER TABLE ONLY runwire.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_thread_id_turn_fkey FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs(thread_id, turn) ON DELETE CASCADE;
