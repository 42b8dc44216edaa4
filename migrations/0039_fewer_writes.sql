-- A flag in a thread's own row made indexing write that row, and all its index entries, a second time.
CREATE TABLE runwire.unindexed_threads (
    owner     text NOT NULL,
    thread_id uuid NOT NULL,
    PRIMARY KEY (owner, thread_id)
);
COMMENT ON TABLE runwire.unindexed_threads IS 'The threads whose row in thread_texts is missing or out of date.';

INSERT INTO runwire.unindexed_threads
SELECT owner, id FROM runwire.threads WHERE NOT is_indexed AND parent_thread_id IS NULL AND NOT is_temporary;

DROP FUNCTION IF EXISTS runwire.index_again CASCADE;
ALTER TABLE runwire.threads DROP is_indexed;

-- Short values are now compressed too, with a dictionary that earlier binaries lack.
UPDATE runwire.compatibility SET oldest_migration = 39;
