-- Remembers a deleted thread, and whose it was, until its messages and events have been removed.
CREATE OR REPLACE FUNCTION runwire.note_deleted_thread() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO runwire.deleted_threads (id, owner) VALUES (OLD.id, OLD.owner) ON CONFLICT DO NOTHING;
    RETURN OLD;
END $$;

CREATE OR REPLACE TRIGGER note_deleted BEFORE DELETE ON runwire.threads FOR EACH ROW
    EXECUTE FUNCTION runwire.note_deleted_thread();
