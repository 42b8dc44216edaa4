-- Chats on several devices, previews and titles. The triggers make it hold for nodes of the previous
-- release too, which know none of these columns.

ALTER TABLE runwire.threads
    -- The chat that this thread is, or was, a version of.
    ADD chat_id text,
    -- The start of the first message. Null if it was not noted, and must be read from the message.
    ADD preview text,
    -- This thread's run writes a title for its parent, which has yet to get it.
    ADD gives_title boolean NOT NULL DEFAULT false,
    ADD is_temporary boolean NOT NULL DEFAULT false;

ALTER TABLE runwire.chats
    -- Of the latest run. Null if it must be read from that run.
    ADD agent text,
    -- A device has loaded the chat in mid-answer. Until then it can resume, even if another has had the end.
    ADD replay_until timestamptz;

-- The first three are null in a row of the previous release.
ALTER TABLE runwire.chat_prompts
    -- Of the client's id alone, which an edit keeps.
    ADD id_digest bytea,
    -- How many of the message's parts the user wrote. The page's context follows them.
    ADD own_parts integer,
    -- What a client holds of the message beside its content, and what clients have answered to its run's pauses.
    ADD form bytea,
    ADD answers bytea[] NOT NULL DEFAULT '{}';
CREATE INDEX chat_prompts_by_id ON runwire.chat_prompts (thread_id, id_digest, position);

CREATE FUNCTION runwire.keep_chat_id() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.metadata := NEW.metadata || jsonb_build_object('chat_id', NEW.chat_id);
    RETURN NEW;
END $$;
CREATE TRIGGER keep_chat_id BEFORE UPDATE OF metadata, chat_id ON runwire.threads FOR EACH ROW
    WHEN (NEW.chat_id IS NOT NULL) EXECUTE FUNCTION runwire.keep_chat_id();

CREATE FUNCTION runwire.note_chat_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE runwire.threads SET chat_id = NEW.id WHERE id = NEW.thread_id AND chat_id IS NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER note_chat_version AFTER INSERT OR UPDATE OF thread_id ON runwire.chats FOR EACH ROW
    EXECUTE FUNCTION runwire.note_chat_version();

-- Only a chat's threads have prompts, so a thread that merely has `chat_id` in its metadata is left alone.
UPDATE runwire.threads t
SET chat_id = coalesce((SELECT id FROM runwire.chats WHERE thread_id = t.id), metadata ->> 'chat_id')
WHERE id IN (SELECT thread_id FROM runwire.chat_prompts);

CREATE INDEX threads_by_chat ON runwire.threads (owner, chat_id) WHERE chat_id IS NOT NULL;
CREATE INDEX threads_giving_titles ON runwire.threads (parent_thread_id) WHERE gives_title;
CREATE INDEX threads_temporary ON runwire.threads (created_at) WHERE is_temporary;
