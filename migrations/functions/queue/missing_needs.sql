-- What an unserved run waits for: what no live node has, or all that it needs if none has it together.
CREATE OR REPLACE FUNCTION runwire.missing_needs(needs text[]) RETURNS text[] LANGUAGE sql STABLE
RETURN coalesce((
    SELECT array_agg(need) FROM unnest(needs) need
    WHERE NOT EXISTS (SELECT FROM runwire.nodes WHERE lease_until > now() AND need = ANY (offers))
), needs);
