-- Every stored event, packed or not.
CREATE OR REPLACE VIEW runwire.events AS
    SELECT * FROM runwire.packed_events UNION ALL SELECT * FROM runwire.live_events;
