-- Each owner's tokens for other services. `sealed` is encrypted, and bound to the owner and the name.
CREATE TABLE runwire.credentials (
    owner      text NOT NULL,
    name       text NOT NULL,
    sealed     bytea NOT NULL,
    expires_at timestamptz,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (owner, name)
);
