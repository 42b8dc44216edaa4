-- Points a chat at a thread of `length` messages and at its next run, and adds the user's messages. The one with a
-- request digest is the one that the run answers. If another request was first, it raises a unique violation.
CREATE OR REPLACE FUNCTION runwire.advance_chat(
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
