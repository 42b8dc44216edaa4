-- What each owner has stored is its total, and the changes that have yet to be added to that. Writers only insert
-- changes, so that they never wait for each other.
CREATE TABLE runwire.storage_totals (owner text PRIMARY KEY, bytes bigint NOT NULL);
CREATE TABLE runwire.storage_changes (owner text NOT NULL, bytes bigint NOT NULL);
CREATE INDEX storage_changes_by_owner ON runwire.storage_changes (owner);

ALTER TABLE runwire.quotas ADD stored_bytes bigint;

-- An upload counts from its first piece on.
ALTER TABLE runwire.files ADD received bigint NOT NULL DEFAULT 0;
UPDATE runwire.files SET received = size WHERE size IS NOT NULL;

-- These rows are removed after the one that they belong to, and must still be told whose they were.
ALTER TABLE runwire.steering ADD owner text;
UPDATE runwire.steering SET owner = (SELECT owner FROM runwire.runs WHERE id = run_id);
ALTER TABLE runwire.deleted_threads ADD owner text;

CREATE OR REPLACE FUNCTION runwire.note_deleted_thread() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO runwire.deleted_threads (id, owner) VALUES (OLD.id, OLD.owner) ON CONFLICT DO NOTHING;
    RETURN OLD;
END $$;

DROP TRIGGER note_deleted ON runwire.threads;
CREATE TRIGGER note_deleted BEFORE DELETE ON runwire.threads FOR EACH ROW EXECUTE FUNCTION runwire.note_deleted_thread();

-- The length of a value's JSON, which a zstd frame states in its header (RFC 8878, section 3.1.1.1).
CREATE FUNCTION runwire.size_of(stored bytea) RETURNS bigint LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    head bytea := substring(stored FOR 10);
    width integer;
    start integer;
    size bigint := 0;
BEGIN
    IF stored IS NULL OR length(head) < 10 OR substring(head FOR 4) <> '\x28b52ffd' THEN
        RETURN coalesce(octet_length(stored), 0);
    END IF;
    width := least(1 << (get_byte(head, 4) >> 6), 4);
    start := CASE WHEN get_byte(head, 4) & 32 = 0 THEN 6 ELSE 5 END;
    FOR place IN REVERSE start + width - 1 .. start LOOP
        size := size * 256 + get_byte(head, place);
    END LOOP;
    RETURN size + CASE WHEN width = 2 THEN 256 ELSE 0 END;
END $$;

CREATE FUNCTION runwire.size_of(metadata jsonb) RETURNS bigint LANGUAGE sql IMMUTABLE RETURN octet_length(metadata::text);

-- Gives each table the triggers that count it, and counts what it holds now. A row's constant stands for its other
-- columns and its index entries. Events repeat what messages hold, and so count only as they are compressed.
DO $outer$
DECLARE
    of_thread constant text := 'coalesce((SELECT owner FROM runwire.threads WHERE id = thread_id),
                                         (SELECT owner FROM runwire.deleted_threads WHERE id = thread_id))';
    counted record;
