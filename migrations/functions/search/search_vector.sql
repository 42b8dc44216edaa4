-- `words` are ASCII and already split, so the database's locale and encoding have no say. Without positions, a
-- note ranks by how many of a query's words it has.
CREATE OR REPLACE FUNCTION runwire.search_vector(words text) RETURNS tsvector LANGUAGE sql IMMUTABLE
RETURN strip(to_tsvector('pg_catalog.english', words) || to_tsvector('pg_catalog.simple', words));
