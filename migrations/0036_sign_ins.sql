CREATE TABLE runwire.sign_ins (
    hash bytea PRIMARY KEY,
    stage text NOT NULL CHECK (stage IN ('begun', 'granted')),
    owner text NOT NULL,
    credential text NOT NULL,
    sealed bytea NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX sign_ins_by_owner ON runwire.sign_ins (owner, credential);
CREATE INDEX sign_ins_by_expiry ON runwire.sign_ins (expires_at);
COMMENT ON TABLE runwire.sign_ins IS 'Sign-ins that are under way, by the hash of their state or, after consent, of their confirmation.';
COMMENT ON COLUMN runwire.sign_ins.sealed IS 'The PKCE verifier and the client, or the tokens, encrypted as credentials are.';
