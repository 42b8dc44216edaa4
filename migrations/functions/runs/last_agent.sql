-- The agent of a thread's latest run that had one. A fork without such a run has its original's.
CREATE OR REPLACE FUNCTION runwire.last_agent(thread uuid, through_turn integer) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT coalesce(
        (SELECT agent FROM runwire.runs WHERE thread_id = thread AND turn <= through_turn AND agent <> ''
         ORDER BY turn DESC LIMIT 1),
        (SELECT inherited_agent FROM runwire.threads WHERE id = thread)
    )
$$;
