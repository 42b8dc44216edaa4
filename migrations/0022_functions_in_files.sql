-- Release 0.2.0 cannot run on this and the following migrations.
UPDATE runwire.compatibility SET oldest_migration = 22;

-- From here on, functions, views and triggers are kept in `functions/`, and the server installs them after the
-- migrations. This table says which text of each file is installed, and which release installed it.
CREATE TABLE runwire.installed_files (name text PRIMARY KEY, digest bytea NOT NULL, release integer[] NOT NULL);

DROP VIEW runwire.events, runwire.ready_needs, runwire.ready_runs;
DO $$
DECLARE
    signature regprocedure;
BEGIN
    FOR signature IN
        SELECT oid FROM pg_proc WHERE pronamespace = 'runwire'::regnamespace AND proname IN (
            'add_usage', 'advance_chat', 'append', 'append_events', 'append_tokens', 'change_memories', 'claim',
            'claim_unserved', 'expire_requests', 'guard_claim', 'has_room', 'index_again', 'insert_run', 'is_served',
            'keep_chat_id', 'memory_query', 'memory_vector', 'missing', 'note_chat_version', 'note_deleted_thread', 'opening',
            'pack', 'place_in_queue', 'quota_status', 'raised', 'read_logs', 'run_basis', 'tell_ancestors', 'wake_next_run',
            'wake_parents'
        )
    LOOP
        EXECUTE format('DROP FUNCTION %s CASCADE', signature);
    END LOOP;
END $$;

-- Runs and messages no longer have format numbers.
ALTER TABLE runwire.threads DROP format;
UPDATE runwire.runs SET needs = needs[2:] WHERE ended_at IS NULL AND needs[1] LIKE 'format %';
UPDATE runwire.schedules SET needs = needs[2:] WHERE needs[1] LIKE 'format %';
UPDATE runwire.nodes SET offers = '{}' WHERE offers IS NULL;
ALTER TABLE runwire.nodes ALTER offers SET NOT NULL;
