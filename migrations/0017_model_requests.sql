-- What it takes to build each model call's request again. The messages and files are stored already.
CREATE TABLE runwire.model_requests (
    thread_id uuid NOT NULL,
    turn      integer NOT NULL,
    -- Counts the run's `llm_request` events, from 1.
    number    integer NOT NULL,
    outline   bytea NOT NULL,
    -- The digests of the rest.
    parts     uuid[] NOT NULL,
    PRIMARY KEY (thread_id, turn, number),
    FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs ON DELETE CASCADE
);

-- Instructions, tools and whatever else a thread's calls share.
CREATE TABLE runwire.request_parts (
    thread_id uuid NOT NULL,
    digest    uuid NOT NULL,
    -- The latest run that has used it, with whose events it expires.
    turn      integer NOT NULL,
    body      bytea NOT NULL,
    PRIMARY KEY (thread_id, digest),
    FOREIGN KEY (thread_id, turn) REFERENCES runwire.runs ON DELETE CASCADE
);
CREATE INDEX request_parts_by_turn ON runwire.request_parts (thread_id, turn);

-- A trigger, since a node of the previous release may be the one that removes old events.
CREATE FUNCTION runwire.expire_requests() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
    DELETE FROM runwire.model_requests WHERE thread_id = NEW.thread_id AND turn = NEW.turn;
    -- A part that is locked is being taken over by a later run.
    DELETE FROM runwire.request_parts WHERE thread_id = NEW.thread_id AND digest = ANY (ARRAY(
        SELECT digest FROM runwire.request_parts WHERE thread_id = NEW.thread_id AND turn = NEW.turn FOR UPDATE SKIP LOCKED
    ));
    RETURN NULL;
END $$;
CREATE TRIGGER expire_requests AFTER UPDATE OF log_state ON runwire.runs FOR EACH ROW
    WHEN (NEW.log_state = 'expired') EXECUTE FUNCTION runwire.expire_requests();

-- The turn that parked it, so that a fork can start from an earlier turn's view. Null if that was not noted.
ALTER TABLE runwire.messages ADD parked_in integer;

-- The other `append`, and the requests that its events announce. request_runs and part_runs point at
-- their run by its index, and each of request_part_lists is an array in text form.
CREATE FUNCTION runwire.append(
    thread_ids uuid[], turns integer[], epochs integer[],
    first_seqs bigint[], last_seqs bigint[], sizes integer[], payloads bytea[],
    change_runs integer[], change_statuses text[], change_states bytea[], change_due_ats timestamptz[],
    message_runs integer[], message_positions integer[], message_ids uuid[], message_run_ids uuid[],
    message_call_ids text[], message_bodies bytea[], message_times timestamptz[],
    park_runs integer[], park_positions integer[], webhooks text[],
    usage_runs integer[], usage_entries jsonb[],
    request_runs integer[], request_numbers integer[], request_outlines bytea[], request_part_lists text[],
    part_runs integer[], part_digests uuid[], part_bodies bytea[]
) RETURNS integer[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    held integer[];
BEGIN
    held := runwire.append(
        thread_ids, turns, epochs, first_seqs, last_seqs, sizes, payloads, change_runs, change_statuses, change_states,
        change_due_ats, message_runs, message_positions, message_ids, message_run_ids, message_call_ids, message_bodies,
        message_times, park_runs, park_positions, webhooks, usage_runs, usage_entries
    );
    IF request_runs && held THEN
        INSERT INTO runwire.model_requests
        SELECT thread_ids[r.n], turns[r.n], r.number, r.outline, r.parts::uuid[]
        FROM unnest(request_runs, request_numbers, request_outlines, request_part_lists) r (n, number, outline, parts)
        WHERE r.n = ANY (held)
        ON CONFLICT (thread_id, turn, number) DO UPDATE SET outline = excluded.outline;
    END IF;
    IF part_runs && held THEN
        INSERT INTO runwire.request_parts
        SELECT thread_ids[p.n], p.digest, turns[p.n], p.body
        FROM unnest(part_runs, part_digests, part_bodies) p (n, digest, body)
        WHERE p.n = ANY (held)
        ON CONFLICT (thread_id, digest) DO UPDATE SET turn = excluded.turn;
    END IF;
    IF park_runs && held THEN
        UPDATE runwire.messages m SET parked_in = turns[p.n]
        FROM unnest(park_runs, park_positions) p (n, position)
        WHERE p.n = ANY (held) AND m.thread_id = thread_ids[p.n] AND m.position = p.position;
    END IF;
    RETURN held;
END $$;
