-- A file that an admin's replay or trial has made from another owner's thread is erased with that owner.
ALTER TABLE runwire.files ADD COLUMN copied_from text;
CREATE INDEX files_by_source ON runwire.files (copied_from) WHERE copied_from IS NOT NULL;

-- Tells each node to drop what it holds in memory for an erased owner or tenant.
ALTER TABLE runwire.access_changes ADD COLUMN is_erasure boolean NOT NULL DEFAULT false;

DROP FUNCTION IF EXISTS runwire.insert_run;
