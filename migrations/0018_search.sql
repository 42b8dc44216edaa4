-- What runs are filtered by, and threads searched by. It lies in values that may be compressed, so the server
-- copies it out, for the rows of any release: in housekeeping, and before a list that depends on it.

-- Null until it is copied, and empty for a run that has none.
ALTER TABLE runwire.runs ADD agent text, ADD error_type text;
CREATE INDEX runs_by_agent ON runwire.runs (agent, id) WHERE agent IS NOT NULL;
CREATE INDEX runs_by_error_type ON runwire.runs (error_type, id) WHERE error_type IS NOT NULL;
CREATE INDEX runs_to_index ON runwire.runs (owner) WHERE agent IS NULL OR status = 'failed' AND error_type IS NULL;

-- A table of its own, since each run changes its thread's row, and would write all of these index entries again.
-- pg_trgm would take an extension, which the owner of a schema may not be allowed to create.
CREATE TABLE runwire.thread_texts (
    thread_id uuid PRIMARY KEY REFERENCES runwire.threads ON DELETE CASCADE,
    -- The title and the preview, in lower case.
    text      text NOT NULL,
    trigrams  integer[] NOT NULL
);
CREATE INDEX thread_texts_by_trigram ON runwire.thread_texts USING gin (trigrams);

ALTER TABLE runwire.threads ADD is_indexed boolean NOT NULL DEFAULT false;
CREATE INDEX threads_to_index ON runwire.threads (owner) WHERE NOT is_indexed AND parent_thread_id IS NULL AND NOT is_temporary;

CREATE FUNCTION runwire.index_again() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.is_indexed := false;
    RETURN NEW;
END $$;
-- Without a preview, any turn may bring the first message.
CREATE TRIGGER index_again BEFORE UPDATE OF title, preview, last_turn ON runwire.threads FOR EACH ROW
    WHEN (OLD.is_indexed AND (NEW.title IS DISTINCT FROM OLD.title OR NEW.preview IS DISTINCT FROM OLD.preview OR NEW.preview IS NULL))
    EXECUTE FUNCTION runwire.index_again();
