CREATE TABLE runwire.tickets (
    thread_id  uuid NOT NULL REFERENCES runwire.threads ON DELETE CASCADE,
    -- SHA-256, so that reading this table opens no stream.
    hash       bytea NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (thread_id, hash)
);
CREATE INDEX tickets_by_expiry ON runwire.tickets (expires_at);
