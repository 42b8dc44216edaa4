-- A response of the OpenAI protocols: the stretch of a run that follows after_seq, up to a pause or the end.
CREATE TABLE runwire.responses (
    thread_id      uuid NOT NULL,
    turn           integer NOT NULL,
    after_seq      bigint NOT NULL,
    run_id         uuid NOT NULL,
    -- Both cover the owner. One finds the response again when its request is repeated, the other finds its
    -- run when a client sends the history that the run answered.
    request_digest bytea NOT NULL,
    history_digest bytea,
    -- What the protocol shows of the request. Null if the response cannot be retrieved.
    settings       bytea,
    created_at     timestamptz NOT NULL,
    PRIMARY KEY (thread_id, turn, after_seq),
    FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs ON DELETE CASCADE
);
CREATE INDEX responses_by_request ON runwire.responses (request_digest, created_at);
CREATE INDEX responses_by_history ON runwire.responses (history_digest, created_at) WHERE history_digest IS NOT NULL;
