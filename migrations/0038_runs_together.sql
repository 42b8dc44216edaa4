-- New runs are stored several at a time, and an append can close a run to steering.
DROP FUNCTION IF EXISTS runwire.insert_run;
DROP FUNCTION IF EXISTS runwire.append;
DROP FUNCTION IF EXISTS runwire.fork_thread;

UPDATE runwire.compatibility SET oldest_migration = 38;
