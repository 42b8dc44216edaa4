-- A front end's own name for a conversation, and the thread that it currently stands for.
CREATE TABLE runwire.chats (
    owner     text NOT NULL,
    id        text NOT NULL,
    thread_id uuid NOT NULL UNIQUE REFERENCES runwire.threads ON DELETE CASCADE,
    -- The latest run. Each change names the one that it replaces, so of two racing requests one wins.
    run_id    uuid NOT NULL,
    -- The run's end has been sent to a client.
    delivered boolean NOT NULL DEFAULT false,
    PRIMARY KEY (owner, id)
);

-- Each user's message of a chat: where it is in the thread, and how to know it when it is sent again.
CREATE TABLE runwire.chat_prompts (
    thread_id      uuid NOT NULL REFERENCES runwire.threads ON DELETE CASCADE,
    position       integer NOT NULL,
    digest         bytea NOT NULL,
    lead_digest    bytea NOT NULL,
    -- Both null for a message that came as history, with its answer.
    run_id         uuid,
    request_digest bytea,
    PRIMARY KEY (thread_id, position)
);
