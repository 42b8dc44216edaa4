-- Nodes of older releases no longer run beside this one.
DROP FUNCTION runwire.guard_claim, runwire.raised CASCADE;
UPDATE runwire.runs SET needs = needs[2:] WHERE ended_at IS NULL AND needs[1] LIKE 'format %';
UPDATE runwire.schedules SET needs = needs[2:] WHERE needs[1] LIKE 'format %';
UPDATE runwire.threads SET format = 1 WHERE format > 1;

ALTER FUNCTION runwire.memory_vector RENAME TO search_vector;
ALTER FUNCTION runwire.memory_query RENAME TO search_query;
