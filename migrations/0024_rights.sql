-- Earlier versions are those of a deleted agent that had the same name, and cannot be started.
ALTER TABLE runwire.agents ADD first_version integer NOT NULL DEFAULT 1;
UPDATE runwire.agents SET first_version = version + 1 WHERE deleted;

ALTER TABLE runwire.threads
    -- An end user has chosen its external_id.
    ADD by_end_user boolean NOT NULL DEFAULT false,
    -- Whom its runs are for, among the people that its owner serves.
    ADD person text,
    -- The owner whose messages an admin's replay has copied into it. It is erased with that owner.
    ADD copied_from text;
CREATE INDEX threads_by_source ON runwire.threads (copied_from) WHERE copied_from IS NOT NULL;

-- Empty for a note that is about nobody in particular.
ALTER TABLE runwire.memories ADD person text NOT NULL DEFAULT '';
CREATE INDEX memories_by_person ON runwire.memories (owner, person, id);

ALTER TABLE runwire.tickets ADD provider_errors boolean NOT NULL DEFAULT false;

ALTER TABLE runwire.schedules
    -- The table of [auth.keys] whose rights its runs have, and when those were last checked against its run.
    ADD key_name text,
    ADD checked_at timestamptz,
    -- Why the server has paused it.
    ADD paused_reason text;
UPDATE runwire.schedules SET checked_at = updated_at;
ALTER TABLE runwire.schedules ALTER checked_at SET NOT NULL;

-- These are as before, but for `person` and `first_version`.
DROP FUNCTION runwire.run_basis, runwire.insert_run, runwire.opening, runwire.change_memories;

CREATE FUNCTION runwire.run_basis(
    thread uuid, agent text, wanted_version integer, key_owner text, idempotency_key text,
    OUT owner text, OUT last_turn integer, OUT format smallint, OUT person text, OUT is_idle boolean, OUT length integer,
    OUT name text, OUT version integer, OUT definition bytea, OUT created_at timestamptz, OUT key_is_used boolean
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
AS $$
BEGIN
    IF thread IS NOT NULL THEN
        SELECT t.owner, t.last_turn, t.format, t.person,
               NOT EXISTS (SELECT FROM runwire.runs WHERE thread_id = thread AND ended_at IS NULL),
               (SELECT coalesce(max(position), 0) FROM runwire.messages WHERE thread_id = thread)
        INTO owner, last_turn, format, person, is_idle, length FROM runwire.threads t WHERE id = thread;
    END IF;
    IF agent IS NOT NULL THEN
        SELECT v.name, v.version, v.definition, v.created_at INTO name, version, definition, created_at
        FROM runwire.agent_versions v
        WHERE v.name = agent
          AND v.version = (
            SELECT coalesce(wanted_version, a.version) FROM runwire.agents a
            WHERE a.name = agent AND NOT deleted AND coalesce(wanted_version, a.version) >= first_version
          );
    END IF;
    IF idempotency_key IS NOT NULL THEN
        key_is_used := EXISTS (SELECT FROM runwire.idempotency_keys k WHERE k.owner = key_owner AND key = idempotency_key);
    END IF;
END $$;

CREATE FUNCTION runwire.insert_run(
    thread uuid, new_turn integer, run uuid, whose text, first_status text, run_spec bytea, run_state bytea,
    run_metadata jsonb, run_needs text[], run_agent text, schedule uuid, node uuid, at timestamptz,
    parent_thread uuid, parent_run uuid, parent_call text,
    is_new_thread boolean, chat text, first_words text, for_title boolean, temporary boolean,
    for_whom text,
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
        INSERT INTO runwire.threads (id, owner, parent_thread_id, last_turn, preview, gives_title, is_temporary, person,
                                     chat_id, metadata)
        VALUES (thread, whose, parent_thread, new_turn, first_words, for_title, temporary, for_whom, chat,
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
        SET preview = CASE WHEN is_first THEN first_words ELSE preview END,
            person = coalesce(for_whom, person)
        FROM (SELECT first_words IS NOT NULL AND NOT EXISTS (SELECT FROM runwire.messages WHERE thread_id = thread)) m (is_first)
        WHERE id = thread AND (is_first OR coalesce(for_whom, person) IS DISTINCT FROM person);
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

CREATE FUNCTION runwire.initial_context(
    thread uuid, run_turn integer, whose text, for_whom text,
    note_bytes bigint, bytes_per_note bigint, note_step bigint, notes_until timestamptz
) RETURNS TABLE (
    kind text, block integer, call_id text, text bytea, created_at timestamptz,
    id uuid, owner text, run_id uuid, updated_at timestamptz, person text
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    -- The messages that are not parked.
    RETURN QUERY
    SELECT 'message', m.position, m.tool_call_id, m.body, m.created_at, NULL::uuid, NULL, NULL::uuid, NULL::timestamptz, NULL
    FROM runwire.messages m WHERE thread_id = thread AND NOT parked ORDER BY position;

    -- The parked results of their calls. A message's results come right after it, so they open a parked stretch.
    RETURN QUERY
    SELECT 'result', r.position, r.tool_call_id, NULL::bytea, NULL::timestamptz, NULL::uuid, NULL, NULL::uuid, NULL::timestamptz, NULL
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
    SELECT 'state', NULL::integer, NULL, state, NULL::timestamptz, NULL::uuid, NULL, NULL::uuid, NULL::timestamptz, NULL
    FROM runwire.runs WHERE thread_id = thread AND turn BETWEEN run_turn - 3 AND run_turn AND state IS NOT NULL
    ORDER BY turn DESC;

    -- The owner's latest notes. They start a whole number of steps after its first, so that most new ones move nothing.
    IF note_bytes IS NOT NULL THEN
        RETURN QUERY
        SELECT 'note', NULL::integer, NULL, n.text, n.created_at, n.id, n.owner, n.run_id, n.updated_at, for_whom
        FROM (
            SELECT m.id, m.owner, m.text, m.run_id, m.created_at, m.updated_at,
                   sum(size) OVER (ORDER BY m.id) - size AS start, sum(size) OVER () AS total
            FROM runwire.memories m, LATERAL (SELECT octet_length(m.text) + bytes_per_note AS size) sized
            WHERE m.owner = whose AND m.person = for_whom AND m.created_at <= coalesce(notes_until, 'infinity')
        ) n
        WHERE start >= ceil((total - note_bytes) / note_step) * note_step ORDER BY n.id;
    END IF;
END $$;

CREATE FUNCTION runwire.change_memories(
    held integer[], runs integer[], ids uuid[], texts bytea[], word_lists text[], owners text[], run_ids uuid[],
    times timestamptz[], people text[]
) RETURNS integer[] LANGUAGE plpgsql AS $$
BEGIN
    FOR n IN 1 .. cardinality(runs) LOOP
        CONTINUE WHEN runs[n] <> ALL (held);
        IF texts[n] IS NULL THEN
            DELETE FROM runwire.memories WHERE id = ids[n] AND owner = owners[n];
        ELSE
            INSERT INTO runwire.memories
            VALUES (ids[n], owners[n], texts[n], runwire.search_vector(word_lists[n]), run_ids[n], times[n], times[n], people[n]);
        END IF;
    END LOOP;
    RETURN held;
END $$;
