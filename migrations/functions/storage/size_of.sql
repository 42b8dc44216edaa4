-- The length of a value's JSON, which a zstd frame states in its header (RFC 8878, section 3.1.1.1).
CREATE OR REPLACE FUNCTION runwire.size_of(stored bytea) RETURNS bigint LANGUAGE plpgsql IMMUTABLE AS $$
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

CREATE OR REPLACE FUNCTION runwire.size_of(metadata jsonb) RETURNS bigint LANGUAGE sql IMMUTABLE RETURN octet_length(metadata::text);
