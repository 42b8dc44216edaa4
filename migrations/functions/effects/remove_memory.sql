CREATE OR REPLACE FUNCTION runwire.remove_memory(arguments jsonb, content bytea) RETURNS void LANGUAGE sql
AS $$
    DELETE FROM runwire.memories WHERE id = (arguments ->> 'id')::uuid AND owner = arguments ->> 'owner'
$$;
