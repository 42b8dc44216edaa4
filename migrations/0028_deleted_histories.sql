-- A client may still resend a history whose run has been deleted. Another person's run that answered the same words
-- would then be the only one left, and be taken for it. So the digest stays for a while.
CREATE TABLE runwire.deleted_histories (
    digest bytea PRIMARY KEY, owner text, deleted_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX deleted_histories_by_owner ON runwire.deleted_histories (owner);
CREATE INDEX deleted_histories_by_age ON runwire.deleted_histories (deleted_at);

CREATE FUNCTION runwire.note_deleted_history() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO runwire.deleted_histories (digest, owner)
    VALUES (OLD.history_digest, (SELECT owner FROM runwire.deleted_threads WHERE id = OLD.thread_id))
    ON CONFLICT DO NOTHING;
    RETURN OLD;
END $$;

CREATE TRIGGER note_deleted AFTER DELETE ON runwire.responses
FOR EACH ROW WHEN (OLD.history_digest IS NOT NULL) EXECUTE FUNCTION runwire.note_deleted_history();
