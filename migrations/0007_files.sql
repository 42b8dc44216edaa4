-- A file is stored once, in pieces. Messages, events and forks hold only its id.
CREATE TABLE runwire.files (
    id         uuid PRIMARY KEY,
    owner      text NOT NULL,
    filename   text NOT NULL,
    media_type text NOT NULL,
    -- Null until the upload is whole. One that never is goes at expires_at.
    size       bigint,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz
);
CREATE INDEX files_by_owner ON runwire.files (owner, id);
CREATE INDEX files_by_expiry ON runwire.files (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE runwire.file_pieces (
    file_id  uuid NOT NULL REFERENCES runwire.files ON DELETE CASCADE,
    position integer NOT NULL,
    bytes    bytea NOT NULL,
    PRIMARY KEY (file_id, position)
);
ALTER TABLE runwire.file_pieces ALTER bytes SET STORAGE EXTERNAL;
