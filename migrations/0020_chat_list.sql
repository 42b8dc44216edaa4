-- So that a list of chats does not read past its owner's other threads.
CREATE INDEX threads_of_chats ON runwire.threads (owner, updated_at, id) WHERE chat_id IS NOT NULL;
