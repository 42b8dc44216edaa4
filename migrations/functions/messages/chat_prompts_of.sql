-- Like runwire.messages_of, for what a chat keeps beside each of its user's messages.
CREATE OR REPLACE FUNCTION runwire.chat_prompts_of(thread uuid, first_wanted integer DEFAULT 1)
RETURNS SETOF runwire.chat_prompts LANGUAGE sql STABLE AS $$
    SELECT p.* FROM runwire.stretches_of(thread, first_wanted) s
    JOIN runwire.chat_prompts p ON p.thread_id = s.holder AND p.position BETWEEN s.first AND s.last
$$;
