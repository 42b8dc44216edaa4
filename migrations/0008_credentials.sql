-- Each owner's tokens for other services. `sealed` is encrypted, and bound to the owner and the name.
CREATE TABLE runwire.credentials (
    owner         text NOT NULL,
    name          text NOT NULL,
    sealed        bytea NOT NULL,
    expires_at    timestamptz,
    updated_at    timestamptz NOT NULL DEFAULT now(),
    -- Changes with the tokens, so that a late refresh cannot overwrite newer ones.
    version       uuid NOT NULL DEFAULT gen_random_uuid(),
    refresh_at    timestamptz,
    -- The OAuth server has refused the refresh token.
    revoked       boolean NOT NULL DEFAULT false,
    -- The one refresh that is under way. Its node keeps moving claimed_until.
    claim         uuid,
    claimed_until timestamptz,
    PRIMARY KEY (owner, name)
);
