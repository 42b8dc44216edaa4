-- The last step of the upgrade. Every run has its agent by now.
ALTER TABLE runwire.runs ALTER agent SET NOT NULL;
DROP INDEX runwire.runs_to_index;

UPDATE runwire.chats c SET agent = coalesce((SELECT agent FROM runwire.runs WHERE id = c.run_id), '') WHERE agent IS NULL;
ALTER TABLE runwire.chats ALTER agent SET NOT NULL;

-- Earlier releases did not count stored bytes.
DELETE FROM runwire.storage_changes;
INSERT INTO runwire.storage_totals (owner, bytes)
SELECT owner, sum(bytes) FROM runwire.stored_rows WHERE owner IS NOT NULL GROUP BY owner;

DROP TABLE runwire.uncounted_events;
