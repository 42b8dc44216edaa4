-- The log's hot statements are functions so that they can pin their own plans. live_events swings
-- between empty and huge faster than statistics follow, and a session setting would leak through a pooler.

-- Commits one flush: a row of events for each run, and what those events announce. Runs come in key
-- order, which is the order of locking. The change_, message_ and park_ arrays point at their run by
-- its index. Returns the indexes of the runs whose epoch still holds; the others write nothing.
CREATE FUNCTION runwire.append(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[],
    change_runs integer[], change_statuses text[], change_states bytea[], change_due_ats timestamptz[],
    message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[],
    message_call_ids text[], message_bodies bytea[], message_times timestamptz[],
    park_runs integer[], park_positions integer[], webhooks text[]
) RETURNS integer[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    held integer[];
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;

    WITH batch AS MATERIALIZED (
        SELECT b.*
        FROM unnest(thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads)
             WITH ORDINALITY b (thread_id, turn, epoch, first_seq, last_seq, size, lines, n),
        LATERAL (
            SELECT FROM runwire.runs r
            WHERE r.thread_id = b.thread_id AND r.turn = b.turn AND r.epoch = b.epoch
            FOR NO KEY UPDATE
        ) claim
    ), stored AS (
        INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
        SELECT thread_id, turn, first_seq, last_seq, size, lines FROM batch
    )
    SELECT coalesce(array_agg(n), '{}') INTO held FROM batch;

    IF cardinality(message_runs) > 0 THEN
        INSERT INTO runwire.messages (thread_id, turn, position, id, run_id, tool_call_id, body, created_at)
        SELECT thread_ids[m.n], turns[m.n], m.position, m.id, m.run_id, m.call_id, m.body, m.created_at
        FROM unnest(message_runs, message_positions, message_ids, message_run_ids, message_call_ids,
                    message_bodies, message_times) m (n, position, id, run_id, call_id, body, created_at)
        WHERE m.n = ANY (held);
    END IF;

    IF cardinality(park_runs) > 0 THEN
        UPDATE runwire.messages m SET parked = true
        FROM unnest(park_runs, park_positions) p (n, position)
        WHERE p.n = ANY (held) AND m.thread_id = thread_ids[p.n] AND m.position = p.position;
    END IF;

    IF cardinality(change_runs) > 0 THEN
        UPDATE runwire.runs r SET
            status = c.status,
            state = c.state,
            answers = NULL,
            node_id = CASE WHEN c.status = 'running' THEN r.node_id END,
            due_at = CASE WHEN c.status = 'paused' AND r.cancel_requested THEN '-infinity' ELSE c.due_at END,
            ended_at = CASE WHEN c.status NOT IN ('running', 'paused') THEN now() END
        FROM unnest(change_runs, change_statuses, change_states, change_due_ats) c (n, status, state, due_at)
        WHERE c.n = ANY (held) AND r.thread_id = thread_ids[c.n] AND r.turn = turns[c.n];

        IF cardinality(webhooks) > 0 THEN
            INSERT INTO runwire.webhook_deliveries (thread_id, turn, webhook, paused_state)
            SELECT thread_ids[c.n], turns[c.n], webhook, CASE WHEN c.status = 'paused' THEN c.state END
            FROM unnest(change_runs, change_statuses, change_states) c (n, status, state), unnest(webhooks) webhook
            WHERE c.n = ANY (held) AND c.status NOT IN ('queued', 'running');
        END IF;
    END IF;

    RETURN held;
END $$;

-- For each run, in one snapshot: how its log stands, and the rows that follow a seq, up to about page_bytes.
CREATE FUNCTION runwire.read_logs(thread_ids uuid[], turns integer[], afters bigint[], page_bytes integer)
RETURNS TABLE (
    thread_exists boolean, log_state text, ended boolean, head bigint,
    first_seq bigint, last_seq bigint, payloads bytea[]
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    RETURN QUERY
    SELECT r.id IS NOT NULL OR EXISTS (SELECT FROM runwire.threads t WHERE t.id = w.thread_id),
           r.log_state,
           r.ended_at IS NOT NULL,
           coalesce((SELECT e.last_seq FROM runwire.events e
                     WHERE e.thread_id = w.thread_id AND e.turn = w.turn ORDER BY e.last_seq DESC LIMIT 1), 0),
           page.*
    FROM unnest(thread_ids, turns, afters) WITH ORDINALITY w (thread_id, turn, after, n)
    LEFT JOIN runwire.runs r ON r.thread_id = w.thread_id AND r.turn = w.turn,
    LATERAL (
        SELECT min(e.first_seq), max(e.last_seq), array_agg(e.lines ORDER BY e.last_seq)
        FROM (
            SELECT e.*, sum(e.size) OVER (ORDER BY e.last_seq ROWS UNBOUNDED PRECEDING) - e.size AS bytes_before
            FROM runwire.events e
            WHERE e.thread_id = w.thread_id AND e.turn = w.turn AND e.last_seq > w.after
            ORDER BY e.last_seq LIMIT 512
        ) e
        WHERE e.bytes_before < page_bytes
    ) page
    ORDER BY w.n;
END $$;

-- Replaces, for each ended run, its live rows up to last_seq by one packed row. Raising the epoch keeps
-- out a second packer, and a late repeat of the run's last append.
CREATE FUNCTION runwire.pack(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[], wholes boolean[]
) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
AS $$
BEGIN
    FOR n IN 1 .. cardinality(thread_ids) LOOP
        PERFORM FROM runwire.runs
        WHERE thread_id = thread_ids[n] AND turn = turns[n] AND epoch = epochs[n]
        FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;

        UPDATE runwire.runs SET epoch = epoch + 1, log_state = CASE WHEN wholes[n] THEN 'packed' ELSE 'live' END
        WHERE thread_id = thread_ids[n] AND turn = turns[n];
        DELETE FROM runwire.live_events
        WHERE thread_id = thread_ids[n] AND turn = turns[n] AND last_seq BETWEEN first_seqs[n] AND last_seqs[n];
        INSERT INTO runwire.packed_events (thread_id, turn, first_seq, last_seq, size, lines)
        VALUES (thread_ids[n], turns[n], first_seqs[n], last_seqs[n], sizes[n], payloads[n]);
    END LOOP;
END $$;
