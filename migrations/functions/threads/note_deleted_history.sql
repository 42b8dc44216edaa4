-- Keeps the digest of the history that a deleted response answered.
CREATE OR REPLACE FUNCTION runwire.note_deleted_history() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO runwire.deleted_histories (digest, owner)
    VALUES (OLD.history_digest, (SELECT owner FROM runwire.deleted_threads WHERE id = OLD.thread_id))
    ON CONFLICT DO NOTHING;
    RETURN OLD;
END $$;

CREATE OR REPLACE TRIGGER note_deleted AFTER DELETE ON runwire.responses FOR EACH ROW
    WHEN (OLD.history_digest IS NOT NULL) EXECUTE FUNCTION runwire.note_deleted_history();
