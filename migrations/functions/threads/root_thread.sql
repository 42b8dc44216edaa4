-- The thread itself or, for a sub-agent's, the one at the top of its tree.
CREATE OR REPLACE FUNCTION runwire.root_thread(thread uuid, OUT id uuid, OUT held boolean, OUT copied_from text)
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    WHILE thread IS NOT NULL LOOP
        SELECT t.id, t.held, t.copied_from, t.parent_thread_id INTO id, held, copied_from, thread
        FROM runwire.threads t WHERE t.id = thread;
    END LOOP;
END $$;
