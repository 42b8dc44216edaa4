-- Matches any of the words. Stop words count only if there are no others. With `prefixes`, a long word also
-- matches those that begin with it, since stemming keeps "allergy" and "allergic" apart.
CREATE OR REPLACE FUNCTION runwire.search_query(words text, prefixes boolean) RETURNS tsquery LANGUAGE sql IMMUTABLE
RETURN (
    SELECT string_agg(lexeme || CASE WHEN prefixes AND length(lexeme) >= 5 THEN ':*' ELSE '' END, ' | ')::tsquery
    FROM unnest(coalesce(nullif(to_tsvector('pg_catalog.english', words), ''), to_tsvector('pg_catalog.simple', words)))
);
