-- A delivery outlasts its run. `report` is then all that is left of that run, and holds none of its text.
ALTER TABLE runwire.webhook_deliveries DROP CONSTRAINT webhook_deliveries_thread_id_turn_fkey, ADD report jsonb;

-- A conversation stays when its last response is deleted.
ALTER TABLE runwire.threads ADD is_conversation boolean NOT NULL DEFAULT false;

-- Nothing says whether a response that is deleted already was a conversation's. A thread that is older than its first
-- run may be one.
UPDATE runwire.threads t SET is_conversation = true
WHERE id IN (SELECT thread_id FROM runwire.responses WHERE settings IS NULL)
  AND created_at < (SELECT created_at FROM runwire.runs WHERE thread_id = t.id AND turn = 1);
