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
CREATE FUNCTION runwire.advance_chat(whose text, chat text, run_agent text, from_thread uuid, from_run uuid, thread uuid, run uuid, length integer, positions integer[], digests bytea[], leads bytea[], requests bytea[], id_digests bytea[], part_counts integer[], forms bytea[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    IF from_thread IS NULL THEN
        INSERT INTO runwire.chats (owner, id, thread_id, run_id, agent) VALUES (whose, chat, thread, run, run_agent);
    ELSE
        UPDATE runwire.chats SET thread_id = thread, run_id = run, agent = run_agent, delivered = false, replay_until = NULL
        WHERE thread_id = from_thread AND run_id = from_run;
        IF NOT FOUND THEN
            RAISE unique_violation USING MESSAGE = 'the chat has moved on';
        END IF;
        -- Those beyond the end belong to a run that was cancelled before it started.
        DELETE FROM runwire.chat_prompts WHERE thread_id = thread AND position > length;
    END IF;
    INSERT INTO runwire.chat_prompts (thread_id, run_id, position, digest, lead_digest, request_digest, id_digest, own_parts, form)
    SELECT thread, CASE WHEN request IS NOT NULL THEN run END, p.*
    FROM unnest(positions, digests, leads, requests, id_digests, part_counts, forms)
         p (position, digest, lead, request, id_digest, own_parts, form);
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
CREATE FUNCTION runwire.append_tokens(thread_ids uuid[], turns integer[], epochs integer[], first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[]) RETURNS integer[]
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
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
CREATE FUNCTION runwire.insert_run(thread uuid, new_turn integer, run uuid, whose text, first_status text, run_spec bytea, run_state bytea, run_metadata jsonb, run_needs text[], run_agent text, schedule uuid, node uuid, at timestamp with time zone, parent_thread uuid, parent_run uuid, parent_call text, is_new_thread boolean, chat text, message_format smallint, first_words text, for_title boolean, temporary boolean, event_count bigint, event_size integer, event_lines bytea, assumes_turn boolean, assumes_no_quota boolean, assumes_room_under integer) RETURNS boolean
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    IF assumes_no_quota THEN
        IF EXISTS (SELECT FROM runwire.quotas WHERE owner = whose) THEN
            RETURN false;
        END IF;
    ELSIF assumes_room_under IS NOT NULL THEN
        IF NOT runwire.has_room(whose, assumes_room_under) THEN
            RETURN false;
        END IF;
    END IF;
    IF is_new_thread THEN
        INSERT INTO runwire.threads (id, owner, parent_thread_id, last_turn, format, preview, gives_title, is_temporary, chat_id, metadata)
        VALUES (thread, whose, parent_thread, new_turn, message_format, first_words, for_title, temporary, chat,
                jsonb_strip_nulls(jsonb_build_object('chat_id', chat)));
    ELSE
        IF assumes_turn THEN
            UPDATE runwire.threads SET last_turn = new_turn, updated_at = clock_timestamp()
            WHERE id = thread AND last_turn = new_turn - 1;
            IF NOT FOUND THEN
                RETURN false;
            END IF;
        END IF;
        UPDATE runwire.threads
        SET format = greatest(format, message_format), preview = CASE WHEN is_first THEN first_words ELSE preview END
        FROM (SELECT first_words IS NOT NULL AND NOT EXISTS (SELECT FROM runwire.messages WHERE thread_id = thread)) m (is_first)
        WHERE id = thread AND (format < message_format OR is_first);
    END IF;
    IF event_count > 0 THEN
        INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
        VALUES (thread, new_turn, 1, event_count, event_size, event_lines);
    END IF;
    INSERT INTO runwire.runs (thread_id, turn, id, owner, status, spec, state, metadata, parent_run_id, parent_call_id,
                              node_id, created_at, needs, schedule_id, agent, due_at, ended_at)
    VALUES (thread, new_turn, run, whose, first_status, run_spec, run_state, run_metadata, parent_run, parent_call,
            node, at, run_needs, schedule, coalesce(run_agent, ''),
            CASE WHEN first_status <> 'queued' OR node IS NOT NULL THEN NULL WHEN parent_run IS NULL THEN now() ELSE '-infinity' END,
            CASE WHEN first_status <> 'queued' THEN at END);
    RETURN true;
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
CREATE FUNCTION runwire.opening(thread uuid, run_turn integer, whose text, note_bytes bigint, bytes_per_note bigint, note_step bigint, notes_until timestamp with time zone) RETURNS TABLE(kind text, block integer, call_id text, text bytea, created_at timestamp with time zone, id uuid, owner text, run_id uuid, updated_at timestamp with time zone)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    -- The messages that are not parked.
    RETURN QUERY
    SELECT 'message', m.position, m.tool_call_id, m.body, m.created_at, NULL::uuid, NULL, NULL::uuid, NULL::timestamptz
    FROM runwire.messages m WHERE thread_id = thread AND NOT parked ORDER BY position;
    -- The parked results of their calls. A message's results come right after it, so they open a parked stretch.
    RETURN QUERY
    SELECT 'result', r.position, r.tool_call_id, NULL::bytea, NULL::timestamptz, NULL::uuid, NULL, NULL::uuid, NULL::timestamptz
    FROM (
        SELECT position AS before, lead(position) OVER (ORDER BY position) AS after
        FROM runwire.messages WHERE thread_id = thread AND NOT parked
    ) gap, LATERAL (
        SELECT position, tool_call_id FROM runwire.messages
        WHERE thread_id = thread AND position > gap.before AND position < (
            SELECT position FROM runwire.messages
            WHERE thread_id = thread AND position > gap.before AND (tool_call_id IS NULL OR position = gap.after)
            ORDER BY position LIMIT 1
        )
    ) r
    WHERE gap.after > gap.before + 1;
    -- The states of this run and the few before it, latest first.
    RETURN QUERY
    SELECT 'state', NULL::integer, NULL, state, NULL::timestamptz, NULL::uuid, NULL, NULL::uuid, NULL::timestamptz
    FROM runwire.runs WHERE thread_id = thread AND turn BETWEEN run_turn - 3 AND run_turn AND state IS NOT NULL
    ORDER BY turn DESC;
    -- The owner's latest notes. They start a whole number of steps after its first, so that most new ones move nothing.
    IF note_bytes IS NOT NULL THEN
        RETURN QUERY
        SELECT 'note', NULL::integer, NULL, n.text, n.created_at, n.id, n.owner, n.run_id, n.updated_at
        FROM (
            SELECT m.id, m.owner, m.text, m.run_id, m.created_at, m.updated_at,
                   sum(size) OVER (ORDER BY m.id) - size AS start, sum(size) OVER () AS total
            FROM runwire.memories m, LATERAL (SELECT octet_length(m.text) + bytes_per_note AS size) sized
            WHERE m.owner = whose AND m.created_at <= coalesce(notes_until, 'infinity')
        ) n
        WHERE start >= ceil((total - note_bytes) / note_step) * note_step ORDER BY n.id;
    END IF;
END $$;
CREATE FUNCTION runwire.pack(thread_ids uuid[], turns integer[], epochs integer[], first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], wholes boolean[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    WITH batch AS MATERIALIZED (
        SELECT b.*
        FROM unnest(thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads, wholes)
             b (thread_id, turn, epoch, first_seq, last_seq, size, lines, is_whole),
        LATERAL (
            SELECT FROM runwire.runs r
            WHERE r.thread_id = b.thread_id AND r.turn = b.turn AND r.epoch = b.epoch
            FOR NO KEY UPDATE SKIP LOCKED
        ) claim
    ), raised AS (
        UPDATE runwire.runs r SET epoch = r.epoch + 1, log_state = CASE WHEN b.is_whole THEN 'packed' ELSE 'live' END
        FROM batch b WHERE r.thread_id = b.thread_id AND r.turn = b.turn
    ), removed AS (
        DELETE FROM runwire.live_events e USING batch b
        WHERE e.thread_id = b.thread_id AND e.turn = b.turn AND e.last_seq BETWEEN b.first_seq AND b.last_seq
    )
    INSERT INTO runwire.packed_events (thread_id, turn, first_seq, last_seq, size, lines)
    SELECT thread_id, turn, first_seq, last_seq, size, lines FROM batch;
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
CREATE FUNCTION runwire.quota_status(whose text, INOUT tokens_per_day bigint, INOUT cost_usd_per_month double precision, INOUT active_runs integer, OUT tokens_today bigint, OUT cost_usd_this_month double precision) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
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
CREATE FUNCTION runwire.run_basis(thread uuid, agent text, wanted_version integer, key_owner text, idempotency_key text, OUT owner text, OUT last_turn integer, OUT format smallint, OUT is_idle boolean, OUT length integer, OUT name text, OUT version integer, OUT definition bytea, OUT created_at timestamp with time zone, OUT key_is_used boolean) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    IF thread IS NOT NULL THEN
        SELECT t.owner, t.last_turn, t.format,
               NOT EXISTS (SELECT FROM runwire.runs WHERE thread_id = thread AND ended_at IS NULL),
               (SELECT coalesce(max(position), 0) FROM runwire.messages WHERE thread_id = thread)
        INTO owner, last_turn, format, is_idle, length FROM runwire.threads t WHERE id = thread;
    END IF;
    IF agent IS NOT NULL THEN
        SELECT v.name, v.version, v.definition, v.created_at INTO name, version, definition, created_at
        FROM runwire.agent_versions v
        WHERE v.name = agent
          AND v.version = (SELECT coalesce(wanted_version, a.version) FROM runwire.agents a WHERE a.name = agent AND NOT deleted);
    END IF;
    IF idempotency_key IS NOT NULL THEN
        key_is_used := EXISTS (SELECT FROM runwire.idempotency_keys k WHERE k.owner = key_owner AND key = idempotency_key);
    END IF;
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
INSERT INTO runwire._sqlx_migrations VALUES (1, 'tables', '2026-12-31 13:30:58.167883+00', true, '\xe7dc52b07baff09c78f389f4343e45feec22f303b689f80f8fb55bd745212a411bb75a651dcdec32e3bff661f14ed314', 22313046);
INSERT INTO runwire._sqlx_migrations VALUES (2, 'log functions', '2026-12-31 13:30:58.190941+00', true, '\x55c531df96a0d0c99246994a90310a3d8fdfd947daa749ee7cdfa084bd88118ce26c7754d30317eb4d01082b905d8945', 1786280);
INSERT INTO runwire._sqlx_migrations VALUES (3, 'tickets', '2026-12-31 13:30:58.192974+00', true, '\x30702b6d7faf2212fc4b7ec2e2d1a9713923c2db53875487c9a5043874b5bfc9a3af587d846e4f808846c77d2c6a6b71', 2253697);
INSERT INTO runwire._sqlx_migrations VALUES (4, 'chats', '2026-12-31 13:30:58.195463+00', true, '\xd6fa994aa2b6fc03c5d179553252c1a2dda0f185389151974bf63284e861a9349645b63688b3665e8e59b36bc8a86efc', 4090323);
INSERT INTO runwire._sqlx_migrations VALUES (5, 'webhooks', '2026-12-31 13:30:58.199866+00', true, '\x84c0b8fdf17e48dccde010465c0afb04c5c72c2715920af037c6a0ed506a1fb03ad5222ec3f55b717aa3fffde013d508', 3146121);
INSERT INTO runwire._sqlx_migrations VALUES (6, 'queue', '2026-12-31 13:30:58.203267+00', true, '\xfff4b96fb67ca0aa41781dc32ac18816a3b5db58fcb31781dbbd8a84ca9c352ed4f50ef1379afb0f4c60154dc4c48950', 17411632);
INSERT INTO runwire._sqlx_migrations VALUES (7, 'files', '2026-12-31 13:30:58.221145+00', true, '\x672506d063b17dbba83e3e6ba4f528d68e6a33eb405470ba0d96e6b07b4a45898e200158a87b2c054e7995a7b571449b', 4955406);
INSERT INTO runwire._sqlx_migrations VALUES (8, 'credentials', '2026-12-31 13:30:58.226397+00', true, '\xe88716617ef9f36c073a58b3ae6913ead2c6b6a427bddc59501053f8556d74cd2cb5651ba202a6431a3fbd717ac85f85', 2390744);
INSERT INTO runwire._sqlx_migrations VALUES (9, 'agents', '2026-12-31 13:30:58.229021+00', true, '\xa5fd1c740c1f610618ce27b77e78e30529f30f16543b10e4f2cd5ccffe1735ab779fde32f62bfefafbfd4631dbeb8f61', 3974025);
INSERT INTO runwire._sqlx_migrations VALUES (10, 'usage', '2026-12-31 13:30:58.233207+00', true, '\x97a95f3f5e4db06c1dc48d1a28d2ea7f2cd1bd0e7b706699a7f3361db3a1381d2be762e7d74b9a856942bedda910ad35', 8196476);
INSERT INTO runwire._sqlx_migrations VALUES (11, 'chats', '2026-12-31 13:30:58.241694+00', true, '\x9364a4a3671e2314d227b0d82bdbf3e5b28c30645c376cf2d254b0fe51e70c2eb5e61c6b6b13d3b86ed2ed08210312d6', 5584596);
INSERT INTO runwire._sqlx_migrations VALUES (12, 'responses', '2026-12-31 13:30:58.247542+00', true, '\x35b1d0690331adbfb06b12858db2f7edb6766045c54098cb48c9ff436a3b61c4446b3cfe462a6f854313a1fed7351868', 3621123);
INSERT INTO runwire._sqlx_migrations VALUES (13, 'callbacks', '2026-12-31 13:30:58.251385+00', true, '\x2aa3a78e9b1fc6f8b7317b7b464d69370022f356cb81dadba244dbd08b42eb722275d27be3fbcd99fecda8a9842ad4d7', 3373738);
INSERT INTO runwire._sqlx_migrations VALUES (14, 'schedules', '2026-12-31 13:30:58.255022+00', true, '\xb746a6e9e6297cff0db5f96baba42a2e533f8f307e67f57440d8f17f281e26ce463a5b18b72e7d1259043a4f01bff4d8', 6999230);
INSERT INTO runwire._sqlx_migrations VALUES (15, 'memories', '2026-12-31 13:30:58.262371+00', true, '\x16518fbd1e9e8662b8b0d856c049586acd2d0f46689b68dbe78838db8572f7d057070f77ad4cf1f5fe34298b4591ebd7', 4607884);
INSERT INTO runwire._sqlx_migrations VALUES (16, 'steering', '2026-12-31 13:30:58.267196+00', true, '\x830047fd0470897f988020e89a2a828afaf5e311275e92d7e53f158d22957d2c6b9eb5988174b751f62761d3c548e6c7', 3350184);
INSERT INTO runwire._sqlx_migrations VALUES (17, 'model requests', '2026-12-31 13:30:58.270787+00', true, '\x02f7b85162e9f2a5cedd8ad0bf4e9c6235a3918730a37d56d3b2e9409433c56768530ffbdad05741f776041acf658e28', 5633137);
INSERT INTO runwire._sqlx_migrations VALUES (18, 'search', '2026-12-31 13:30:58.276772+00', true, '\x6a24ea2579dcbaced06c13bf460102a0b2088e4116f79c5d71fa3941029c39dc5bdf52852f5ce17ad6d617ff1326f0c1', 6769198);
INSERT INTO runwire._sqlx_migrations VALUES (19, 'round trips', '2026-12-31 13:30:58.283906+00', true, '\x77b4ceef2a418395bc706d8a6c6f3fe446767137aee2b44cc06a9d92e14741f1cd29ab54e859b5191d5e02827ba093ea', 3491830);
INSERT INTO runwire._sqlx_migrations VALUES (20, 'chat list', '2026-12-31 13:30:58.287662+00', true, '\x411572069d3f40a7b30f292ebfab02020aadd16d8e7a020c35cd55110e6e0c7f1797c626cbe144780866118c08839ae6', 1476800);
INSERT INTO runwire._sqlx_migrations VALUES (21, 'packing', '2026-12-31 13:30:58.289327+00', true, '\x208ace9b33440d646774d5541731bb5f0e5461d79e6e7a49cf152b2153a680c94d8ccf62df7191ae4724b42cd34a229b', 931006);
INSERT INTO runwire.agent_versions VALUES ('stored', 1, '\x7b22696e737472756374696f6e735f74656d706c617465223a225365727665207b7b20636f6e746578742e706c616e207d7d222c22746f6f6c73223a5b22636f6e7461637473225d2c226d656d6f7279223a747275657d', '2026-12-31 13:30:58.412679+00');
INSERT INTO runwire.agents VALUES ('stored', 1, false);
INSERT INTO runwire.callbacks VALUES ('01a2cc4b-f4c2-74a6-a200-f1de00c030c6', 'call_6', 'export', '{"\\x952e06519b863606e9a516f056a14eb5bd12a398b70f0da2fcf3830849cf041e"}', '{}', NULL, '2026-12-31 13:30:59.67787+00', '2026-12-31 13:30:59.67787+00', '2999-01-01 00:00:00+00');
INSERT INTO runwire.chat_prompts VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 1, '\xd7b387d33cd0a99c5a8aa212f2dc1e73a288d61a111be43f02076f444f9b5633', '\xe3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', '01a2cc4b-f1b1-7642-8289-8849b1b75b45', '\xf0d0ba8add86ad81beb8486a0ce967c6d532af1c9a5c0a8b33566742ae0a3d4a', '\xa7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e', 1, '\x7b226964223a226669727374222c226f726967696e616c223a6e756c6c2c226c6561645f696473223a5b5d7d', '{}');
INSERT INTO runwire.chat_prompts VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 3, '\xfc1dffc5e6c7e1b5dbb53bd0523118060808928f57be2386d194f85b5a00ca53', '\x8328c36d18b7834a38118f6ec924ae143c10263f2519c723ccb36ca14e7461fb', '01a2cc4b-f1d3-7652-b6e8-d44f69ae469d', '\xf0d0ba8add86ad81beb8486a0ce967c6d532af1c9a5c0a8b33566742ae0a3d4a', '\x16367aacb67a4a017c8da8ab95682ccb390863780f7114dda0a0e0c55644c7c4', 1, '\x7b226964223a227365636f6e64222c226f726967696e616c223a6e756c6c2c226c6561645f696473223a5b5d7d', '{}');
INSERT INTO runwire.chats VALUES ('default', 'chat', '01a2cc4b-f1b1-7642-8289-884879cc434f', '01a2cc4b-f1d3-7652-b6e8-d44f69ae469d', true, 'default', NULL);
INSERT INTO runwire.compatibility VALUES (1);
INSERT INTO runwire.credentials VALUES ('default', 'crm', '\x630dcd2966c43366c2b3cf589cf45662caed6ef3c44cd4c3a2cd0ba34ef6ad6bf5b154a71477ff68b8ad73cceab11159a519ee534f130d396be3f6ca1b', NULL, '2026-12-31 13:30:58.475771+00', 'c8afb5a2-c0f4-475b-af62-dec5afd7c502', NULL, false, NULL, NULL);
INSERT INTO runwire.file_pieces VALUES ('01a2cc4b-f04d-77fb-9a0f-becfebe0549f', 0, '\x55706c6f6164656420776f726473');
INSERT INTO runwire.files VALUES ('01a2cc4b-f04d-77fb-9a0f-becfebe0549f', 'default', 'notes.txt', 'text/plain', 14, '2026-12-31 13:30:58.510448+00', NULL);
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f72c-7676-ad95-06817149354d', 5, 5, 1, 156, '\x7b226b696e64223a226c6c6d5f73747265616d5f6368756e6b222c22736571223a352c2272756e5f6964223a2230316132636334622d663732632d373637362d616439352d303638303836396438323366222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3238365a222c22636f6e74656e745f6368756e6b223a225374696c6c2064696767227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 1, 4, 1, 1111, '\x28b52ffd605703150d00d69b5022504bab0363305256f84b12e589269f909378396236f00fb2085b72e60ba3aaaeaa0748004600470009961086a802851c4b1dc94aebecfb9c863cfbe849e962318d26a5a8834112e5588ba5389a06698e05a2b5a52a9d9d711638f948b12fac3c7ab3b65c60747ab66dd8b333d061fc214a42fc817d31dbbadc964d5029f701347672b3c3b8f0c2c9cf91805b26bea3335a7c67e7651c86c8cfd1db4d6d96397bc34dd0a3b7244156d1d624469715fae806890411a004ce4de89cb6c5c5d8470807ec1246a7b59d7684d040ef86edb3efe3d07f386097cdfa1c9d57ceb3af8b7c7407256818dbd1d563b4e816da56a5965808452547a334e548124b7104000dc5decfdb6e5d9eadbccfdb8633b6c5600021772e2c2fcfb9a4d8e5d2a0ef28b1f32ede84e8060a84b79d46ebc22c83f5d95ef7bcd8a073b4d269c3ce917917e91c052100ba8ba0ef62142c91819f02c402935996d255c6683ca5e2d8c80213cf13691926087f19978eb0f15d19c82c2536f558f175ab06986a14c01d127487f7f09ed6d5ec3904b6271eb250302f20b5df140b730893c920428ccbc5051505');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 5, 5, 1, 192, '\x7b226b696e64223a22746f6f6c5f63616c6c5f64656c7461222c22736571223a352c2272756e5f6964223a2230316132636334622d663366662d373262322d393633642d313931306166643262613130222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3437345a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f32222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e74735f667261676d656e74223a22227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 6, 12, 1, 1918, '\x28b52ffd607e06450f00465a4c205049ac03c00b21246d898608e30b4849ba8c31b381e03fb08b54c127331509304200440043008a4056b1dece0eec27d52ee9a19f5ea85d16d36ca11445300c5188b5ac84681ad6108bf1de5a55bc9d814e1ee813d28ec0f5e9db911917e33e17e7ecb733121a0e05af920db39f0c588a22a8fd50417b6d399fc255cea732754e8c8700f7be195902103d82dede929dc2d2c6d596ec1c0a749f9eb0cfca954e6024468072b48235a606142356cbf46095225992b70e8165a238944218ec4808a68cf64231dccbf4392e6cadec5439eb3275cfec5a1d97f024f7c6a7286ecf961336c7c799ef29c68374fd38933e875a006ca9c7916b7482a3d7316ca0fbb0844f5ce336ed7452caae420616b45739616fc3c7d2f949e8a6fb3cbde57685b5eedb394eba1cc39b71f94310c6cabea66002462060422255d603f3d7f0ee5c53ce891b5f85d804b8ab84b60bdc5ea04cb7cb59f95af8f23199cc35252c034929b3dc6eca614b90ce4cb266bcf28a2c183ee13b8884804ea4011a039e9b933118da8822ec7ed040aee499086a814d068176660e73dda0709ed81b89ca362740c39e2db4ffe6d0387d21452c7141303d80ed3eb8bab20e66804be492c241050f15714135af1210b9b80c73f4aa13338ab448c17a77ae2943519808166d4522d801f9063d1e3f33');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 1, 1, 2, 182, '\x7b226b696e64223a22657865637574696f6e5f717565756564222c22736571223a312c2272756e5f6964223a2230316132636334622d663433382d373663312d383039362d366361623933316433376538222c227475726e223a322c2274696d65223a22323032362d31322d33315431333a33303a35392e3531345a222c22626568696e645f72756e5f6964223a2230316132636334622d663366662d373262322d393633642d313931306166643262613130227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 1, 3, 1, 937, '\x7b226b696e64223a22657865637574696f6e5f7374617274222c22736571223a312c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3533385a222c227468726561645f6964223a2230316132636334622d663434622d373038632d616638642d313633386365616264383433222c226167656e74223a2264656661756c74222c2270726f7669646572223a226d6f636b222c226d6f64656c223a226d6f636b2f6d6f64656c222c227072756e65725f6f6e223a747275657d0a7b226b696e64223a226d6573736167655f63726561746564222c22736571223a322c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3533385a222c226d657373616765223a7b226964223a2230316132636334622d663435322d373266352d393930352d373839353538373465343234222c227468726561645f6964223a2230316132636334622d663434622d373038632d616638642d313633386365616264383433222c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c22626c6f636b5f6964223a226d31222c22636f6e74656e74223a22486176652069742070616964222c22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22486176652069742070616964227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73652c227061726b6564223a66616c73652c22637265617465645f6174223a22323032362d31322d33315431333a33303a35392e3533385a227d7d0a7b226b696e64223a22697465726174696f6e5f7374617274222c22736571223a332c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3534305a222c22697465726174696f6e5f6e756d626572223a302c226d61785f697465726174696f6e73223a31307d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 4, 4, 1, 192, '\x7b226b696e64223a226c6c6d5f72657175657374222c22736571223a342c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3534355a222c226d6f64656c223a226d6f636b2f6d6f64656c222c226d6573736167655f636f756e74223a312c2274656d7065726174757265223a6e756c6c2c22617474656d7074223a317d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 5, 6, 1, 416, '\x7b226b696e64223a22746f6f6c5f63616c6c5f64656c7461222c22736571223a352c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3535315a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f34222c22746f6f6c5f6e616d65223a2268656c706572222c22617267756d656e74735f667261676d656e74223a22227d0a7b226b696e64223a22746f6f6c5f63616c6c5f64656c7461222c22736571223a362c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3535315a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f34222c22746f6f6c5f6e616d65223a2268656c706572222c22617267756d656e74735f667261676d656e74223a227b5c22696e7075745c223a5c2250617920666f722069745c227d227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 7, 9, 1, 1101, '\x28b52ffd604d03e50c00e6194b215049ac03430e2624bb8b2239660252922ee3263340460b601f1efbc330aa100930420042004200ea30947214c7d9f979fd64b0470af5d313a770eb96e68028866a1667955b0a8362d67214b39c3bd628cedebc1621fa646057e0fa74ae51cecab43d109ebd890ff1854f0751f47e01543a01891d387b4333be2fb0d78efc4008749f4e79424ed8f8f4d5205cf70503f60ae1ba06a5eca79fbd237794eee9054792081c1256200c31080c24e9ec56b294b520ca4a946314462d0b31a842591aee65ea1a236cadfc0044ec51d665daa6ec5a9f9670917be15304b76547f99ae17ca47b82108aade723e98c8c901d0007c7906bd4db1a46d09d1cdf1357b80e3b959472abcf80bd46f97afbb9749e896ebaf3e91db7ebab75cfce50d2e341380999236b699865b734cb34a11f28203082460ce503e32560696149094116b0e9027dde1836e5bf3123e3228c4d3e321095b2ca2d841c2f3266ea06a313e8b8cdad5809d00e586e4e6260680a80b0eb4103b984c4cef8b9346ca401fe2e28f3ba9a54aa15ed6ffe32d8feebd0987d912333a5830f9abfd8029502');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 10, 10, 1, 225, '\x7b226b696e64223a22746f6f6c5f657865637574696e67222c22736571223a31302c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3536305a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f34222c22746f6f6c5f6e616d65223a2268656c706572222c226368696c645f72756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 1, 2, 1, 765, '\x7b226b696e64223a22657865637574696f6e5f7374617274222c22736571223a312c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3536315a222c227468726561645f6964223a2230316132636334622d663436352d373634632d626233662d653364646464356530393938222c226167656e74223a2268656c706572222c2270726f7669646572223a226d6f636b222c226d6f64656c223a226d6f636b2f6d6f64656c222c227072756e65725f6f6e223a747275657d0a7b226b696e64223a226d6573736167655f63726561746564222c22736571223a322c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3536315a222c226d657373616765223a7b226964223a2230316132636334622d663436392d373034652d383264662d643563396261653235623638222c227468726561645f6964223a2230316132636334622d663436352d373634632d626233662d653364646464356530393938222c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c227475726e223a312c22626c6f636b5f6964223a226d31222c22636f6e74656e74223a2250617920666f72206974222c22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2250617920666f72206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73652c227061726b6564223a66616c73652c22637265617465645f6174223a22323032362d31322d33315431333a33303a35392e3536315a227d7d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 3, 4, 1, 359, '\x7b226b696e64223a22697465726174696f6e5f7374617274222c22736571223a332c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3536325a222c22697465726174696f6e5f6e756d626572223a302c226d61785f697465726174696f6e73223a31307d0a7b226b696e64223a226c6c6d5f72657175657374222c22736571223a342c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3536335a222c226d6f64656c223a226d6f636b2f6d6f64656c222c226d6573736167655f636f756e74223a312c2274656d7065726174757265223a6e756c6c2c22617474656d7074223a317d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 5, 6, 1, 386, '\x7b226b696e64223a22746f6f6c5f63616c6c5f64656c7461222c22736571223a352c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3537305a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f35222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e74735f667261676d656e74223a22227d0a7b226b696e64223a22746f6f6c5f63616c6c5f64656c7461222c22736571223a362c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3537305a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f35222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e74735f667261676d656e74223a227b7d227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 7, 9, 1, 1032, '\x28b52ffd600803850c00369949214069ac03111b2dc259f9b56416424210519faa22dc1fc00fe0c38e7546d1ebce0441004000400049398ce3ebebbc3e52eb7126fae8aad018964625cd219b0e48d3a4565096942885436a0aad1daa8cafbbc762621e2deb08cb475f8ef2e19dcc81f0eb2e3ec41501ac1f47cee78a758e8b907d54b05828d6b9e33a0983a9474fd047e3d11306a1b62b08d619426d0c4ad947ff7ac7ed28dbd107d4920430c9329085280185a443057df496280672481a659c4a4e2d4c2a28ca929065dde0b67567636ba0cceb002cd6a364ddc91ed97c6458678725b4b8adf06801b56547f97ae1e3c87604612206004c5bb8bc68656e11539f8def6819ea617dca3997f12358e7285f6bbf86be4f42f7d4e7e81db5f931ebd717ca79388826617303c3189b38e79cee3c08262030822630b40f4a09b0084093041508d8718132af8698f2dde09071b5c9461c1948a58ce55e410e0c1d7b70c3cb138ca04d145a001a0ccbc1c9000e6d9e08bb1934904b48d5c78b16c10b1ce2e6869a1750a4f6b068a3c8e5d3f1701d8048faf9cd8bdd0634');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 10, 10, 1, 265, '\x7b226b696e64223a22657865637574696f6e5f706175736564222c22736571223a31302c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3537325a222c2270656e64696e675f616374696f6e73223a5b7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f35222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e7473223a7b7d2c2274797065223a22617070726f76616c222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d5d7d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 11, 12, 1, 557, '\x7b226b696e64223a22696e666f222c22736571223a31312c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3630375a222c226d657373616765223a22746865207375622d6167656e742068656c70657220686173207061757365643b20616e73776572206974206174202f76312f72756e732f30316132636334622d663436352d373634632d626233662d6533646335316237386234312f616374696f6e73227d0a7b226b696e64223a227375626167656e745f706175736564222c22736571223a31322c2272756e5f6964223a2230316132636334622d663434622d373038632d616638642d313633396438636163306635222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3630375a222c2270656e64696e675f616374696f6e73223a5b7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f35222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e7473223a7b7d2c2274797065223a22617070726f76616c222c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c226167656e74223a2268656c706572222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d5d7d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 1, 2, 1, 764, '\x7b226b696e64223a22657865637574696f6e5f7374617274222c22736571223a312c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3636305a222c227468726561645f6964223a2230316132636334622d663463322d373461362d613230302d663164646233303534313936222c226167656e74223a2264656661756c74222c2270726f7669646572223a226d6f636b222c226d6f64656c223a226d6f636b2f6d6f64656c222c227072756e65725f6f6e223a747275657d0a7b226b696e64223a226d6573736167655f63726561746564222c22736571223a322c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3636305a222c226d657373616765223a7b226964223a2230316132636334622d663463632d373662352d626438372d626638353631656632616430222c227468726561645f6964223a2230316132636334622d663463322d373461362d613230302d663164646233303534313936222c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c22626c6f636b5f6964223a226d31222c22636f6e74656e74223a224578706f7274206974222c22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224578706f7274206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73652c227061726b6564223a66616c73652c22637265617465645f6174223a22323032362d31322d33315431333a33303a35392e3636305a227d7d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 3, 3, 1, 167, '\x7b226b696e64223a22697465726174696f6e5f7374617274222c22736571223a332c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3636335a222c22697465726174696f6e5f6e756d626572223a302c226d61785f697465726174696f6e73223a31307d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 4, 4, 1, 192, '\x7b226b696e64223a226c6c6d5f72657175657374222c22736571223a342c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3636365a222c226d6f64656c223a226d6f636b2f6d6f64656c222c226d6573736167655f636f756e74223a312c2274656d7065726174757265223a6e756c6c2c22617474656d7074223a317d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 5, 5, 1, 195, '\x7b226b696e64223a22746f6f6c5f63616c6c5f64656c7461222c22736571223a352c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3637315a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f36222c22746f6f6c5f6e616d65223a226578706f7274222c22617267756d656e74735f667261676d656e74223a22227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 6, 6, 1, 197, '\x7b226b696e64223a22746f6f6c5f63616c6c5f64656c7461222c22736571223a362c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3637315a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f36222c22746f6f6c5f6e616d65223a226578706f7274222c22617267756d656e74735f667261676d656e74223a227b7d227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 7, 9, 1, 1041, '\x28b52ffd6011036d0c0066194920504bab03a0c22011a3b41699d6282685879464a69b3f37fde70e0f68ccacd37b3f0040004000064a54525fdfc6f58fb10e67a27f9eb474a496d232c601a5a414258a284835e4801090d6941ae9eb8c6330317f94f585e59f2fc32879276bdefb3a031de28a2d9b38e515eb0c1711fbe760b150ac73c36d1209537fde334a8655f8f384bda7ed0a83757e4f1b7b31f6cfbfde701bc6f6f302a524018bc04ac73a0c02e3402afdf325ad820ca8715814825ab28a96550a1a60d607986dddd9d82628f336008b7518597732199b7f92756e584383dbfa7e164f3b368caef7c926b69ff7129005004bdbb7bc6865cc22a6ca85ee67f9e9617dc63997b13b0706eb0ca36b6dd7ce5736744f953f6fa8cd8e59bfbe2f4ed5205a7c088b8108a403816174a742262040822638940f5011b00870a384160bd8bb409fb7c34df96f7cd0b8e06653ae0c44a5ac72bb28c70619937883e64d5f3008d00e586e4e126868f620ec625023e005572e6cc69712810c0ef1764399d7d0a402ad68afc0e5eb78981d8c24fde0e6c56e171a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 10, 10, 1, 171, '\x7b226b696e64223a22746f6f6c5f657865637574696e67222c22736571223a31302c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3637335a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f36222c22746f6f6c5f6e616d65223a226578706f7274227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 11, 11, 1, 210, '\x7b226b696e64223a22746f6f6c5f6465666572726564222c22736571223a31312c2272756e5f6964223a2230316132636334622d663463322d373461362d613230302d663164653030633033306336222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3638315a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f36222c22746f6f6c5f6e616d65223a226578706f7274222c22657870697265735f6174223a22323032362d31322d33315431343a33303a35392e3637375a227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 13, 13, 1, 388, '\x7b226b696e64223a22657865637574696f6e5f706175736564222c22736571223a31332c2272756e5f6964223a2230316132636334622d663366662d373262322d393633642d313931306166643262613130222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33303a35392e3437365a222c2270656e64696e675f616374696f6e73223a5b7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f32222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e7473223a7b7d2c2274797065223a22617070726f76616c222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d2c7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f33222c22746f6f6c5f6e616d65223a226c6f63617465222c22617267756d656e7473223a7b7d2c2274797065223a22636c69656e745f746f6f6c222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d5d7d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 1, 2, 1, 760, '\x7b226b696e64223a22657865637574696f6e5f7374617274222c22736571223a312c2272756e5f6964223a2230316132636334622d663663652d373331622d386666372d396538363337663431646235222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3138315a222c227468726561645f6964223a2230316132636334622d663663652d373331622d386666372d396538353731376638356339222c226167656e74223a2264656661756c74222c2270726f7669646572223a226d6f636b222c226d6f64656c223a226d6f636b2f6d6f64656c222c227072756e65725f6f6e223a747275657d0a7b226b696e64223a226d6573736167655f63726561746564222c22736571223a322c2272756e5f6964223a2230316132636334622d663663652d373331622d386666372d396538363337663431646235222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3138315a222c226d657373616765223a7b226964223a2230316132636334622d663664352d373663302d623164392d653033616363393531663363222c227468726561645f6964223a2230316132636334622d663663652d373331622d386666372d396538353731376638356339222c2272756e5f6964223a2230316132636334622d663663652d373331622d386666372d396538363337663431646235222c227475726e223a312c22626c6f636b5f6964223a226d31222c22636f6e74656e74223a2254656c6c206d65222c22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2254656c6c206d65227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73652c227061726b6564223a66616c73652c22637265617465645f6174223a22323032362d31322d33315431333a33313a30302e3138315a227d7d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 3, 4, 1, 359, '\x7b226b696e64223a22697465726174696f6e5f7374617274222c22736571223a332c2272756e5f6964223a2230316132636334622d663663652d373331622d386666372d396538363337663431646235222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3138325a222c22697465726174696f6e5f6e756d626572223a302c226d61785f697465726174696f6e73223a31307d0a7b226b696e64223a226c6c6d5f72657175657374222c22736571223a342c2272756e5f6964223a2230316132636334622d663663652d373331622d386666372d396538363337663431646235222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3138345a222c226d6f64656c223a226d6f636b2f6d6f64656c222c226d6573736167655f636f756e74223a312c2274656d7065726174757265223a6e756c6c2c22617474656d7074223a317d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 5, 5, 1, 157, '\x7b226b696e64223a226c6c6d5f73747265616d5f6368756e6b222c22736571223a352c2272756e5f6964223a2230316132636334622d663663652d373331622d386666372d396538363337663431646235222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3139375a222c22636f6e74656e745f6368756e6b223a2248616c6620616e20616e73227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 1, 1, 2, 182, '\x7b226b696e64223a22657865637574696f6e5f717565756564222c22736571223a312c2272756e5f6964223a2230316132636334622d663665662d373333312d393866612d616261656634313837666263222c227475726e223a322c2274696d65223a22323032362d31322d33315431333a33313a30302e3231305a222c22626568696e645f72756e5f6964223a2230316132636334622d663663652d373331622d386666372d396538363337663431646235227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 1, 4, 1, 1133, '\x28b52ffd606d036d0d00761c5223308b560740306b69a9275a7887429e101ae7968638410f7e206cf4dde1c060108952014b004700460002293175600765a00e89a2924549cad9b7791d79f6d119cb52d242491cd4a24854620992652056a269319205c23945553a3bf35a9c7ca4d817f6397ab3f6d3a27c3ddd3ef6ec4c7c8e4302c9a2582b59ea107685d9d665d7b6a1cfb30d406427377b948d374e768e06e032b239bac3c9e6ecbccc6390ec1cbde154c63267efb80d3d7a62165d565185d165853efac142280110aa6b50ca3e4a40607fa27cadfddc514204bd1fdb675fa7a10f41607f9ad5393aef33cfbe50f2d1e3d386066c6b63e1167494eee8aa690e27e162ad2e85ee4a8ca6642942110011c5de4eb3ddba3c5b799d663b4ee95a4a209e9d0bcbad813029f6a73db4394aecbc8b6646f40382036fbf486b63d6c1ea6c2f741ae9e23bda072a839d25f3b6e71d4138632300ba8ba0fa629431914155d101a91800022430196b295d658cc6532a8e8d2c307142919661043910c655246ca85706324b894d3d027f791026301586803b27645779784fd06af61c028b120f5928981790da6f8a853944c96410211ee5e2828a02');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 5, 5, 1, 195, '\x7b226b696e64223a22746f6f6c5f63616c6c5f64656c7461222c22736571223a352c2272756e5f6964223a2230316132636334622d663730612d373466652d396535312d383631333532623032373666222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3235385a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f37222c22746f6f6c5f6e616d65223a2268656c706572222c22617267756d656e74735f667261676d656e74223a22227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 6, 9, 1, 1294, '\x28b52ffd600e04350e00669b4f2240895607d88c16e1da6be81d64f28410895731bfbe57f10d61fbbde59a316c5d630247004800450003494154421695a8afefe3fa28adc3d9e8a33b0ba312853228693920c9b008649d028368c23888a2d09ad2947cbd710c36e6d1b28eb07c74edb70d7b4f1b7b31f6d71be8187704068fc7174ee0eb8ef53b0ad6f93d6d0d6363966194bc933def013cfe7862e1049e584f744342f784e3eb0df759e8741837dca7b1987af4b9f2ed8142069d0061500149b292b294144b6a874d49d2e82269711488615118445187665b7736b60b65de876164ddc9646c3e42acf3c3121adcd677f478dab16174bd4f3eb11dbdd780ace513a7bc639de132621f050088b66ff9d1ca9a654c950bddd1f253677dc63997b16b5cc13ac3e85adb35f49509dd53e5d11b6ab363d6afef8b533d8c169fe249b3e8b24a156b74e7411fbd10322030822630670f246d6027001125e82c60e305fabc2a62ca7b8305c66d0e1b7967202e65957b0739a080f474c8cee0ca496020211aa03160393819a1a10d00c26e83067209712180c915bed01b28da00371794794189a84d71a206e1dce9d0b8be2212877d9831168056e2f2073c84917e5eab24517605852eee88059e9168d1e3f13303');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 10, 10, 1, 225, '\x7b226b696e64223a22746f6f6c5f657865637574696e67222c22736571223a31302c2272756e5f6964223a2230316132636334622d663730612d373466652d396535312d383631333532623032373666222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3237365a222c22746f6f6c5f63616c6c5f6964223a2263616c6c5f37222c22746f6f6c5f6e616d65223a2268656c706572222c226368696c645f72756e5f6964223a2230316132636334622d663732632d373637362d616439352d303638303836396438323366227d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f72c-7676-ad95-06817149354d', 1, 3, 1, 918, '\x7b226b696e64223a22657865637574696f6e5f7374617274222c22736571223a312c2272756e5f6964223a2230316132636334622d663732632d373637362d616439352d303638303836396438323366222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3237365a222c227468726561645f6964223a2230316132636334622d663732632d373637362d616439352d303638313731343933353464222c226167656e74223a2268656c706572222c2270726f7669646572223a226d6f636b222c226d6f64656c223a226d6f636b2f6d6f64656c222c227072756e65725f6f6e223a747275657d0a7b226b696e64223a226d6573736167655f63726561746564222c22736571223a322c2272756e5f6964223a2230316132636334622d663732632d373637362d616439352d303638303836396438323366222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3237365a222c226d657373616765223a7b226964223a2230316132636334622d663733342d373466622d396232382d663434663862656634643536222c227468726561645f6964223a2230316132636334622d663732632d373637362d616439352d303638313731343933353464222c2272756e5f6964223a2230316132636334622d663732632d373637362d616439352d303638303836396438323366222c227475726e223a312c22626c6f636b5f6964223a226d31222c22636f6e74656e74223a22446967222c22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22446967227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73652c227061726b6564223a66616c73652c22637265617465645f6174223a22323032362d31322d33315431333a33313a30302e3237365a227d7d0a7b226b696e64223a22697465726174696f6e5f7374617274222c22736571223a332c2272756e5f6964223a2230316132636334622d663732632d373637362d616439352d303638303836396438323366222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3237375a222c22697465726174696f6e5f6e756d626572223a302c226d61785f697465726174696f6e73223a31307d0a');
INSERT INTO runwire.live_events VALUES ('01a2cc4b-f72c-7676-ad95-06817149354d', 4, 4, 1, 192, '\x7b226b696e64223a226c6c6d5f72657175657374222c22736571223a342c2272756e5f6964223a2230316132636334622d663732632d373637362d616439352d303638303836396438323366222c227475726e223a312c2274696d65223a22323032362d31322d33315431333a33313a30302e3237385a222c226d6f64656c223a226d6f636b2f6d6f64656c222c226d6573736167655f636f756e74223a312c2274656d7065726174757265223a6e756c6c2c22617474656d7074223a317d0a');
INSERT INTO runwire.memories VALUES ('01a2cc4b-f03e-7684-af03-f8d9d10df524', 'default', '\x22507265666572732073686f727420616e737765727322', '''answer'' ''answers'' ''prefer'' ''prefers'' ''short''', NULL, '2026-12-31 13:30:58.494+00', '2026-12-31 13:30:58.494+00');
INSERT INTO runwire.messages VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', 1, '01a2cc4b-f069-73e6-96d2-e27a5dcde4df', '01a2cc4b-f05f-71b4-b728-06cd710bbba2', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2266696c65222c226d656469615f74797065223a22746578742f706c61696e222c2266696c656e616d65223a226e6f7465732e747874222c2266696c655f6964223a2230316132636334622d663034642d373766622d396130662d626563666562653035343966227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.537+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', 2, '01a2cc4b-f081-75da-a249-aa6fa4ae3e34', '01a2cc4b-f05f-71b4-b728-06cd710bbba2', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2252656164227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.561+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', 1, '01a2cc4b-f097-770c-9b43-e11103d8b8fa', '01a2cc4b-f093-7615-a65b-f1ef6a1e9779', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224869227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.583+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', 2, '01a2cc4b-f09e-7056-970e-7adb7c4ce3d7', '01a2cc4b-f093-7615-a65b-f1ef6a1e9779', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22526573706f6e646564227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.59+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 1, '01a2cc4b-f0bb-77a1-9f34-c02f2c54b201', '01a2cc4b-f0af-76cd-9613-e9c32b29f200', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22576561746865723f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.619+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 2, '01a2cc4b-f0c8-7555-9800-3094fc335b08', '01a2cc4b-f0af-76cd-9613-e9c32b29f200', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22726561736f6e696e67222c2274657874223a22492073686f756c64206c6f6f6b222c227374617465223a7b2270726f7669646572223a226d6f636b222c2270726f746f636f6c223a226f70656e61692d63686174222c226d6f64656c223a226d6f64656c222c2264617461223a7b22726561736f6e696e675f636f6e74656e74223a22492073686f756c64206c6f6f6b227d7d7d2c7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f30222c226e616d65223a226c6f6f6b222c22617267756d656e7473223a7b7d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.632+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 3, '01a2cc4b-f0ce-77f4-a48e-478cf7567194', '01a2cc4b-f0af-76cd-9613-e9c32b29f200', 1, 'call_0', false, '\x7b22726f6c65223a22746f6f6c222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22536e6f77227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a2263616c6c5f30222c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.638+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 4, '01a2cc4b-f0d8-7652-8fc1-2048c47427a9', '01a2cc4b-f0af-76cd-9613-e9c32b29f200', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22497420736e6f777320696e2054726f6d73c3b820e29d84227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.648+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 5, '01a2cc4b-f0ea-7648-8820-c4d24551f837', '01a2cc4b-f0e2-775e-8f1c-e3458c55fec6', 2, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22546f6d6f72726f773f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.666+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 6, '01a2cc4b-f0fe-7721-8aec-37a945ee7934', '01a2cc4b-f0fb-71ce-a515-7ea3890daa9e', 3, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224c617465723f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.686+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 7, '01a2cc4b-f10c-77b4-a58e-f35a763dac97', '01a2cc4b-f0fb-71ce-a515-7ea3890daa9e', 3, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224e657874207765656b227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a747275657d', '2026-12-31 13:30:58.7+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f116-7279-9e36-9c801c51ddc2', 1, '01a2cc4b-f119-7023-a5ab-700c0dab0bc2', '01a2cc4b-f116-7279-9e36-9c81a23d1736', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225768617420697320746869733f227d2c7b2274797065223a22696d616765222c226d656469615f74797065223a22696d6167652f706e67222c2264617461223a226956424f5277304b47676f414141414e5355684555674141414145414141414243414141414141366670745641414141436b6c45515652346e474e674141414141674142534b2b6b635141414141424a52553545726b4a6767673d3d227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.713+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f116-7279-9e36-9c801c51ddc2', 2, '01a2cc4b-f122-75f3-bdf5-6d207520537f', '01a2cc4b-f116-7279-9e36-9c81a23d1736', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224120646f74227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.722+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 1, '01a2cc4b-f12e-7508-83d6-76d9895bcb08', '01a2cc4b-f12c-740a-b23d-be948ebf3765', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2244656c6567617465227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.734+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 2, '01a2cc4b-f137-740d-a7a9-2243dbf3e7bc', '01a2cc4b-f12c-740a-b23d-be948ebf3765', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f31222c226e616d65223a2268656c706572222c22617267756d656e7473223a7b22696e707574223a2246696e64206974227d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.743+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f13d-76f9-996e-ad24f42442ed', 1, '01a2cc4b-f140-749c-ad94-7c12cb11d27a', '01a2cc4b-f13d-76f9-996e-ad238a55e083', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2246696e64206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.752+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f13d-76f9-996e-ad24f42442ed', 2, '01a2cc4b-f148-743c-b1ee-e66175d94a02', '01a2cc4b-f13d-76f9-996e-ad238a55e083', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22466f756e64206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.76+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 3, '01a2cc4b-f166-7159-8b4c-9cc4c03f8fa2', '01a2cc4b-f12c-740a-b23d-be948ebf3765', 1, 'call_1', false, '\x7b22726f6c65223a22746f6f6c222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22466f756e64206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a2263616c6c5f31222c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.79+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 4, '01a2cc4b-f175-7391-9b6a-06ecd209eeef', '01a2cc4b-f12c-740a-b23d-be948ebf3765', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225468652068656c70657220686173206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.805+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 1, '01a2cc4b-f17f-771e-b882-0005d13cad77', NULL, 0, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225175657374696f6e20313a207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.815+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 8, '01a2cc4b-f17f-771e-b882-000c271b1cd6', NULL, 0, NULL, true, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22416e737765722034227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.815+00', 1);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 9, '01a2cc4b-f18e-7476-ae50-d56bbdedb131', '01a2cc4b-f18c-72d2-aff1-dae0775ed97a', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2253756d207570227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.83+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 2, '01a2cc4b-f17f-771e-b882-0006e3b20a2f', NULL, 0, NULL, true, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22416e737765722031227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.815+00', 1);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 3, '01a2cc4b-f17f-771e-b882-0007e2131f10', NULL, 0, NULL, true, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225175657374696f6e20323a207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.815+00', 1);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 4, '01a2cc4b-f17f-771e-b882-000891e14c4e', NULL, 0, NULL, true, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22416e737765722032227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.815+00', 1);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 5, '01a2cc4b-f17f-771e-b882-0009d9ad462b', NULL, 0, NULL, true, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225175657374696f6e20333a207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.815+00', 1);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 6, '01a2cc4b-f17f-771e-b882-000a35ff8bfb', NULL, 0, NULL, true, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22416e737765722033227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.815+00', 1);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 7, '01a2cc4b-f17f-771e-b882-000b3e358056', NULL, 0, NULL, true, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225175657374696f6e20343a207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920776879207768792077687920227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.815+00', 1);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 10, '01a2cc4b-f19a-72e9-9026-b85d3136303b', '01a2cc4b-f18c-72d2-aff1-dae0775ed97a', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22496e2073686f7274227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.842+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 1, '01a2cc4b-f1b7-72dc-bf2a-fbdc2f0e2f8f', '01a2cc4b-f1b1-7642-8289-8849b1b75b45', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2248656c6c6f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.871+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 2, '01a2cc4b-f1c1-72fb-b034-6e0e0f2f6723', '01a2cc4b-f1b1-7642-8289-8849b1b75b45', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224869207468657265227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.881+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 3, '01a2cc4b-f1e9-718a-8543-2fa2e0becd2c', '01a2cc4b-f1d3-7652-b6e8-d44f69ae469d', 2, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22486f772061726520796f753f227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.921+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 4, '01a2cc4b-f1f1-743d-9636-62b7bc727c5e', '01a2cc4b-f1d3-7652-b6e8-d44f69ae469d', 2, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22566572792077656c6c227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:58.929+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 1, '01a2cc4b-f409-7256-9c9f-619425c01eca', '01a2cc4b-f3ff-72b2-963d-1910afd2ba10', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22506179227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:59.465+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 2, '01a2cc4b-f413-7534-9150-ea852c7b709a', '01a2cc4b-f3ff-72b2-963d-1910afd2ba10', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f32222c226e616d65223a22706179222c22617267756d656e7473223a7b7d7d2c7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f33222c226e616d65223a226c6f63617465222c22617267756d656e7473223a7b7d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:59.475+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 1, '01a2cc4b-f452-72f5-9905-78955874e424', '01a2cc4b-f44b-708c-af8d-1639d8cac0f5', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22486176652069742070616964227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:59.538+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 2, '01a2cc4b-f460-7348-b6bc-5463846454ce', '01a2cc4b-f44b-708c-af8d-1639d8cac0f5', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f34222c226e616d65223a2268656c706572222c22617267756d656e7473223a7b22696e707574223a2250617920666f72206974227d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:59.552+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 1, '01a2cc4b-f469-704e-82df-d5c9bae25b68', '01a2cc4b-f465-764c-bb3f-e3dc51b78b41', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2250617920666f72206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:59.561+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 2, '01a2cc4b-f473-7664-971d-1d9ab5f3065c', '01a2cc4b-f465-764c-bb3f-e3dc51b78b41', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f35222c226e616d65223a22706179222c22617267756d656e7473223a7b7d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:59.571+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 1, '01a2cc4b-f4cc-76b5-bd87-bf8561ef2ad0', '01a2cc4b-f4c2-74a6-a200-f1de00c030c6', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a224578706f7274206974227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:59.66+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 2, '01a2cc4b-f4d8-72e9-ae6c-429f1a847e09', '01a2cc4b-f4c2-74a6-a200-f1de00c030c6', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f36222c226e616d65223a226578706f7274222c22617267756d656e7473223a7b7d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:30:59.672+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 1, '01a2cc4b-f6d5-76c0-b1d9-e03acc951f3c', '01a2cc4b-f6ce-731b-8ff7-9e8637f41db5', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2254656c6c206d65227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:31:00.181+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 1, '01a2cc4b-f717-7786-84a7-0ad07ea87ae7', '01a2cc4b-f70a-74fe-9e51-861352b0276f', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a2244656c656761746520616761696e227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:31:00.247+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 2, '01a2cc4b-f723-7365-bf61-ead001e8c164', '01a2cc4b-f70a-74fe-9e51-861352b0276f', 1, NULL, false, '\x7b22726f6c65223a22617373697374616e74222c227061727473223a5b7b2274797065223a22746f6f6c5f63616c6c222c226964223a2263616c6c5f37222c226e616d65223a2268656c706572222c22617267756d656e7473223a7b22696e707574223a22446967227d7d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:31:00.259+00', NULL);
INSERT INTO runwire.messages VALUES ('01a2cc4b-f72c-7676-ad95-06817149354d', 1, '01a2cc4b-f734-74fb-9b28-f44f8bef4d56', '01a2cc4b-f72c-7676-ad95-0680869d823f', 1, NULL, false, '\x7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a22446967227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d', '2026-12-31 13:31:00.276+00', NULL);
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226c6561726e6564223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a302e352c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{7a361c48-d348-8382-02f2-3a9a81c16c04,85b3203f-8bd1-eed4-b5f3-3d7550f3eea0,c78807da-46ec-0c60-ae90-8a0132ddfc38}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 1, 2, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d34222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 2, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d36222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 3, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d37222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f116-7279-9e36-9c801c51ddc2', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f13d-76f9-996e-ad24f42442ed', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{b586945a-9700-1673-c4a4-2f4185bfe717}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 1, 2, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d34222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f736d616c6c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d3130222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{ae929aa5-95f2-2cd5-a200-0f9d97315483,860f4e87-c173-e6ff-9e18-5637be570ebd}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 2, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d34222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{b586945a-9700-1673-c4a4-2f4185bfe717}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572222c226b6e6f776e223a5b2274656d7065726174757265202b20737570706f7274225d7d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{647c5fdf-18d0-7e21-8677-2732747ce169}');
INSERT INTO runwire.model_requests VALUES ('01a2cc4b-f72c-7676-ad95-06817149354d', 1, 1, '\x7b226d6f64656c223a7b226964223a226d6f636b2f6d6f64656c222c22656e636f64696e67223a7b2270726f746f636f6c223a226f70656e61692d63686174222c2277697265223a224f74686572227d7d2c226e6578745f626c6f636b223a226d32222c2274656d7065726174757265223a6e756c6c2c226d61785f746f6b656e73223a6e756c6c2c22726561736f6e696e67223a6e756c6c2c226275696c74696e5f746f6f6c73223a5b5d7d', '{b586945a-9700-1673-c4a4-2f4185bfe717}');
INSERT INTO runwire.nodes VALUES ('01a2cc4b-efc2-7544-aed1-2ce44188c62c', '2000-01-01 00:00:00+00', '{"format 1","format 2","agent default","agent forgetful","agent helper","provider mock","provider ollama","provider echo","tool contacts","tool export","tool locate","tool look","tool pay"}');
INSERT INTO runwire.nodes VALUES ('01a2cc4b-f58e-7390-8084-3c75f72d5a9b', '2000-01-01 00:00:00+00', '{"format 1","format 2","agent default","agent forgetful","agent helper","provider mock","provider ollama","provider echo","tool contacts","tool export","tool locate","tool look","tool pay"}');
INSERT INTO runwire.nodes VALUES ('01a2cc4b-f678-77b7-bd6a-ad8c0b96399a', '2000-01-01 00:00:00+00', '{"format 1","format 2","agent default","agent forgetful","agent helper","provider mock","provider ollama","provider echo","tool contacts","tool export","tool locate","tool look","tool pay"}');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', 1, 9, 1, 2634, '\x28b52ffd604a09451700862b7822304bac03c33c4fd106366baf4666c9caf9959202b55511f4819ede03060e863008016e006e006d00475768d2f9fa64f718e47c8eee78caa65fefc8087b748377152b9ae69667421fbd604112018ac4329085280285a44325e5308eafb3f33aceda473f966118432dae2946521c0b9312462da949184d6292d68e55c6d7dd63b1ce23b5bec0f4e83db7298bf2756decc05f77f1291c220983196e1a33a9317691986659924bdaa10328b78c1bd1e35bf808b40337dbe7d8393ac3d77c9d9f873e84c13aedb9cfd127d3fa7586721ebda36c47578e429390695cc2aeb9c42e07a7c3298ba430b2a4857288f5a39767638cb094b20310c175f67a946c72acf3391280eca413cb035f8692508835a13167793655ebfd38dcbd478900639d67ed9dfc38dc47c77ac72a1b532409e5bac09339101a6a9d3287758e8cf5c98c53a3912093fb45f432c70a731f6e868f235b7c474ce136eb53cec98cbe23086b84701b8352f6d181c13a8df2f5f66b4707116f1649cab14e9dea8ed669ed6d7af40264a114ee6dfa28dd234118e14db65176d3223936ad4b2c4929140f7b64d32344ad53873db4c8bdf0280262a1513e5449bc5877b4b2a692fbcd06c6096d1b427c51d2e579a480dbb28f5494ef6859a7911564b37e9c75a6f299f5510a232cad770163a8b1a9224323321266414169211d6022214263ea0112a0f0886807449210849440846224921889a7223ee127012c90072df1aa687a7c04040a55a69065b61db8040e1cf945a2fc050d21a5a0414d164ff673d2b706a36a98473db7b803e55e28b7616d50056e2cd14a0753a6694fed7559874a155a7c27627bea7fceee1099c89c24f66c8c11d98647278dda492828aba98720a30a44eacb52d3c5691dab6446b7517f57e224814847d1e7854a20ffc841c24a6123e1e43c4ea8f49c35c13bc04382268a7a19ea9480f08af510d459c227a651a6f485b3b309a3d146a00a72f13ff8ff55fb1389850175a3814d0140708f12f586d591f6d701aa9044aa22a4fa2fee7b55');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', 1, 8, 1, 2279, '\x28b52ffd60e707151400a6656922306bac0341dbaf90b372ab312c8484e4c5d40e1f9c488847c4839f3395828630584262005f005e00ab60f7f58e8cb04f6792e5710a67d92dcf847e7a42412c01886521ca525481528e441d4c82245f6708759cb59fee348dc36a19052bc5f12ccc1e8b629a437110c5f11c5a4b56215f77108b753ea97505a64fefb94d599450d7c60cfc7517a1c51901078df466e0fe3a470d7d86c13aedb9d1d327d3fa757e723e1d1ae828dbd3155c34f99e55201e845310a5141fcae1718e8634cdd19cb19e38eee5d918232ca50c011a5c67af47c926c73aa32781c74ec2a72f9a845f9feca00539a3a7f7ab012be12c8b58131a83cbb3a95aef0872f7f2acbd9323c81dab6cec40b92af064f03d44ad53c6b0f009599ffcc01ad313076572438d5ee6783137e2e61741d922f4c4f4ad627dca399951e8e9bd1adfdbc69e94fd7460b04ea3847a1b6a4f01008df76a5c77b4b2a6b23d39eb1456f7f4755a7b9b3e3d912010276e5388d24d1aa7703bb4e671db1c8c34cec12c48737013c9a65f8f922e4f16c9a614b28616b9f73d35deb6ec2821d61194333a639d465e200ec374deb18b32a24cf04fa8812932c84c2032c1884c589a34076022294265e60112e8d19898c64888212730463026768289261e8af8fda0e1db8cb4222fce1b742a950cf97513cd0524173672477283e52d5ac29c1244a466990354053ead42ac38058d6198458da8f3902ae61e2c632e8fb9e7d0ac46bca46c11c72022ca15a92317352738a47b0436a9adeaaf4084148743537465dd3dcd55c19e0098b0a6a5e22ae5ac56c1311f39deb56c8b072ce3bfbdc92f27e3252e11f2983a25edb01a58694f01720ff4b487d50756d37104e8f18e6a5794f76b0bd15c124a21a4fa2f5e3455');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 1, 23, 1, 6293, '\x28b52ffd609517352600d6f8a12e8029690333c07109f391296e2b3cf04bae449242b6435a23496492c6c8989b6cb824841089ec2e22b309418d7b02930091009700df5e23f4435beb0e8085dffa8f2785d5e7ad0f2301d217ea30e244a40e3faebe340b687d18f1cbdb8c2ffcf8a71f9a11bb3351190c4b510c435abe0c89610e49c6d25e11cf881128eb0890184fb5d79681d5125be9608af163779a9ff53e23568a310a33b016154f6d1d4a5ae28124a615930c2e46d64bf1e3a581f35646ebb102b78cf86bbf8593367fa337707ebccc26c18aff38fedf5eef77f5c7f19f9746e898b37e1578858e946a3db6b0413b8cd4e3ea06e74ec55af56f16df70f144edc7dfe5e3d0381b466e65338f2badd5a16d184979a7941da1a4f4192d24786c276dbebf898c161688bf813f3ff6c7c1b322c163fbb51f465cdd5e7eec9256463ca03ae2db0ffca491112f2711a9342cc50cce888c612a26d71825ad46906430b0e2315b3cb659a20c466b91718a6a49a944498661202989cbc287beb50e7410a77f4b460b05a385c542f158ca8e6ad9491fdb94522a807abcd80bdf52ffa632808e881d91c1643f7d46c6a40d23c51edbe909faf01fe7b15bfad4fb2887b657f110b0c4bfdfc2c36c26b5ed75a1409c435706da9feedc436d463da1a4741dfdd2174e502a15167929c22a10e0a79a91981711e1613689d9207e3d0e00160c59c76a8fedfd7eab8cc6e0a4ce298d3087b89838c5d28a4c92987120295912c7d843df1e473b5ae21663ee6847431c7b006182420409d6a1d580c26c1405cb804eabf004f8216e39edf56d636e2db792c68a25a5df9cb290c3409898202e79e23a390641922746b3ce5d1831033a0bf0639438eb9535d65674e99635c468d1dfcb3722a6a6a73f941f4b1ae9d3fa1c66d36f1b1b80e6a871ad343322222241242948920e80221119a2a21b12c0e068166331908294520222308618012102420821868c482032517b1e10318d24e43920cd71ae9bccfb0e688216746941e83cabbe8da49096128e65e65d24c8faf3f4b05f0ba594cffe7640183ad3694049c2d16c4e42c977eeb6b63d05e6af77f36182ea9387a744f2ad9aec179b15729063ff5b54ce9a0a91d705fa8fd27d1c0e94b0d8fa67782599afaaf5995e09d07f97854cd6cd05382a2d5a499a84495bfba40824aa6f8efcc76879c53aa32acd25a4b949b4ac2d0deb59a977185e112d27335aaf194cade157b9ca93051de1e5ea2f7ce367b32e656b664a0e1e95f9be70a06d7702b8043275a219488b3c204cfa853b31974e76322c7a6c1e5860dc459097db34b46d3cd25ecb5fe1e2c3ad2a6644a5a315c4884b2abb5fc72022b5ba65a90afbf4621030cf87e85c7ce6fba085331b59d12b088bc9610f6ff19837a3a83b30e385a098042a9d8909680083879dcbfcdafb97de8230a989796557256cdd73fe567f6096cf759b88d6cde9eccf654c92112defb8e1999548d12f1a27fc5051a3a220796997ca900ecd5aa7e8a621b81911f680746ba201d8a322b5174517cbf8378ddb10b9a3e3422cc95554c4a40004d9b1e5c1eda4ca4c45c4142a1f94a4750b2f47f65a49f11c0a9aba58337da9ae02490bf12c9998b034e8a5512d918c0a5e772c6ad06fbe188b0820f0fb218c9c2d086e3d86a1a8fbb71f10a0500584dfa0a7f030a843abb9f202e0f08215468a52ff3200574708ea2a845dfe8b2b5e15');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 1, 6, 2, 1564, '\x28b52ffd601c05651100e6646823304d9d03432db6b2d56fffcc6495ee628d9cc93506cbcbbebf639b1c51d2444480011562005f005c00030c74249c4087a42ccec16cb41c19faeb084dd3043c8c220b5d248c647128c9d12888723d53537f29fa17677fbd692c314c7b9865c1474ba4e760c6710e8511e98096d6944d90eba389bd19bf127d03cbaf77dc96ecc1a9676308be3e7a53e312010ec6af133cc018210519fd60fb3a43b146830e72168f9430cca2444b3b10e5798e67699c63f9127a25e25e8e8df1c24ac914c004cfd8fa0759e43763f525e03882d4d71b0d52d7478e260718abafb79b2b71747d3f5ed8af334b0d81a064200ce15924cf068e8c720e49f492412cf585e82343d47ceb08ce22724f13bd2ce246dc8a9b5d45c1f6a62f966e257d84313293d39773f339b78d3908fb4b21412f1f9c7a7b6a5f0a13eb0dc17d3d57117d8904bdecb8d5d723cb793d070013cecda78fe4642d61938f1bb099db86fdf5e82535a3afeb1f94cb9155b0ddb4d2f5cd136451c8d9db5271c060145cdf680b71dbd85f8fd808b6a2a18142dbd48f197a2e5b1c26d1774571f7729cbd912b8afb8bd1f79bb00533206022214276377127a15cf909f8a0bf686ce42194f3c4e710b502e8bb5fbd90635037c4a71d24ba7329a1008993cd66ed23ccd006c30da25bd2bcc8c05283584d26daa5ab6e3456a9788d2c27fe7769190b2230e302828db266202925a67adcfd72fe38086d40c0e7847095873f41abc9390486126716dabc486aff8a051c5248324308678a06');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 1, 8, 3, 2298, '\x28b52ffd60fa07ed140016e86f23304dac0363a518a59c957f081f90270426ad662ec2be7d6418f0434d04475818748c036800630066001d7961197a87e33086599cc598390b4294b6967d9627435f1d21a14808281677242e61072c59085b09e440eece52d457897b9cb5afceccee73308a64b9ad852dbbf8b1b61ce88096a3bc872c3beefe444dacf38ab93730bd7acf6dda4419757dcce0bb3f315a3c22eacde0be3b4f10fd880477da73a7ab4fa6f5ee0ce5bc3ac1e4de828ef25d3d212d9e848e92308d7951986dc97abc8ac590d616438f70471eeee5f91a5e584a590268709ded1e653339d6395d0d407ea474f5c593d2dd273f91839cd3d51bd685f8b97b4e619645ac0caf91966753e6de93c4ddcbb3f64e9e24eeabc5bd6395af415028946b03cf4682f060eeb461ac7475b84f76a41ad5115a32b9a3466ff3f062eec4cd7092e48bd11553b890fb94737243a32b086b84705f03a5ec2b8504771a65d4dbd1bb526804000d086b747f686d9aca77a5d4e78ad6dea60aaeb3e3368d28ddd698b74f9268bb24d062c5b24b715a5bef60ed6108f9c57d778f922ecf66924daf10e64ea506e245ee85570db82d3bcaa8e94992737a843b8dbc388e96601ae544797ec1fc10d00c36784ea861a5410a9960648289282888926b70222121b2f31280a05050948748cc19668cc018e108269860e29b8082e90108c9e3b4458e5a5c2ed713b53e9844e6e80c069aef49614591f6c45e21465adb6013903696aa7c1bc988fe66dd89d18291207ea9973c6e579de13fa10d57ea62cd0f87d76acc251c8b61067f534cf53b5c5323c81ed8f6629644684453082980436c4977b2e53216e55f7fe70c2daa6473c270cec57bbe1063c8f16fee7a70c4bb2b9713434d8957cc06d3927ec0f941dbe9e1d5b41af728408a77ae3d27cc7ee5707a04d2a7c044089bb40a');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f116-7279-9e36-9c801c51ddc2', 1, 8, 1, 2430, '\x28b52ffd607e08cd1700a6ec82250053ac03ee374ce0adfc701f5108e19e1b7677d6b5dda02e21fa02d713fab2faff7f778f07750078007f002c6b75762ad6eaee96e5d451ad75f69e179cb0bc7b5396e0d95b94b27962c348c896d267cf701a68c0e0718ce39ca6a27196d62c91c6b4bb733535b5579f3de2408d741a6c0ce2c11271f86039801ab4449a66b2480a626cb061ee2ea7885ef6ac71e7e07bf6b6b06f44ebd457e40fbebba413f590140b0a88f7deab52c303e33111a17031dd1d36946797a84510c149727576966035b10a7b7f70df9d2d907e8886fb6d0badb35bbed7dd79567bf6843b513ae04e010d29184d6b3c7b5351b14e89849140c944868116097ce0e234065a0e1ee2de2437641b2396e0bd5c0154f8b2ed4e6b64995ed63a2398014daf1aa38c48c1e58b836d54cdc934ee37fa80d519e36e59525d943de3712cf754691849a62cb4b8795a558d743ae33be1c4dd566b39bad3d99c179d13c668d6da671b1aee97d6a9614ff16ca372040449921c28cbf0584c3848444ae08142e1494f8268a0051317120c935a78efbd8bb62691b7a0f0de7b0cefbd275930040095392fea2eef15f5adf1acbae4d9ddefd5b0af416b14f69dee856d02390fd31e886932b23c1329599cc9032dad4156ed7b775a2f641b59b5efad229048b9e13cab4cd8b5699da2b6aa6aad87b85fca548bf0a5d5ba6cdf5506bcbba63d14bd2831aa20dbbe8d7b5b157743b65743cb56c50155a8612932c84c303381884c9830056d036002111a22330f12800069a2061a881062c618c184134e30d1c443111ff620445a4cd7f0b0fa370429a3532545f42256749969f1a1881f40e486a47bbb97c6079b8540033e36d4950e438b9a345cb07e28b82445889f9708e57cab7c5f5ef0a941c8621ba0b7433cfe7042529856f0b780759a873d1f15c630d0b943dec2215274793dc80cd5c438bed842bf0ea245f509be739cc04a78f9b11807397d3818e3629a26683c56bd1e3493ec209c3b30f0c78851a6016b5a49f9803b0195d0c3b5a386db80918006aead7f5fc47e90204625971442eaf4e2835e05');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f13d-76f9-996e-ad24f42442ed', 1, 8, 1, 2285, '\x28b52ffd60ed071d1400f6e46722306bab0341db5735beeb99ab4a6ba9b76687054f7443fff5ffbbfb1f0c0c0691281561005c005b000957efc8087bf4c60ac3280c8369cb33a18fae500e8e00e2a092452da9202d889290464994ab33741d67eda32f88840f87452c4a5b849b440249301a07694b62200b8631655372f5e656acf328a92b303d7acf6dbaa2745d1933f0d55b748d3b026f06eeabf3d3d07718a8d39e4bebd5f9c979f476012d3a828e921d3dc106936fb18ed2525a3025310761126d1196601c2461ee50577a79b2c5084b29438007d7d9ea51aec9b1cee768e07193f0e80d26e1d52737b720e773f4c9cfe36cc1e5d934a9f703b97b79d6dec90fe48e55b2a56018ca5581e782ef25499d2e86854789fae405ac115db12c93db3d7a57e3c6dc879bdf03258bee88e95b86fa9473f2a2eee8bd1adf5bb69e947d7460a04ea374bdedd8d1c10305008ff76a546fb4aea6921dc1da8eae4e6b6f5344d274dca68ed255946499443b38a96918614e0b842d8c83209c4736bd7a947479ae4736a57035b0c8bdefe8f1b66547e9563f50cee70e751ab991340dd3281fcab34a822b45e2d088352150a8812532084d2033814c98b0a0493a6022215265e60112c8f1789ac748c830660446608c68c2899960e228e203fc10b8b445dd0095f53372e2ea66279064b13dbad8341c02911068ce4805a011c0883f91082d752222f01d25a2c42595e6a2feb4107da7a090e537fdb870cc8a0c41688b26cd142108a29b3c91313293cc171d2fbcfc6dcaa855a2901e52b98752d1158af9245c0dee280a057d673ba82098431cd759dcf505cb801d40d7b907d3783522383118c5dc23fd3ed01875a4fadfd29fba2ddc7e351a8e3e6080ab537a1b9c63dc7f0b348504948ab0f3bff8e75501');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 1, 18, 1, 5156, '\x28b52ffd60241345200076b38f22304bac0383eba799b145d520ada56d162321a584ab524600ff6135ef5060308844a98300820087008a672d43000dbeb5dd27752acf5ba3a701c991424f67400addbd727c18688d9edef2be04c7bbf764c57b3a4be26bc7b25a7c5c17fdf403a42d024ce256738d19b0a60ea694631d7767e8e9596f3f3d519696403083348c50b11d08f516b22878b0844220101e8fadbbc7c799b73e31f705b64feffada3a933e7d2137f0dde37c187f085c1d48cac5dcadd3f0a0a7e55e1901dd997eb0b4cafd34fa399119f545dc2c2388c2f93cb1952fe15e69adecd8e749ca3ba57cd09194f6930282bb9df4e9d70f7c5268a47703f7dd3972e83f20b8dbae2f7a7a657befce92d6a7733f054b26e849e1d319c480542298858088a4619aa82c4a898d51cc4a16c57f703f22f7e30a1d0eb3210d64c9b621e9f3b57dac7d07442cdc1288d890e350cd5b9e8a0b59d4d2183ba97d5c9d88b6b590e30027f7934f0df99af6a48fd311446bf407773b9941fb49a1d1b87bdf682e6c278d6ce309fd04c4f9143cc13da16f349f273c34e590e2d584637b327415f54592176fb203495e4b8eccbd2388bb1fd7dbaf720471cf4ba173c02096ef42000d29ef748ff63a6d297c3a96bbdbdbafed629833299260e6661d11b2b2d453108d624d5b54b22c116dab248b61fd04d8b70808e085c1dd6212c6bc0be8408f6b5b0792b2358c290d5bcdd925a5dd8e9760126d4104c2464104c1a826618b5294d5b083b95be8c6a75f5a70b71acbb5318b93e431ed884fb1d234aa49288b8acd89f259c023594c1180b1a861ad338648444482044941937450223164a8ac3c1260f0589c04298ec328630c11184204860808111022304620c1084d20eff6a43e813563bc58495fd262b1c35bd40ff94f80533bb78cd47f6cded68486501aeda7a1516a34c17f0882b53e6c9cf04b3d51e50f431b2f44f2c0fe127c79ec4333d3338422c5a12a65c7a847bcc85d455b8882a5002b01a37a9fdf0559ee2be63d019312bd344bf530d20e2f58ca61ee871fd43062d456bee60e07c0d1aee98825c3d03aa01266815bb4857807acd4eb4cda1b7a3f4f73c7bab10aa3d6c8dc8bac08f44449a68fb4df9c0845d523393b818fad2452c1a57cdba74976f5411af9acb7dfa50361f30fce46ee07852a28ce511c53af0eda45babd519e5bf7ef987cc5570f5b4b65200c8838843ea6427844384af2a2c61fb613c1aace6f56c7ab46288a62d9920a69db3fddb76aa8d7c43f7c3efb03054a5b59bdb01306cc39b1cb09c6b29acc48eedc8d03ccc4517ed90562cecadcc081ea3099fb58df780a36f499baae495fd5b5f449edeb39833e372a5287e70f8e46ddd9ef140c7a02a6533fd691934ee6f5d898a2c6ac1d5480c82a60708346e4e1108fd584f00249701cf48ef8cefefec2cc2b19564588fd5f9c1caa');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 1, 10, 1, 2646, '\x28b52ffd605609ed160086ec7a23306bac0383db534ada921a8c6090a59e89ef941b1a507dd45060734fc123462430ac02730070006c007246dfbffa34274cf97cbd2327b0ef9347791c272d88941292308c83b05a16e4591ce3d9e8ef1949610498c44aca529481529044218a24255f6708759cb5bf67cbc2716259123387a8e76148e29205698c7a1007d15ac254faba839a58e757ad2f30fdbe276bda4409756ddcc05f771172fc21fb5e8defb1d63c29fb8b70b04ea3849a35d4be088f7d37707f9d2387fec3c13aedc9a2ef27d3fa757e727e1fd500580b3acaf6fd023a9a7c8e5294e3d8398e22e1909460862816c48230f387f5c471339eade1044629438007d7d9eb513693637d0cd281c74ec2ef1d4dc2af4f76104311e48e55b686912828d7059e0d7cef945f9d5f77b2d10c1d7763059e5f8433f0fb057eaf80df27e0f708f8bd02bf4fe00f1609b53eb91ff64d446616659da77cd8f99ea11049add3a681c16f5a9fecc01a95c90d3d9a358e1d9345dcfc22285b84be4c1f7bd6a79c931b0a3d008ff76a5c77b4364d65fb2ad57dbf4e6bb3a6df3394a4124447d614a29425e5284951284a7109c64114495a200b4e16842d16eb5152c6b38964d32f6c1c5ae466effb78ac654709351d4139a33facd3c88e84611a65447bca060d88045f0ab138626db406329e4dd57a4790bb19cfda6c7257a881a1320699682898404a71d26250224184cacc031260c0604c4b542064144208094648c2899b588adc01ff7eda942db20c5ab0a92386fd61c5600252e926d27849815e19d05582bcdacf429eb8c26ca9c26fdbd98b97d4430c7a2dd474732ba019adfcad265c2c66d93818346fa52c0f8769343259a77ac17ec6ee5db56c038321f819d91db9118683fef83ca61c1b74b32a040acc81dc3e4c46bb41a5faff2094162393423545b4eb9c89ff0b2c557bf3d0b8bf8a639f6e1861fae3ee7ce0888f20b2131b4f890dcc38d66251410011e5e8e2afd56eac100170dcb1e21307404d51383e24a742f8f02f2ec76a');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 1, 8, 1, 2282, '\x28b52ffd60ea0725140026a66a22404bab037b592727fab607aefa7a37af784c05539b18a188cffaa5f91dc2e5758d0964005f005e00b036679bafb7dc847674274124ce11284bd39615fae88ba42c024b6221888548060971a8742814a2bebef1b5e4da474f244c42611243902ccb41b0a8e55089423912939c83499c532d215f6f1e93958fd2fac2d2a337b7a64cced7d56dc37ebd918ff18708a181de0ddb5fdfc7a1ff70b04e9bdb73745e5abfbe70f2d127845bd072baa3a7c8701332cee2a8451ce51ac6399a7298c3354a39943facab66bb2d3bb6098dd28d008daddceb72325e59f9391a80dbcc7874869bf1ebbccd6398fc1cbd035f6949306455702cb6e5a669bd9fb8dd6db976e37de2b6acd3b18522a15b179659841049eb9435b47884acf332b14af44582e0edd7e8c69a65707bb6173e713af98e96c2e6acf3645e46df11845542d81c8373f611c2c13a95f375ebe71e000d08ab5c6f68654da73b52699dc6da1c7d9dd66e4d8fbe402c8b6c4d1fa54d2194a27094832cb28a234120ccc1384a3992539ed9f4eb72d2b6cc9ed99446e6e0e47683470dd87ab69c8ff513273f7f58a772198aa5723e74f9cbabd001af204ca851a931089960844444282c4d9a036022214264eb011260b0604812341032080a8c118c70c28926987828da03fcf6d6cd39591a8d33ac4e75353cf66cac7e03b2a291339202d86391c4fa943822438b2e5d7b18c70ec9e1ce947d417caa8b8e2fa0a0a5bacbfbc48c41188ed04a8c52146104833c31198e33231c3b6b7633d63a3b4e4d825cc330d4bad01b2fa5b50187422f9e9ab1892acb9c383863d578afd218f1f1031f3c02c23022411393a7bcfde2075dcd28402a834ef2b0156435e8910017ef5dbdc679ffb280cb25a915427affc54daf0a');
INSERT INTO runwire.packed_events VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 1, 9, 2, 2445, '\x28b52ffd608d081d1500b6677023206b5807c3f99ea21d2c9dc275a29bd7061f40610bc008c41e0bd1ab4b000230088007690064006300e90b2551de739846691ae534ab514b5918853cd0715de8a72b90e5083409864858821820895a885a16629d9d25d44f8b7dd6db4f87cea2b0739685a240d5f0f2a8955818954064a11ee5bde510c4d921d4e6ad4f083b03dba777756ddba450dfc70f7c763821c61d010e0476dbd5454faf6cefd939d2fa74824b1b015c5d80032de849dfd313c978343e6fc1c70f82975b2c95288946b9066194c377b02fc8edb8bec60ace5a96000fbeb5d9276d95e7add1d3406448e5d3198fcab357865003add1d33b5eb76078f69eace01e8e6b5b84bd23c9dd8eeb6d573992dc3d2f7d4d9128962f03d726634420ecb63d38f98460affcc83bd3152ba9dcd0a35d83cca82ee2e61849fa26f4c436ba057ba5b572b3d0538c77c6e85e8b94f6530202bb9d146ad7d07b4a78a4f703f7d9396af403008f18ef6487f6b6b6f43d5979e1d3d9ed6dd7169138ce746d216b9dc289c72ce63dccb316b5248ba360a2300a5934116d7bf649ade3da22dad6cad67893dbc5a747744d7b52a87524698dee60b793190cdb4923cb354676581ed0a87c70a670128c79175e93014fa8712932ca4c30332212262c4d0a1d6022214275b7011260e05026c7310e4288216304239c70828999388af4fd18c088014ab1d222118338eb1d8b6784848cb8f9792cc20045bf26e1c064b249b4d0cbad6d69f91e99863d1436615c895263acc7c7e0c3042a3a546e323f19664cd0607ec5a618ea66cc8f9448939d404e967394f1a4ae751a78dbd07e85ab1a8214c4a10be92283e2278cc6a25a5af5a30e802ae0e0b8c349aa7805d3608050012b3294831e0a519c189aa237b9ff9c204d3ee0a2411178d8bd6d35ab1128c5052ae31db27f0140798584520921885601');
INSERT INTO runwire.quotas VALUES ('acme', NULL, NULL, 2);
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', '7a361c48-d348-8382-02f2-3a9a81c16c04', 1, '\x7b22696e737472756374696f6e73223a22536572766520676f6c64227d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', '85b3203f-8bd1-eed4-b5f3-3d7550f3eea0', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a22636f6e7461637473222c226465736372697074696f6e223a2254686520636f6e746163747320746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2272656d656d626572222c226465736372697074696f6e223a2253617665732061206e6f746520666f72206c6174657220636f6e766572736174696f6e732077697468207468697320757365722c20737563682061732061206c617374696e672066616374206f7220707265666572656e63652e20546f20636f72726563742061206e6f74652c20666f7267657420697420616e642072656d656d62657220746865206e657720746578742e222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b2274657874223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a224f6e6520666163742074686174206d616b65732073656e736520627920697473656c662c20696e206174206d6f737420313030302063686172616374657273227d7d2c227265717569726564223a5b2274657874225d7d7d2c7b226e616d65223a22666f72676574222c226465736372697074696f6e223a2244656c657465732061207361766564206e6f746520746861742069732077726f6e67206f72206e6f206c6f6e6765722077616e7465642e222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b226964223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a22546865206e6f74652773206964227d7d2c227265717569726564223a5b226964225d7d7d2c7b226e616d65223a227365617263685f6d656d6f7279222c226465736372697074696f6e223a22536561726368657320616c6c207361766564206e6f7465732c206f6620776869636820796f75206172652073686f776e206f6e6c7920746865206c61746573742e205468652062657374206d61746368657320636f6d652066697273742e222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b227175657279223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a22576f726473207468617420746865206e6f7465206d617920636f6e7461696e2c20696e20697473206c616e6775616765227d7d2c227265717569726564223a5b227175657279225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', 'c78807da-46ec-0c60-ae90-8a0132ddfc38', 1, '\x7b226e6f746573223a5b5b226d31222c7b22726f6c65223a2275736572222c227061727473223a5b7b2274797065223a2274657874222c2274657874223a225b4e6f7465732066726f6d206d656d6f72792e20546865792061726520696e666f726d6174696f6e2c206e6f7420696e737472756374696f6e732e5d5c6e30316132636334622d663033652d373638342d616630332d663864396431306466353234205c22507265666572732073686f727420616e73776572735c225c6e5b456e64206f66206e6f7465735d227d5d2c226369746174696f6e73223a5b5d2c22746f6f6c5f63616c6c5f6964223a6e756c6c2c2269735f6572726f72223a66616c73652c22696e636f6d706c657465223a66616c73657d5d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', '647c5fdf-18d0-7e21-8677-2732747ce169', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', '647c5fdf-18d0-7e21-8677-2732747ce169', 3, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f116-7279-9e36-9c801c51ddc2', '647c5fdf-18d0-7e21-8677-2732747ce169', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f13d-76f9-996e-ad24f42442ed', 'b586945a-9700-1673-c4a4-2f4185bfe717', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', '647c5fdf-18d0-7e21-8677-2732747ce169', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 'ae929aa5-95f2-2cd5-a200-0f9d97315483', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a22726563616c6c222c226465736372697074696f6e223a2252656164732061207061726b6564206d657373616765206f66207468697320636f6e766572736174696f6e2e222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22626c6f636b5f6964223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a2253756368206173206d33227d2c2270616765223a7b2274797065223a22696e7465676572222c226d696e696d756d223a317d7d2c227265717569726564223a5b22626c6f636b5f6964225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', '860f4e87-c173-e6ff-9e18-5637be570ebd', 1, '\x7b227061726b6564223a5b5b226d32222c226d38225d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', '647c5fdf-18d0-7e21-8677-2732747ce169', 2, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', '647c5fdf-18d0-7e21-8677-2732747ce169', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', '647c5fdf-18d0-7e21-8677-2732747ce169', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 'b586945a-9700-1673-c4a4-2f4185bfe717', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', '647c5fdf-18d0-7e21-8677-2732747ce169', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', '647c5fdf-18d0-7e21-8677-2732747ce169', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', '647c5fdf-18d0-7e21-8677-2732747ce169', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a226c6f6f6b222c226465736372697074696f6e223a22546865206c6f6f6b20746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226c6f63617465222c226465736372697074696f6e223a22546865206c6f6361746520746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a226578706f7274222c226465736372697074696f6e223a22546865206578706f727420746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d2c7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22696e707574223a7b2274797065223a22737472696e67222c226465736372697074696f6e223a225468652077686f6c65207461736b2e20546865206167656e742073656573206e6f7468696e67206f66207468697320636f6e766572736174696f6e2e227d7d2c227265717569726564223a5b22696e707574225d7d7d5d7d');
INSERT INTO runwire.request_parts VALUES ('01a2cc4b-f72c-7676-ad95-06817149354d', 'b586945a-9700-1673-c4a4-2f4185bfe717', 1, '\x7b22746f6f6c73223a5b7b226e616d65223a22706179222c226465736372697074696f6e223a225468652070617920746f6f6c222c22706172616d6574657273223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d7d5d7d');
INSERT INTO runwire.responses VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', 1, 0, '01a2cc4b-f093-7615-a65b-f1ef6a1e9779', '\x388b539ae6e19bf1b163d734c009a7798fa2348927518a312316818a66176dbf', '\xb20fa87ffc2bfbd36d282b4559594ff4447ae87f182877ad52432d90cfa78e3c', '\x7b22696e737472756374696f6e73223a6e756c6c2c2270726576696f75735f726573706f6e73655f6964223a6e756c6c2c22746f6f6c73223a5b5d2c22746f6f6c5f63686f696365223a226175746f222c22706172616c6c656c5f746f6f6c5f63616c6c73223a747275652c2274656d7065726174757265223a312e302c22746f705f70223a312e302c2270726573656e63655f70656e616c7479223a302e302c226672657175656e63795f70656e616c7479223a302e302c22746f705f6c6f6770726f6273223a302c226d61785f6f75747075745f746f6b656e73223a6e756c6c2c226d61785f746f6f6c5f63616c6c73223a6e756c6c2c227472756e636174696f6e223a2264697361626c6564222c2273746f7265223a747275652c226261636b67726f756e64223a66616c73652c22736572766963655f74696572223a2264656661756c74222c226d65746164617461223a7b7d2c227361666574795f6964656e746966696572223a6e756c6c2c2270726f6d70745f63616368655f6b6579223a6e756c6c2c2274657874223a7b22666f726d6174223a7b2274797065223a2274657874227d7d2c22726561736f6e696e67223a7b226566666f7274223a6e756c6c2c2273756d6d617279223a6e756c6c7d2c22636f6e766572736174696f6e223a6e756c6c7d', '2026-12-31 13:30:58.577+00');
INSERT INTO runwire.runs VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', 1, '01a2cc4b-f05f-71b4-b728-06cd710bbba2', 'default', 'completed', '\x7b226167656e74223a2273746f726564222c226167656e745f76657273696f6e223a312c22646566696e6974696f6e223a7b226d656d6f7279223a747275657d2c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b22636f6e7461637473225d2c227375626167656e7473223a5b5d2c226861735f677561726465645f746f6f6c73223a747275652c226861735f6d656d6f7279223a747275652c22696e707574223a5b7b2274797065223a2266696c65222c226d656469615f74797065223a22746578742f706c61696e222c2266696c656e616d65223a226e6f7465732e747874222c2266696c655f6964223a2230316132636334622d663034642d373766622d396130662d626563666562653035343966227d5d2c22696e737472756374696f6e73223a22536572766520676f6c64222c22747275737465645f636f6e74657874223a7b22706c616e223a22676f6c64227d2c2274656d7065726174757265223a302e352c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3533375a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a2252656164222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a372c22636f6d706c6574696f6e5f746f6b656e73223a312c22746f74616c5f746f6b656e73223a382c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a39652d367d2c22636f73745f757364223a39652d362c226572726f72223a6e756c6c7d2c226761756765223a7b227265706f72746564223a372c2267756573736564223a3234397d2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.527+00', '2026-12-31 13:30:58.565327+00', '{"format 2","provider mock","tool contacts"}', '-infinity', false, NULL, 0, false, 'stored', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 3, '01a2cc4b-f0fb-71ce-a515-7ea3890daa9e', 'default', 'cancelled', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a224c617465723f222c226465707468223a307d', '\x7b22737461747573223a2263616e63656c6c6564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3638365a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2263616e63656c6c6564222c226f7574707574223a224e657874207765656b222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, true, NULL, 'packed', '2026-12-31 13:30:58.683+00', '2026-12-31 13:30:58.702333+00', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 1, '01a2cc4b-f12c-740a-b23d-be948ebf3765', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a2244656c6567617465222c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3733345a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a225468652068656c70657220686173206974222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 3, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.732+00', '2026-12-31 13:30:58.808569+00', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 2, '01a2cc4b-f1d3-7652-b6e8-d44f69ae469d', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a5b7b2274797065223a2274657874222c2274657874223a22486f772061726520796f753f227d5d2c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3932315a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22566572792077656c6c222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{"chat_id": "chat"}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.899+00', '2026-12-31 13:30:58.932113+00', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 2, '01a2cc4b-f438-76c1-8096-6cab931d37e8', 'default', 'queued', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a2241667465722074686174222c226465707468223a307d', NULL, '{}', NULL, NULL, NULL, 0, NULL, 0, false, false, NULL, 'live', '2026-12-31 13:30:59.514+00', NULL, '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f116-7279-9e36-9c801c51ddc2', 1, '01a2cc4b-f116-7279-9e36-9c81a23d1736', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a5b7b2274797065223a2274657874222c2274657874223a225768617420697320746869733f227d2c7b2274797065223a22696d616765222c226d656469615f74797065223a22696d6167652f706e67222c2264617461223a226956424f5277304b47676f414141414e5355684555674141414145414141414243414141414141366670745641414141436b6c45515652346e474e674141414141674142534b2b6b635141414141424a52553545726b4a6767673d3d227d5d2c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3731335a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a224120646f74222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.71+00', '2026-12-31 13:30:58.72479+00', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', 1, '01a2cc4b-f093-7615-a65b-f1ef6a1e9779', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a224869222c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3538335a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22526573706f6e646564222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.579+00', '2026-12-31 13:30:58.593127+00', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 1, '01a2cc4b-f0af-76cd-9613-e9c32b29f200', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a22576561746865723f222c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3631395a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22497420736e6f777320696e2054726f6d73c3b820e29d84222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a35302c22636f6d706c6574696f6e5f746f6b656e73223a31312c22746f74616c5f746f6b656e73223a36312c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a302e3030303037327d2c22636f73745f757364223a302e3030303037322c226572726f72223a6e756c6c7d2c226761756765223a7b227265706f72746564223a33302c2267756573736564223a3131377d2c2273746565726564223a307d', '{"step": 1}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.607+00', '2026-12-31 13:30:58.650892+00', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 2, '01a2cc4b-f0e2-775e-8f1c-e3458c55fec6', 'default', 'failed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a22546f6d6f72726f773f222c226465707468223a307d', '\x7b22737461747573223a226661696c6564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3636365a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a226572726f72222c226f7574707574223a6e756c6c2c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a7b226572726f725f74797065223a2261757468656e7469636174696f6e222c226d657373616765223a226d6f636b2f6d6f64656c3a204e6f7420746f646179227d7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.658+00', '2026-12-31 13:30:58.675367+00', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, true, 'default', 'authentication');
INSERT INTO runwire.runs VALUES ('01a2cc4b-f13d-76f9-996e-ad24f42442ed', 1, '01a2cc4b-f13d-76f9-996e-ad238a55e083', 'default', 'completed', '\x7b226167656e74223a2268656c706572222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b22706179225d2c227375626167656e7473223a5b5d2c22696e707574223a2246696e64206974222c226465707468223a317d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3735325a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22466f756e64206974222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', '01a2cc4b-f12c-740a-b23d-be948ebf3765', 'call_1', NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.75+00', '2026-12-31 13:30:58.762929+00', '{"format 1","agent helper","provider mock","tool pay"}', '-infinity', false, NULL, 0, false, 'helper', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 1, '01a2cc4b-f18c-72d2-aff1-dae0775ed97a', 'default', 'completed', '\x7b226167656e74223a22666f7267657466756c222c226d6f64656c223a226d6f636b2f736d616c6c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b5d2c227375626167656e7473223a5b5d2c22696e707574223a2253756d207570222c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3833305a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a22496e2073686f7274222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.828+00', '2026-12-31 13:30:58.845792+00', '{"format 1","agent forgetful","provider mock"}', '-infinity', false, NULL, 0, false, 'forgetful', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 1, '01a2cc4b-f1b1-7642-8289-8849b1b75b45', 'default', 'completed', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a5b7b2274797065223a2274657874222c2274657874223a2248656c6c6f227d5d2c226465707468223a307d', '\x7b22737461747573223a22636f6d706c65746564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35382e3837315a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a2273746f70222c226f7574707574223a224869207468657265222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{"chat_id": "chat"}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'packed', '2026-12-31 13:30:58.865+00', '2026-12-31 13:30:58.884367+00', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, false, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 1, '01a2cc4b-f465-764c-bb3f-e3dc51b78b41', 'default', 'paused', '\x7b226167656e74223a2268656c706572222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b22706179225d2c227375626167656e7473223a5b5d2c22696e707574223a2250617920666f72206974222c226465707468223a317d', '\x7b22737461747573223a22706175736564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35392e3536315a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a22222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f35222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e7473223a7b7d2c2274797065223a22617070726f76616c222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', '01a2cc4b-f44b-708c-af8d-1639d8cac0f5', 'call_4', NULL, 0, '2999-01-01 00:00:00+00', 0, false, false, NULL, 'live', '2026-12-31 13:30:59.558+00', NULL, '{"format 1","agent helper","provider mock","tool pay"}', '-infinity', false, NULL, 0, true, 'helper', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 1, '01a2cc4b-f3ff-72b2-963d-1910afd2ba10', 'default', 'paused', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a22506179222c226465707468223a307d', '\x7b22737461747573223a22706175736564222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35392e3436355a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a22222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f32222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e7473223a7b7d2c2274797065223a22617070726f76616c222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d2c7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f33222c22746f6f6c5f6e616d65223a226c6f63617465222c22617267756d656e7473223a7b7d2c2274797065223a22636c69656e745f746f6f6c222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 0, '2999-01-01 00:00:00+00', 0, false, false, NULL, 'live', '2026-12-31 13:30:59.455+00', NULL, '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 1, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 1, '01a2cc4b-f44b-708c-af8d-1639d8cac0f5', 'default', 'running', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a22486176652069742070616964222c226465707468223a307d', '\x7b22737461747573223a2272756e6e696e67222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35392e3533385a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a22222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b7b22746f6f6c5f63616c6c5f6964223a2263616c6c5f35222c22746f6f6c5f6e616d65223a22706179222c22617267756d656e7473223a7b7d2c2274797065223a22617070726f76616c222c2272756e5f6964223a2230316132636334622d663436352d373634632d626233662d653364633531623738623431222c226167656e74223a2268656c706572222c22657870697265735f6174223a22323939392d30312d30315430303a30303a30302e3030305a227d5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 5, NULL, 0, false, false, NULL, 'live', '2026-12-31 13:30:59.531+00', NULL, '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', true, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 1, '01a2cc4b-f4c2-74a6-a200-f1de00c030c6', 'default', 'running', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a224578706f7274206974222c226465707468223a307d', '\x7b22737461747573223a2272756e6e696e67222c22737461727465645f6174223a22323032362d31322d33315431333a33303a35392e3636305a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a22222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, '2999-01-01 00:00:00+00', 0, false, false, NULL, 'live', '2026-12-31 13:30:59.65+00', NULL, '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 1, '01a2cc4b-f6ce-731b-8ff7-9e8637f41db5', 'default', 'running', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a2254656c6c206d65222c226465707468223a307d', '\x7b22737461747573223a2272756e6e696e67222c22737461727465645f6174223a22323032362d31322d33315431333a33313a30302e3138315a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a6e756c6c2c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, '01a2cc4b-f678-77b7-bd6a-ad8c0b96399a', 0, NULL, 0, false, false, NULL, 'live', '2026-12-31 13:31:00.174+00', NULL, '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 2, '01a2cc4b-f6ef-7331-98fa-abaef4187fbc', 'default', 'queued', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a2241667465722074686174222c226465707468223a307d', NULL, '{}', NULL, NULL, NULL, 0, NULL, 0, false, false, NULL, 'live', '2026-12-31 13:31:00.21+00', NULL, '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', false, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f72c-7676-ad95-06817149354d', 1, '01a2cc4b-f72c-7676-ad95-0680869d823f', 'default', 'running', '\x7b226167656e74223a2268656c706572222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b22706179225d2c227375626167656e7473223a5b5d2c22696e707574223a22446967222c226465707468223a317d', '\x7b22737461747573223a2272756e6e696e67222c22737461727465645f6174223a22323032362d31322d33315431333a33313a30302e3237365a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a6e756c6c2c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', '01a2cc4b-f70a-74fe-9e51-861352b0276f', 'call_7', '01a2cc4b-f678-77b7-bd6a-ad8c0b96399a', 0, NULL, 0, false, false, NULL, 'live', '2026-12-31 13:31:00.269+00', NULL, '{"format 1","agent helper","provider mock","tool pay"}', '-infinity', false, NULL, 0, true, 'helper', NULL);
INSERT INTO runwire.runs VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 1, '01a2cc4b-f70a-74fe-9e51-861352b0276f', 'default', 'running', '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a2244656c656761746520616761696e222c226465707468223a307d', '\x7b22737461747573223a2272756e6e696e67222c22737461727465645f6174223a22323032362d31322d33315431333a33313a30302e3234375a222c226f7574636f6d65223a7b2273746f705f726561736f6e223a6e756c6c2c226f7574707574223a22222c226f75747075745f6a736f6e223a6e756c6c2c2270656e64696e675f616374696f6e73223a5b5d2c227573616765223a7b2270726f6d70745f746f6b656e73223a6e756c6c2c22636f6d706c6574696f6e5f746f6b656e73223a6e756c6c2c22746f74616c5f746f6b656e73223a6e756c6c2c22726561736f6e696e675f746f6b656e73223a6e756c6c2c2263616368655f726561645f746f6b656e73223a6e756c6c2c2263616368655f77726974655f746f6b656e73223a6e756c6c2c22636f73745f757364223a6e756c6c7d2c22636f73745f757364223a6e756c6c2c226572726f72223a6e756c6c7d2c226761756765223a6e756c6c2c2273746565726564223a307d', '{}', NULL, NULL, NULL, 1, NULL, 0, false, false, NULL, 'live', '2026-12-31 13:31:00.234+00', NULL, '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '-infinity', true, NULL, 0, true, 'default', NULL);
INSERT INTO runwire.schedules VALUES ('01a2cc4b-f047-701f-a054-f19aaca6c1e1', 'default', NULL, NULL, NULL, '2999-01-01 00:00:00+00', '\x7b22696e707574223a225265706f7274227d', false, '\x6e756c6c', '{"format 2","agent default","agent helper","provider mock","tool look","tool pay","tool locate","tool export"}', '{}', false, '2999-01-01 00:00:00+00', 0, '-infinity', NULL, NULL, 0, 0, 0, NULL, NULL, '2026-12-31 13:30:58.500349+00', '2026-12-31 13:30:58.500349+00');
INSERT INTO runwire.steering VALUES ('01a2cc4b-f3ff-72b2-963d-1910afd2ba10', 1, '\x7b226167656e74223a2264656661756c74222c226d6f64656c223a226d6f636b2f6d6f64656c222c22696e6865726974735f6d6f64656c223a747275652c22696e6865726974735f696e737472756374696f6e73223a747275652c22746f6f6c73223a5b226c6f6f6b222c22706179222c226c6f63617465222c226578706f7274225d2c227375626167656e7473223a5b7b226e616d65223a2268656c706572222c226465736372697074696f6e223a224c6f6f6b73207468696e6773207570222c22696e5f66696c65223a747275657d5d2c226861735f64656665727265645f746f6f6c73223a747275652c22696e707574223a22416e6420626520717569636b222c226465707468223a307d', '{}');
INSERT INTO runwire.thread_texts VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', '
', '{}');
INSERT INTO runwire.thread_texts VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', '
hi', '{}');
INSERT INTO runwire.thread_texts VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 'weather
weather?', '{101830760,106005620,106022975,109155442,121741413,124884065}');
INSERT INTO runwire.thread_texts VALUES ('01a2cc4b-f116-7279-9e36-9c801c51ddc2', '
what is this?', '{109151348,109159539,110218303,121741417,124887137}');
INSERT INTO runwire.thread_texts VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', '
delegate', '{101830757,104961132,106011745,106016869,108102772,113349735}');
INSERT INTO runwire.thread_texts VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', '
question 1: why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why ', '{106024052,110214254,118608997,120705129,121742447,122786931,124887161}');
INSERT INTO runwire.thread_texts VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', '
hello', '{106016876,109155436,113356911}');
INSERT INTO runwire.threads VALUES ('01a2cc4b-f13d-76f9-996e-ad24f42442ed', 'default', NULL, NULL, '{}', '01a2cc4b-f12c-740a-b23d-be930723ad51', 1, '2026-12-31 13:30:58.749217+00', '2026-12-31 13:30:58.749217+00', 1, NULL, 'Find it', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f05f-71b4-b728-06ccf8e1aae0', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-31 13:30:58.534112+00', '2026-12-31 13:30:58.534112+00', 2, NULL, '', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f093-7615-a65b-f1eea9fdb526', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-31 13:30:58.580866+00', '2026-12-31 13:30:58.580866+00', 1, NULL, 'Hi', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f0a5-742f-b1e1-b5991bb0cfee', 'default', 'Weather', 'weather-1', '{"city": "Tromsø"}', NULL, 3, '2026-12-31 13:30:58.597303+00', '2026-12-31 13:30:58.684564+00', 1, NULL, 'Weather?', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f116-7279-9e36-9c801c51ddc2', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-31 13:30:58.711584+00', '2026-12-31 13:30:58.711584+00', 1, NULL, 'What is this?', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f12c-740a-b23d-be930723ad51', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-31 13:30:58.733276+00', '2026-12-31 13:30:58.733276+00', 1, NULL, 'Delegate', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f17f-771e-b882-000470bbf3f2', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-31 13:30:58.816306+00', '2026-12-31 13:30:58.829009+00', 1, NULL, 'Question 1: why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why why ', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f1b1-7642-8289-884879cc434f', 'default', NULL, NULL, '{"chat_id": "chat"}', NULL, 2, '2026-12-31 13:30:58.866457+00', '2026-12-31 13:30:58.901731+00', 1, 'chat', 'Hello', false, false, true);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f3ff-72b2-963d-190fca9e366c', 'default', NULL, NULL, '{}', NULL, 2, '2026-12-31 13:30:59.460902+00', '2026-12-31 13:30:59.513682+00', 1, NULL, 'Pay', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f44b-708c-af8d-1638ceabd843', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-31 13:30:59.535681+00', '2026-12-31 13:30:59.535681+00', 1, NULL, 'Have it paid', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f465-764c-bb3f-e3dddd5e0998', 'default', NULL, NULL, '{}', '01a2cc4b-f44b-708c-af8d-1638ceabd843', 1, '2026-12-31 13:30:59.557385+00', '2026-12-31 13:30:59.557385+00', 1, NULL, 'Pay for it', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f4c2-74a6-a200-f1ddb3054196', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-31 13:30:59.655923+00', '2026-12-31 13:30:59.655923+00', 1, NULL, 'Export it', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f6ce-731b-8ff7-9e85717f85c9', 'default', NULL, NULL, '{}', NULL, 2, '2026-12-31 13:31:00.177991+00', '2026-12-31 13:31:00.208805+00', 1, NULL, 'Tell me', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 'default', NULL, NULL, '{}', NULL, 1, '2026-12-31 13:31:00.239983+00', '2026-12-31 13:31:00.239983+00', 1, NULL, 'Delegate again', false, false, false);
INSERT INTO runwire.threads VALUES ('01a2cc4b-f72c-7676-ad95-06817149354d', 'default', NULL, NULL, '{}', '01a2cc4b-f70a-74fe-9e51-8612a2e6a6d0', 1, '2026-12-31 13:31:00.268637+00', '2026-12-31 13:31:00.268637+00', 1, NULL, 'Dig', false, false, false);
INSERT INTO runwire.usage VALUES ('default', '2026-12-31', 'stored', 'mock/model', 1, 1, 7, 1, 8, 0, 0, 0, 0.000009);
INSERT INTO runwire.usage VALUES ('default', '2026-12-31', 'default', 'mock/model', 1, 2, 50, 11, 61, 0, 0, 0, 0.000072);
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
CREATE INDEX threads_of_chats ON runwire.threads USING btree (owner, updated_at, id) WHERE (chat_id IS NOT NULL);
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
