-- Whether an owner is within the tenant of this name. The indexes `*_by_tenant` have the same expressions.
CREATE OR REPLACE FUNCTION runwire.is_in_tenant(owner text, tenant text) RETURNS boolean LANGUAGE sql IMMUTABLE
RETURN starts_with(owner, chr(31)) AND split_part(owner, chr(31), 2) = tenant;
