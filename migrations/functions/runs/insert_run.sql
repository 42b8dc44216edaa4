-- Stores a run, with its first events and, if that is new too, its thread.
--
-- A caller that holds no lock says what it has assumed. If that no longer holds, nothing is stored and the result is false.
CREATE OR REPLACE FUNCTION runwire.insert_run(
    thread uuid, new_turn integer, run uuid, whose text, first_status text, run_spec bytea, run_summary bytea,
    run_metadata jsonb, run_needs text[], run_agent text, schedule uuid, node uuid, at timestamptz,
    parent_thread uuid, parent_run uuid, parent_call text, trial boolean,
    -- What the run does to its thread.
    is_new_thread boolean, chat text, first_words text, for_title boolean, temporary boolean, for_whom text,
    event_count bigint, event_size integer, event_lines bytea,
    -- The turn is still free, and the thread held or not; the owner has no quota of its own; the owner is below this
    -- limit of active_runs.
    assumes_turn boolean, assumes_held boolean, assumes_no_quota boolean, assumes_room_under integer
) RETURNS boolean LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
AS $$
DECLARE
    has_ended constant boolean := first_status <> 'queued';
    first_state runwire.queue_state := CASE WHEN node IS NULL THEN 'ready' ELSE 'claimed' END;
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
                                     chat_id, is_trial, metadata)
        VALUES (thread, whose, parent_thread, new_turn, first_words, for_title, temporary, for_whom, chat, trial,
                jsonb_strip_nulls(jsonb_build_object('chat_id', chat)));
    ELSE
        IF assumes_turn THEN
            UPDATE runwire.threads SET last_turn = new_turn, updated_at = clock_timestamp()
            WHERE id = thread AND last_turn = new_turn - 1 AND held = assumes_held;
            IF NOT FOUND THEN
                RETURN false;
            END IF;
        END IF;
        UPDATE runwire.threads
        SET preview = CASE WHEN is_first THEN first_words ELSE preview END,
            person = coalesce(for_whom, person)
        FROM (SELECT first_words IS NOT NULL AND runwire.thread_length(thread) = 0) m (is_first)
        WHERE id = thread AND (is_first OR coalesce(for_whom, person) IS DISTINCT FROM person);
    END IF;

    IF event_count > 0 THEN
        INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
        VALUES (thread, new_turn, 1, event_count, event_size, event_lines);
    END IF;

    INSERT INTO runwire.runs (thread_id, turn, id, owner, spec, metadata, agent, parent_run_id, parent_call_id, schedule_id,
                              is_trial, created_at, final_status, final_summary, ended_at)
    VALUES (thread, new_turn, run, whose, run_spec, run_metadata, coalesce(run_agent, ''), parent_run, parent_call, schedule,
            trial, at, CASE WHEN has_ended THEN first_status END, run_summary, CASE WHEN has_ended THEN at END);

    -- Messages that are added without a model call are a run that has ended already.
    IF has_ended THEN
        INSERT INTO runwire.unpacked_logs (thread_id, turn) VALUES (thread, new_turn);
        RETURN true;
    END IF;

    IF node IS NULL AND NOT is_new_thread THEN
        -- The lock keeps the earlier runs from ending before runwire.unblock_next_run can see this one.
        PERFORM FROM runwire.queue WHERE thread_id = thread ORDER BY turn FOR SHARE;
        IF FOUND THEN
            first_state := 'blocked';
        END IF;
    END IF;
    INSERT INTO runwire.queue (thread_id, turn, run_id, owner, parent_run_id, needs, state, node_id, has_place, generation)
    VALUES (thread, new_turn, run, whose, parent_run, run_needs, first_state, node, node IS NOT NULL,
            CASE WHEN first_state <> 'blocked' THEN runwire.join_generation() END);

    IF parent_run IS NOT NULL AND NOT for_title THEN
        INSERT INTO runwire.trees AS t VALUES (runwire.lock_tree(parent_run), 2) ON CONFLICT (root_id) DO UPDATE SET size = t.size + 1;
    END IF;
    RETURN true;
END $$;
