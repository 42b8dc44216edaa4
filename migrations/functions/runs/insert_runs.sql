-- Stores runs, with their first events and, if those are new too, their threads. Each array has an element for each run,
-- unless it says otherwise.
--
-- A caller that holds no lock says what it has assumed. If any of that no longer holds, nothing is stored and the result
-- is false.
CREATE OR REPLACE FUNCTION runwire.insert_runs(
    thread_ids uuid[], turns integer[], run_ids uuid[], owners text[], statuses text[], specs bytea[], summaries bytea[],
    run_metadata jsonb[], run_needs jsonb[], agents text[], schedule_ids uuid[], node_ids uuid[], times timestamptz[],
    parent_thread_ids uuid[], parent_run_ids uuid[], parent_call_ids text[], are_trials boolean[],
    -- What the run does to its thread.
    make_threads boolean[], chat_ids text[], previews text[], give_titles boolean[], are_temporary boolean[], persons text[],
    event_counts bigint[], event_sizes integer[], event_lines bytea[],
    -- Each turn is still free, and its thread held or not.
    assumes_turns boolean, assumed_held boolean[],
    -- These owners have no quota of their own.
    assumed_without_quota text[],
    -- Only for a single run: its owner is below this limit of active_runs.
    assumes_room_under integer
) RETURNS boolean LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    -- These list runs by their index.
    on_new_threads constant integer[] := array_positions(make_threads, true);
    on_old_threads constant integer[] := array_positions(make_threads, false);
    unfinished constant integer[] := array_positions(statuses, 'queued') || array_positions(statuses, 'running');
    states runwire.queue_state[];
BEGIN
    IF assumed_without_quota <> '{}' THEN
        IF EXISTS (SELECT FROM runwire.quotas WHERE owner = ANY (assumed_without_quota)) THEN
            RETURN false;
        END IF;
    END IF;
    IF assumes_room_under IS NOT NULL THEN
        IF NOT runwire.has_room(owners[1], assumes_room_under) THEN
            RETURN false;
        END IF;
    END IF;

    IF on_old_threads <> '{}' THEN
        -- Runs that come together wait for no lock, or one owner's busy thread would hold up the others.
        IF cardinality(run_ids) > 1 THEN
            IF cardinality(on_old_threads) > (
                SELECT count(DISTINCT thread_ids[n]) FROM unnest(on_old_threads) n, LATERAL (
                    SELECT FROM runwire.threads WHERE id = thread_ids[n] AND last_turn = turns[n] - 1 AND held = assumed_held[n]
                    FOR NO KEY UPDATE SKIP LOCKED
                ) free
            ) THEN
                RETURN false;
            END IF;
        END IF;
        UPDATE runwire.threads SET
            last_turn = turns[n],
            updated_at = clock_timestamp(),
            preview = CASE WHEN previews[n] IS NOT NULL AND runwire.thread_length(id) = 0 THEN previews[n] ELSE preview END,
            person = coalesce(persons[n], person)
        FROM unnest(on_old_threads) n
        WHERE id = thread_ids[n] AND (NOT assumes_turns OR last_turn = turns[n] - 1 AND held = assumed_held[n]);
        IF NOT FOUND THEN
            RETURN false;
        END IF;
    END IF;

    IF on_new_threads <> '{}' THEN
        INSERT INTO runwire.threads (id, owner, parent_thread_id, last_turn, preview, gives_title, is_temporary, person,
                                     chat_id, is_trial, metadata)
        SELECT thread_ids[n], owners[n], parent_thread_ids[n], turns[n], previews[n], give_titles[n], are_temporary[n],
               persons[n], chat_ids[n], are_trials[n], jsonb_strip_nulls(jsonb_build_object('chat_id', chat_ids[n]))
        FROM unnest(on_new_threads) n;
    END IF;

    INSERT INTO runwire.runs (thread_id, turn, id, owner, spec, metadata, agent, parent_run_id, parent_call_id, schedule_id,
                              is_trial, created_at, final_status, final_summary, ended_at)
    SELECT thread_ids[n], turns[n], run_ids[n], owners[n], specs[n], run_metadata[n], coalesce(agents[n], ''),
           parent_run_ids[n], parent_call_ids[n], schedule_ids[n], are_trials[n], times[n],
           ended.status, ended.summary, ended.time
    FROM generate_subscripts(run_ids, 1) n
    LEFT JOIN LATERAL (SELECT statuses[n], summaries[n], times[n] WHERE n <> ALL (unfinished)) ended (status, summary, time) ON true;

    -- A run that is claimed at once, and has no parent, needs no statement in this loop.
    FOR i IN 1 .. cardinality(run_ids) LOOP
        IF event_counts[i] > 0 THEN
            INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
            VALUES (thread_ids[i], turns[i], 1, event_counts[i], event_sizes[i], event_lines[i]);
        END IF;

        -- Messages that are added without a model call are a run that has ended already.
        IF i <> ALL (unfinished) THEN
            INSERT INTO runwire.unpacked_logs (thread_id, turn) VALUES (thread_ids[i], turns[i]);
            CONTINUE;
        END IF;

        states[i] := CASE WHEN node_ids[i] IS NULL THEN 'ready' ELSE 'claimed' END;
        IF node_ids[i] IS NULL AND NOT make_threads[i] THEN
            -- The lock keeps the earlier runs from ending before runwire.unblock_next_run can see this one.
            PERFORM FROM runwire.queue WHERE thread_id = thread_ids[i] ORDER BY turn FOR SHARE;
            IF FOUND THEN
                states[i] := 'blocked';
            END IF;
        END IF;

        IF parent_run_ids[i] IS NOT NULL AND NOT give_titles[i] THEN
            INSERT INTO runwire.trees AS t VALUES (runwire.lock_tree(parent_run_ids[i]), 2)
            ON CONFLICT (root_id) DO UPDATE SET size = t.size + 1;
        END IF;
    END LOOP;

    INSERT INTO runwire.queue (thread_id, turn, run_id, owner, parent_run_id, needs, status, summary, state, node_id, has_place,
                               generation)
    SELECT thread_ids[n], turns[n], run_ids[n], owners[n], parent_run_ids[n], ARRAY(SELECT jsonb_array_elements_text(run_needs[n])),
           statuses[n], summaries[n], states[n], node_ids[n], node_ids[n] IS NOT NULL,
           CASE WHEN states[n] <> 'blocked' THEN runwire.join_generation() END
    FROM unnest(unfinished) n;
    RETURN true;
END $$;
