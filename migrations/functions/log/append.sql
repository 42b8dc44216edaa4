-- Commits one flush: a row of events for each run, and all that those events announce.
--
-- The first seven arrays have an element for each run, in key order, which is the order of locking. The others come
-- in groups with a common prefix. The `_runs` array of a group says whose each element is, by that run's index.
-- Returns for each run how many steering messages it has been sent. That is null if its epoch no longer holds, and
-- nothing is written for it then.
--
-- A row that begins at the first event, of a run that it ends, is a whole log. It is stored as packed.
--
-- Like the other hot functions, this one pins its plans. The log's tables swing between empty and huge faster than
-- statistics follow, and a session setting would leak through a pooler.
CREATE OR REPLACE FUNCTION runwire.append(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[],

    message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[],
    message_call_ids text[], message_bodies bytea[], message_times timestamptz[],

    park_runs integer[], park_positions integer[],

    -- Each of request_part_lists is an array in text form, since Postgres has no arrays of uneven arrays.
    request_runs integer[], request_numbers integer[], request_outlines bytea[], request_part_lists text[],
    part_runs integer[], part_digests uuid[], part_bodies bytea[],

    -- What built-in tools write. Each effect names a function in `effects/`, and brings its two arguments.
    effect_runs integer[], effect_functions text[], effect_arguments jsonb[], effect_contents bytea[],

    summary_runs integer[], summary_statuses text[], summary_bodies bytea[],
    summary_pause_expiries timestamptz[], summary_error_types text[],
    -- Of a run that has its answer: how many steering messages it has read. If that is all, it takes no more.
    summary_last_steering integer[],

    usage_runs integer[], usage_entries jsonb[],

    -- Each of these is told of every pause and end.
    webhooks text[]
) RETURNS integer[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    end_statuses constant text[] := '{completed, failed, cancelled}';
    -- The indexes of the runs whose epoch still holds.
    held integer[];
    -- Those of them that bring their whole log.
    whole integer[];
    steering integer[];
    -- Where each run's row in the queue is. A join on the key could be planned as a scan of the whole queue.
    queue_rows tid[];
    resumed uuid[];
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;

    WITH batch AS MATERIALIZED (
        SELECT b.*, claim.*,
               first_seq = 1 AND (summary_statuses[array_position(summary_runs, n::integer)] = ANY (end_statuses)) IS TRUE AS is_whole
        FROM unnest(thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads)
             WITH ORDINALITY b (thread_id, turn, epoch, first_seq, last_seq, size, lines, n)
        LEFT JOIN LATERAL (
            SELECT q.ctid AS queue_row, q.run_id, q.status, q.steered FROM runwire.queue q
            WHERE q.thread_id = b.thread_id AND q.turn = b.turn AND q.epoch = b.epoch
            FOR NO KEY UPDATE
        ) claim ON true
    ), stored AS (
        INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
        SELECT thread_id, turn, first_seq, last_seq, size, lines FROM batch WHERE run_id IS NOT NULL AND NOT is_whole
    )
    SELECT coalesce(array_agg(steered), '{}'), array_agg(n) FILTER (WHERE run_id IS NOT NULL), array_agg(queue_row),
           array_agg(n) FILTER (WHERE run_id IS NOT NULL AND is_whole),
           array_agg(run_id) FILTER (WHERE status = 'paused' AND n = ANY (summary_runs))
    INTO steering, held, queue_rows, whole, resumed FROM batch;
    IF held IS NULL THEN
        RETURN steering;
    END IF;

    IF whole IS NOT NULL THEN
        WITH replaced AS (
            DELETE FROM runwire.live_events e USING unnest(whole) n WHERE e.thread_id = thread_ids[n] AND e.turn = turns[n]
        )
        INSERT INTO runwire.packed_events (thread_id, turn, first_seq, last_seq, size, lines)
        SELECT thread_ids[n], turns[n], 1, last_seqs[n], sizes[n], payloads[n] FROM unnest(whole) n;
    END IF;

    IF message_runs && held THEN
        INSERT INTO runwire.messages (thread_id, turn, position, id, run_id, tool_call_id, body, created_at)
        SELECT thread_ids[m.n], turns[m.n], m.position, m.id, m.run_id, m.call_id, m.body, m.created_at
        FROM unnest(message_runs, message_positions, message_ids, message_run_ids, message_call_ids,
                    message_bodies, message_times) m (n, position, id, run_id, call_id, body, created_at)
        WHERE m.n = ANY (held);
    END IF;

    IF park_runs && held THEN
        INSERT INTO runwire.parked_blocks (thread_id, turn, blocks)
        SELECT thread_ids[p.n], turns[p.n],
               runwire.parked_blocks_of(thread_ids[p.n]) + range_agg(int4range(p.position, p.position, '[]'))
        FROM unnest(park_runs, park_positions) p (n, position)
        WHERE p.n = ANY (held) GROUP BY p.n
        ON CONFLICT (thread_id, turn) DO UPDATE SET blocks = excluded.blocks;
    END IF;

    IF request_runs && held THEN
        INSERT INTO runwire.model_requests (thread_id, turn, number, outline, parts)
        SELECT thread_ids[r.n], turns[r.n], r.number, r.outline, r.parts::uuid[]
        FROM unnest(request_runs, request_numbers, request_outlines, request_part_lists) r (n, number, outline, parts)
        WHERE r.n = ANY (held)
        ON CONFLICT (thread_id, turn, number) DO UPDATE SET outline = excluded.outline;
    END IF;

    IF part_runs && held THEN
        INSERT INTO runwire.request_parts (thread_id, digest, turn, body)
        SELECT thread_ids[p.n], p.digest, turns[p.n], p.body
        FROM unnest(part_runs, part_digests, part_bodies) p (n, digest, body)
        WHERE p.n = ANY (held)
        ON CONFLICT (thread_id, digest) DO UPDATE SET turn = excluded.turn;
    END IF;

    -- One at a time, since an effect may undo an earlier one.
    FOR i IN 1 .. cardinality(effect_runs) LOOP
        CONTINUE WHEN effect_runs[i] <> ALL (held);
        EXECUTE format('SELECT runwire.%I($1, $2)', effect_functions[i]) USING effect_arguments[i], effect_contents[i];
    END LOOP;

    -- The answers to a pause are in the log now.
    IF resumed IS NOT NULL THEN
        DELETE FROM runwire.inbox WHERE run_id = ANY (resumed) AND kind = 'answers';
    END IF;

    -- A run that ends leaves the queue, and any other log waits to be packed.
    IF summary_statuses && end_statuses THEN
        WITH ended AS (
            DELETE FROM runwire.queue q
            USING unnest(summary_runs, summary_statuses, summary_bodies, summary_error_types) s (n, status, body, error_type)
            WHERE s.status = ANY (end_statuses) AND q.ctid = queue_rows[s.n]
            RETURNING q.thread_id, q.turn, s.n, s.status, s.body, s.error_type
        ), recorded AS (
            UPDATE runwire.runs r
            SET final_status = e.status, final_summary = e.body, error_type = e.error_type, ended_at = now()
            FROM ended e WHERE r.thread_id = e.thread_id AND r.turn = e.turn
        )
        INSERT INTO runwire.unpacked_logs (thread_id, turn) SELECT thread_id, turn FROM ended WHERE array_position(whole, n) IS NULL;

        PERFORM runwire.unblock_next_run(thread_ids[s.n], turns[s.n])
        FROM unnest(summary_runs, summary_statuses) s (n, status),
             LATERAL (SELECT FROM runwire.queue q WHERE q.thread_id = thread_ids[s.n] LIMIT 1) others
        WHERE s.n = ANY (held) AND s.status = ANY (end_statuses);
    END IF;

    -- A run that pauses leaves its node. If it has been asked to cancel meanwhile, it needs another at once.
    IF NOT summary_statuses <@ end_statuses THEN
        UPDATE runwire.queue q SET
            status = s.status,
            summary = s.body,
            state = CASE WHEN s.status <> 'paused' THEN q.state WHEN q.cancel_requested THEN 'ready' ELSE 'waiting' END,
            node_id = CASE WHEN s.status <> 'paused' THEN q.node_id END,
            has_place = q.has_place AND s.status <> 'paused',
            generation = CASE WHEN s.status <> 'paused' OR q.cancel_requested THEN q.generation END,
            memory_needed = CASE WHEN s.status <> 'paused' THEN q.memory_needed END,
            crashes = CASE WHEN s.status <> 'paused' THEN q.crashes ELSE 0 END,
            wake_at = CASE WHEN NOT q.cancel_requested THEN s.pause_expiry END,
            takes_steering = q.takes_steering AND coalesce(q.steered > s.last_steering, true)
        FROM unnest(summary_runs, summary_statuses, summary_bodies, summary_pause_expiries, summary_last_steering)
             s (n, status, body, pause_expiry, last_steering)
        WHERE s.status <> ALL (end_statuses) AND q.ctid = queue_rows[s.n];
    END IF;

    IF cardinality(webhooks) > 0 AND summary_runs && held THEN
        INSERT INTO runwire.webhook_deliveries (thread_id, turn, webhook, paused_state)
        SELECT thread_ids[s.n], turns[s.n], webhook, CASE WHEN s.status = 'paused' THEN s.body END
        FROM unnest(summary_runs, summary_statuses, summary_bodies) s (n, status, body), unnest(webhooks) webhook
        WHERE s.n = ANY (held) AND s.status NOT IN ('queued', 'running');
    END IF;

    -- Last, because other nodes wait for the ledger's rows until this commits.
    IF usage_runs && held THEN
        PERFORM runwire.add_usage(jsonb_agg(u.entry)) FROM unnest(usage_runs, usage_entries) u (n, entry) WHERE u.n = ANY (held);
    END IF;

    RETURN steering;
END $$;
