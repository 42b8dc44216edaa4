-- Writes out the tables of the schema `runwire` from the catalogue, which unlike pg_dump's output is the same on
-- every version of Postgres. Each row is one paragraph.
WITH tables AS (
    SELECT oid, relname, reloptions FROM pg_class
    WHERE relnamespace = 'runwire'::regnamespace AND relkind = 'r' AND relname <> '_sqlx_migrations'
), lines AS (
    SELECT attrelid AS table_oid, 1 AS section, lpad(attnum::text, 3, '0') AS place,
           concat(
               '    -- ' || col_description(attrelid, attnum) || E'\n',
               '    ', attname, ' ', format_type(atttypid, atttypmod),
               (SELECT ' COLLATE ' || quote_ident(collname) FROM pg_collation c WHERE c.oid = attcollation AND collname <> 'default'),
               CASE WHEN attnotnull THEN ' NOT NULL' END,
               CASE WHEN attidentity = 'a' THEN ' GENERATED ALWAYS AS IDENTITY' END,
               (SELECT format(CASE attgenerated WHEN 's' THEN ' GENERATED ALWAYS AS (%s) STORED' ELSE ' DEFAULT %s' END,
                              regexp_replace(pg_get_expr(adbin, adrelid), '\s+', ' ', 'g'))
                FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum)
           ) AS line
    FROM pg_attribute WHERE attnum > 0 AND NOT attisdropped
    UNION ALL
    SELECT conrelid, 1 + strpos('pufc', contype::text), conname::text,
           concat('    ', CASE WHEN contype = 'c' THEN 'CONSTRAINT ' || conname || ' ' END, pg_get_constraintdef(oid, true))
    FROM pg_constraint WHERE contype IN ('p', 'u', 'f', 'c')
), paragraphs AS (
    SELECT 1 AS section, typname AS name,
           format('CREATE TYPE runwire.%s AS ENUM (%s);', typname, string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder)) AS text
    FROM pg_type t JOIN pg_enum ON enumtypid = t.oid WHERE typnamespace = 'runwire'::regnamespace GROUP BY typname
    UNION ALL
    SELECT 2, relname, concat(
        '-- ' || obj_description(t.oid, 'pg_class') || E'\n',
        'CREATE TABLE runwire.', relname, E' (\n',
        (SELECT string_agg(line, E',\n' ORDER BY section, place COLLATE "C") FROM lines WHERE table_oid = t.oid),
        E'\n)', ' WITH (' || array_to_string(reloptions, ', ') || ')', ';',
        (SELECT string_agg(E'\n' || definition || ';', '' ORDER BY definition COLLATE "C")
         FROM pg_index, regexp_replace(replace(pg_get_indexdef(indexrelid, 0, true), ' USING btree', ''), '\s*\n\s*', ' ', 'g') definition
         WHERE indrelid = t.oid AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype <> 'f')),
        (SELECT string_agg(format(E'\n-- The trigger %s calls %s.', tgname, tgfoid::regproc), '' ORDER BY tgname)
         FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid WHERE tgrelid = t.oid AND pronamespace = 'runwire'::regnamespace)
    )
    FROM tables t
    UNION ALL
    SELECT 3, '', E'-- Views:\n' || string_agg('--   ' || relname, E'\n' ORDER BY relname)
    FROM pg_class WHERE relnamespace = 'runwire'::regnamespace AND relkind = 'v'
    UNION ALL
    SELECT 4, '', E'-- Functions:\n' || string_agg('--   ' || proname, E'\n' ORDER BY proname)
    FROM pg_proc WHERE pronamespace = 'runwire'::regnamespace
)
SELECT text FROM paragraphs ORDER BY section, name
