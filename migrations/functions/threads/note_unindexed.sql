-- Keeps runwire.unindexed_threads. A search finds no sub-agent's thread, and no temporary one.
CREATE OR REPLACE FUNCTION runwire.note_unindexed() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        INSERT INTO runwire.unindexed_threads SELECT owner, id FROM added WHERE parent_thread_id IS NULL AND NOT is_temporary;
    ELSIF TG_OP = 'UPDATE' THEN
        INSERT INTO runwire.unindexed_threads VALUES (NEW.owner, NEW.id) ON CONFLICT DO NOTHING;
    ELSE
        DELETE FROM runwire.unindexed_threads WHERE owner = OLD.owner AND thread_id = OLD.id;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER index_added AFTER INSERT ON runwire.threads REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION runwire.note_unindexed();

-- Without a preview, any turn may bring the first message.
CREATE OR REPLACE TRIGGER index_changed AFTER UPDATE OF title, preview, last_turn ON runwire.threads FOR EACH ROW
    WHEN (NEW.parent_thread_id IS NULL AND NOT NEW.is_temporary
          AND (NEW.title IS DISTINCT FROM OLD.title OR NEW.preview IS DISTINCT FROM OLD.preview OR NEW.preview IS NULL))
    EXECUTE FUNCTION runwire.note_unindexed();

CREATE OR REPLACE TRIGGER index_removed AFTER DELETE ON runwire.threads FOR EACH ROW EXECUTE FUNCTION runwire.note_unindexed();
