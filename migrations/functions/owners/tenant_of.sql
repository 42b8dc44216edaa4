-- The owner that stands for this one's tenant as a whole, if it has a tenant.
CREATE OR REPLACE FUNCTION runwire.tenant_of(owner text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN starts_with(owner, chr(31)) THEN chr(31) || split_part(owner, chr(31), 2) || chr(31) END;
