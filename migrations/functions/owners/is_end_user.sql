-- Whether an owner is the subject of a JWT.
CREATE OR REPLACE FUNCTION runwire.is_end_user(owner text) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN starts_with(substring(owner FROM coalesce(length(runwire.tenant_of(owner)), 0) + 1), 'jwt:');
