-- What a node is told about a run that it has claimed. A batch of claims holds only the first 64 KiB of each spec,
-- and of the answers to each pause.
CREATE OR REPLACE VIEW runwire.claims AS
    SELECT q.thread_id, q.turn, q.run_id, q.owner, q.epoch, q.crashes, q.handed_over, q.cancel_requested, q.memory_needed, q.lane,
           q.status <> 'queued' AS started,
           (SELECT substring(r.spec FOR 65536) FROM runwire.runs r WHERE r.id = q.run_id) AS spec_start,
           (SELECT substring(i.body FOR 65536) FROM runwire.inbox i WHERE i.run_id = q.run_id AND i.kind = 'answers') AS answers,
           CASE WHEN q.unserved_until IS NOT NULL THEN runwire.missing_needs(q.needs) END AS missing_needs,
           coalesce(q.unserved_until <= now(), false) AS has_waited_too_long
    FROM runwire.queue q;
