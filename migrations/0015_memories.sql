-- A note belongs to its owner, and outlasts the run that wrote it. An owner has few enough of them for a search to
-- read them all, so `words` has no index that the log's commits would have to keep up.
CREATE TABLE runwire.memories (
    id         uuid PRIMARY KEY,
    owner      text NOT NULL,
    -- A JSON string.
    text       bytea NOT NULL,
    words      tsvector NOT NULL,
    run_id     uuid,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL
);
CREATE INDEX memories_by_owner ON runwire.memories (owner, id);

-- `words` are ASCII and already split, so the database's locale and encoding have no say. Without positions, a
-- note ranks by how many of a query's words it has.
CREATE FUNCTION runwire.memory_vector(words text) RETURNS tsvector LANGUAGE sql IMMUTABLE
RETURN strip(to_tsvector('pg_catalog.english', words) || to_tsvector('pg_catalog.simple', words));

-- Matches any of the words. Stop words count only if there are no others. With `prefixes`, a long word also
-- matches those that begin with it, since stemming keeps "allergy" and "allergic" apart.
CREATE FUNCTION runwire.memory_query(words text, prefixes boolean) RETURNS tsquery LANGUAGE sql IMMUTABLE
RETURN (
    SELECT string_agg(lexeme || CASE WHEN prefixes AND length(lexeme) >= 5 THEN ':*' ELSE '' END, ' | ')::tsquery
    FROM unnest(coalesce(nullif(to_tsvector('pg_catalog.english', words), ''), to_tsvector('pg_catalog.simple', words)))
);

-- Takes what runwire.append returns, and passes it on, so that both are one statement. `runs` points at each
-- change's run by its index. A change without a text removes its note.
CREATE FUNCTION runwire.change_memories(
    held integer[], runs integer[], ids uuid[], texts bytea[], word_lists text[], owners text[], run_ids uuid[],
    times timestamptz[]
) RETURNS integer[] LANGUAGE plpgsql AS $$
BEGIN
    FOR n IN 1 .. cardinality(runs) LOOP
        CONTINUE WHEN runs[n] <> ALL (held);
        IF texts[n] IS NULL THEN
            DELETE FROM runwire.memories WHERE id = ids[n] AND owner = owners[n];
        ELSE
            INSERT INTO runwire.memories
            VALUES (ids[n], owners[n], texts[n], runwire.memory_vector(word_lists[n]), run_ids[n], times[n], times[n]);
        END IF;
    END LOOP;
    RETURN held;
END $$;
