-- A database may be many milliseconds away, so each step before a run's first token is one statement.

-- An owner's limits, each the file's default unless it has its own, and what it has used of them.
CREATE FUNCTION runwire.quota_status(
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

-- What a request for a run is checked against, in one snapshot. What is not asked for, or is not there, is null.
CREATE FUNCTION runwire.run_basis(
    thread uuid, agent text, wanted_version integer, key_owner text, idempotency_key text,
    OUT owner text, OUT last_turn integer, OUT format smallint, OUT is_idle boolean, OUT length integer,
    OUT name text, OUT version integer, OUT definition bytea, OUT created_at timestamptz, OUT key_is_used boolean
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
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

-- Stores a run, with its first events and, if that is new too, its thread. A caller that holds no lock says what it
-- has assumed: that the turn is still free, that the owner has no quota of its own, or that it has room under
-- active_runs. If that no longer holds, nothing is stored and the result is false.
CREATE FUNCTION runwire.insert_run(
    thread uuid, new_turn integer, run uuid, whose text, first_status text, run_spec bytea, run_state bytea,
    run_metadata jsonb, run_needs text[], run_agent text, schedule uuid, node uuid, at timestamptz,
    parent_thread uuid, parent_run uuid, parent_call text,
    is_new_thread boolean, chat text, message_format smallint, first_words text, for_title boolean, temporary boolean,
    event_count bigint, event_size integer, event_lines bytea,
    assumes_turn boolean, assumes_no_quota boolean, assumes_room_under integer
) RETURNS boolean LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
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

-- Points a chat at a thread of `length` messages and at its next run, and adds the user's messages. The one with a
-- request digest is the one that the run answers. If another request was first, it raises a unique violation.
CREATE FUNCTION runwire.advance_chat(
    whose text, chat text, run_agent text, from_thread uuid, from_run uuid, thread uuid, run uuid, length integer,
    positions integer[], digests bytea[], leads bytea[], requests bytea[], id_digests bytea[], part_counts integer[], forms bytea[]
) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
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

-- All that a claimant reads before its first model call, as rows of four kinds.
CREATE FUNCTION runwire.opening(
    thread uuid, run_turn integer, whose text, note_bytes bigint, bytes_per_note bigint, note_step bigint, notes_until timestamptz
) RETURNS TABLE (
    kind text, block integer, call_id text, text bytea, created_at timestamptz,
    id uuid, owner text, run_id uuid, updated_at timestamptz
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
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

-- runwire.append for events that announce nothing, as in most commits. It has a fifth of the arguments and no callers
-- to pass them through.
CREATE FUNCTION runwire.append_tokens(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[]
) RETURNS integer[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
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
