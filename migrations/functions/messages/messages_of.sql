-- A thread's messages between two positions, in no order. Those that it shares belong to no run, and to turn 0.
-- Postgres merges this text into the query that calls it, unless an argument is a subquery.
CREATE OR REPLACE FUNCTION runwire.messages_of(thread uuid, first_wanted integer DEFAULT 1, last_wanted integer DEFAULT 2147483647)
RETURNS TABLE (
    thread_id uuid, "position" integer, id uuid, run_id uuid, turn integer, tool_call_id text, parked boolean, body bytea,
    created_at timestamptz
) LANGUAGE sql STABLE AS $$
    SELECT thread, m.position,
           CASE WHEN s.holder = thread THEN m.id ELSE runwire.shared_message_id(thread, m.position) END,
           CASE WHEN s.holder = thread THEN m.run_id END,
           CASE WHEN s.holder = thread THEN m.turn ELSE 0 END,
           m.tool_call_id, m.position <@ (SELECT runwire.parked_blocks_of(thread)), m.body, m.created_at
    FROM runwire.stretches_of(thread, first_wanted, last_wanted) s
    JOIN runwire.messages m ON m.thread_id = s.holder AND m.position BETWEEN s.first AND s.last
$$;
