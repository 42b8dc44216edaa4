-- Agents that the API has made. A deleted one keeps its versions, so that no number is used twice.
CREATE TABLE runwire.agents (
    name    text COLLATE "C" PRIMARY KEY,
    version integer NOT NULL,
    deleted boolean NOT NULL DEFAULT false
);

CREATE TABLE runwire.agent_versions (
    name       text COLLATE "C" NOT NULL REFERENCES runwire.agents,
    version    integer NOT NULL,
    definition bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (name, version)
);
