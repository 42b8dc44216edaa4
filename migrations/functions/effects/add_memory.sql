CREATE OR REPLACE FUNCTION runwire.add_memory(arguments jsonb, content bytea) RETURNS void LANGUAGE sql
AS $$
    INSERT INTO runwire.memories (id, owner, person, text, words, run_id, created_at, updated_at)
    SELECT id, owner, person, content, runwire.search_vector(words), run_id, created_at, created_at
    FROM jsonb_to_record(arguments) note (id uuid, owner text, person text, words text, run_id uuid, created_at timestamptz)
$$;
