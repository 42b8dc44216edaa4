-- Whether some live node has all of these needs.
CREATE OR REPLACE FUNCTION runwire.is_served(needs text[]) RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM runwire.nodes WHERE lease_until > now() AND needs <@ offers);
