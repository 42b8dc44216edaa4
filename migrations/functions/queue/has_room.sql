-- Whether one more run of this owner may be claimed, by its own quota and by its tenant's.
CREATE OR REPLACE FUNCTION runwire.has_room(whose text, default_limit integer) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    RETURN (runwire.tenant_of(whose) IS NULL OR runwire.has_place_free(runwire.tenant_of(whose), NULL))
        AND runwire.has_place_free(whose, default_limit);
END $$;