BEGIN
    FOR counted IN SELECT * FROM (VALUES
        ('threads', 'owner', '1024 + runwire.size_of(metadata) + coalesce(octet_length(title), 0)', 'metadata, title'),
        ('runs', 'owner', '1024 + runwire.size_of(metadata) + runwire.size_of(spec)', 'metadata, spec'),
        ('messages', of_thread, '128 + runwire.size_of(body)', NULL),
        ('packed_events', of_thread, 'octet_length(lines)', NULL),
        ('chat_prompts', of_thread, '128 + runwire.size_of(form) + (SELECT coalesce(sum(runwire.size_of(a)), 0) FROM unnest(answers) a)', 'answers'),
        ('responses', of_thread, '128 + runwire.size_of(settings)', 'settings'),
        ('steering', 'owner', 'runwire.size_of(metadata) + runwire.size_of(spec)', NULL),
        ('schedules', 'owner', '1024 + runwire.size_of(metadata) + runwire.size_of(run)', 'metadata, run'),
        ('files', 'owner', '1024 + received', 'received')
    ) t (name, owner, size, changing) LOOP
        EXECUTE format($sql$
            CREATE FUNCTION runwire.count_%1$s() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
            BEGIN
                IF TG_OP = 'UPDATE' THEN
                    INSERT INTO runwire.storage_changes
                    SELECT %2$s, sum(sign * (%3$s)) FROM (SELECT 1 AS sign, NEW.* UNION ALL SELECT -1, OLD.*) changed
                    GROUP BY 1 HAVING sum(sign * (%3$s)) <> 0;
                ELSE
                    INSERT INTO runwire.storage_changes
                    SELECT * FROM (
                        SELECT %2$s AS owner, sum(%3$s) * CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END FROM changed GROUP BY 1
                    ) sums WHERE owner IS NOT NULL;
                END IF;
                RETURN NULL;
            END $$;

            CREATE TRIGGER count_added AFTER INSERT ON runwire.%1$s REFERENCING NEW TABLE AS changed
                FOR EACH STATEMENT EXECUTE FUNCTION runwire.count_%1$s();
            CREATE TRIGGER count_removed AFTER DELETE ON runwire.%1$s REFERENCING OLD TABLE AS changed
                FOR EACH STATEMENT EXECUTE FUNCTION runwire.count_%1$s();

            INSERT INTO runwire.storage_changes
            SELECT * FROM (SELECT %2$s AS owner, sum(%3$s) FROM runwire.%1$s GROUP BY 1) sums WHERE owner IS NOT NULL;
        $sql$, counted.name, counted.owner, counted.size);

        IF counted.changing IS NOT NULL THEN
            EXECUTE format('CREATE TRIGGER count_changed AFTER UPDATE OF %2$s ON runwire.%1$s
                            FOR EACH ROW EXECUTE FUNCTION runwire.count_%1$s()', counted.name, counted.changing);
        END IF;
    END LOOP;
END $outer$;

-- Adds up to `most` changes to the totals, and returns how many.
CREATE FUNCTION runwire.total_storage(most bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    added bigint;
    emptied text[];
BEGIN
    WITH taken AS (
        DELETE FROM runwire.storage_changes
        WHERE ctid = ANY (ARRAY(SELECT ctid FROM runwire.storage_changes LIMIT most FOR UPDATE SKIP LOCKED)) RETURNING *
    ), totals AS (
        INSERT INTO runwire.storage_totals AS t SELECT owner, sum(bytes) FROM taken GROUP BY 1 ORDER BY 1
        ON CONFLICT (owner) DO UPDATE SET bytes = t.bytes + excluded.bytes RETURNING *
    )
    SELECT (SELECT count(*) FROM taken), ARRAY(SELECT owner FROM totals WHERE bytes = 0) INTO added, emptied;
    DELETE FROM runwire.storage_totals WHERE owner = ANY (emptied);
    RETURN added;
END $$;

-- An owner's limit: its own, else the file's, else 1 GiB for an end user. With a limit, also what it has stored.
CREATE FUNCTION runwire.storage_status(whose text, INOUT stored_bytes bigint, OUT stored_bytes_now bigint) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off
AS $$
BEGIN
    stored_bytes := coalesce(
        (SELECT q.stored_bytes FROM runwire.quotas q WHERE owner = whose),
        stored_bytes,
        CASE WHEN runwire.is_end_user(whose) THEN 1 << 30 END
    );
    IF stored_bytes IS NOT NULL THEN
        stored_bytes_now := coalesce((SELECT bytes FROM runwire.storage_totals WHERE owner = whose), 0)
            + (SELECT coalesce(sum(bytes), 0) FROM runwire.storage_changes WHERE owner = whose);
    END IF;
END $$;

-- The owner's limit, if it has no room for `more` bytes and a copy of the first `length` messages of `source`.
-- The lock keeps the answer true until the commit.
CREATE FUNCTION runwire.storage_exceeded_by(whose text, default_limit bigint, more bigint, source uuid, length integer)
RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    IF (runwire.storage_status(whose, default_limit)).stored_bytes IS NULL THEN
        RETURN NULL;
    END IF;
    more := more + (SELECT coalesce(sum(128 + runwire.size_of(body)), 0) FROM runwire.messages WHERE thread_id = source AND position <= length);
    PERFORM pg_advisory_xact_lock(hashtextextended('runwire storage ' || whose, 0));
    RETURN (SELECT stored_bytes FROM runwire.storage_status(whose, default_limit) WHERE stored_bytes_now + more > stored_bytes);
END $$;
