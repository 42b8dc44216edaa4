-- What a claimant reads of the thread before its first model call, as rows of three kinds.
CREATE OR REPLACE FUNCTION runwire.initial_context(thread uuid, run_turn integer)
RETURNS TABLE (kind text, block integer, call_id text, body bytea, created_at timestamptz) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    -- The messages that are not parked.
    RETURN QUERY
    SELECT 'message', m.position, m.tool_call_id, m.body, m.created_at
    FROM runwire.messages m WHERE thread_id = thread AND NOT parked ORDER BY position;

    -- The parked results of their calls. A message's results come right after it, so they open a parked stretch.
    RETURN QUERY
    SELECT 'result', r.position, r.tool_call_id, NULL::bytea, NULL::timestamptz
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

    -- The summaries of this run and the few before it, latest first.
    RETURN QUERY
    SELECT 'summary', NULL::integer, NULL, summary, NULL::timestamptz
    FROM runwire.runs_with_status WHERE thread_id = thread AND turn BETWEEN run_turn - 3 AND run_turn AND summary IS NOT NULL
    ORDER BY turn DESC;
END $$;
