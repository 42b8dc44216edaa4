-- Which node may take a run, in which order, and at what cost. The triggers make it hold for nodes of
-- the previous release too, which know none of these columns.

-- A node offers what its binary and its file have. Null for a node of the previous release.
ALTER TABLE runwire.nodes ADD offers text[];
-- The newest format among the thread's messages. Every later run needs a node that reads it.
ALTER TABLE runwire.threads ADD format smallint NOT NULL DEFAULT 1;
ALTER TABLE runwire.runs
    -- Its format, and then what it takes from the file. Empty for a run of the previous release.
    ADD needs text[] NOT NULL DEFAULT '{}',
    -- When a run that no node can serve fails; -infinity until it has been found to be one.
    ADD unserved_until timestamptz NOT NULL DEFAULT '-infinity',
    -- It has left its node to wait for sub-agents, and keeps its place among its owner's active_runs for them.
    ADD awaits_subagents boolean NOT NULL DEFAULT false;

-- The first of a run's needs, once it holds something that the previous release cannot read.
CREATE FUNCTION runwire.raised(format text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN coalesce(nullif(format, 'format 1'), 'format 2');

-- Only the first unfinished run of a thread is ever due, so a claim never reads past blocked ones.
UPDATE runwire.runs r SET due_at = NULL
WHERE ended_at IS NULL AND due_at IS NOT NULL AND NOT cancel_requested
  AND EXISTS (SELECT FROM runwire.runs e WHERE e.thread_id = r.thread_id AND e.turn < r.turn AND e.ended_at IS NULL);

-- The runs that wait for nothing but a node, grouped by their needs.
CREATE VIEW runwire.ready_runs AS
    SELECT id, owner, needs, hash_array_extended(needs, 0) AS needs_hash, due_at, cancel_requested, unserved_until,
           parent_run_id IS NOT NULL OR awaits_subagents AS has_place
    FROM runwire.runs WHERE due_at IS NOT NULL AND (status = 'queued' OR due_at = '-infinity');
CREATE INDEX runs_ready ON runwire.runs (hash_array_extended(needs, 0), owner, due_at)
    WHERE due_at IS NOT NULL AND (status = 'queued' OR due_at = '-infinity');
CREATE INDEX runs_unserved ON runwire.runs (hash_array_extended(needs, 0), unserved_until)
    WHERE due_at IS NOT NULL AND (status = 'queued' OR due_at = '-infinity');
CREATE INDEX runs_pauses ON runwire.runs (due_at) WHERE status = 'paused' AND due_at > '-infinity';
CREATE INDEX runs_to_cancel ON runwire.runs (id) WHERE cancel_requested AND due_at IS NOT NULL;

CREATE FUNCTION runwire.place_in_queue() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
    thread_format smallint;
BEGIN
    -- The lock keeps the earlier runs from ending before this one is visible to wake_next_run.
    IF NEW.due_at IS NOT NULL THEN
        PERFORM FROM runwire.runs WHERE thread_id = NEW.thread_id AND ended_at IS NULL ORDER BY turn FOR SHARE;
        IF FOUND THEN
            NEW.due_at := NULL;
        END IF;
    END IF;
    -- The previous release claims a run as it makes it, even on a thread that it cannot read.
    IF NEW.needs = '{}' THEN
        SELECT format INTO thread_format FROM runwire.threads WHERE id = NEW.thread_id;
        IF thread_format > 1 THEN
            NEW.needs := ARRAY['format ' || thread_format];
            IF NEW.node_id IS NOT NULL THEN
                SELECT NULL, 1, now() INTO NEW.node_id, NEW.epoch, NEW.due_at;
            END IF;
        END IF;
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER place_in_queue BEFORE INSERT ON runwire.runs FOR EACH ROW
    WHEN (NEW.ended_at IS NULL AND (NEW.needs = '{}' OR NEW.turn > 1 AND NEW.due_at IS NOT NULL))
    EXECUTE FUNCTION runwire.place_in_queue();

CREATE FUNCTION runwire.wake_next_run() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
    next_turn integer;
BEGIN
    -- The lock waits for a run that is ending just now, and then takes the one after it.
    SELECT turn INTO next_turn FROM runwire.runs
    WHERE thread_id = NEW.thread_id AND turn > NEW.turn AND ended_at IS NULL ORDER BY turn LIMIT 1 FOR NO KEY UPDATE;
    IF FOUND THEN
        UPDATE runwire.runs SET due_at = created_at
        WHERE thread_id = NEW.thread_id AND turn = next_turn AND status = 'queued' AND node_id IS NULL AND due_at IS NULL
          AND NOT EXISTS (SELECT FROM runwire.runs WHERE thread_id = NEW.thread_id AND turn < next_turn AND ended_at IS NULL);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER wake_next_run AFTER UPDATE OF ended_at ON runwire.runs FOR EACH ROW
    WHEN (OLD.ended_at IS NULL AND NEW.ended_at IS NOT NULL) EXECUTE FUNCTION runwire.wake_next_run();

-- Whether a live node can take a run. One of the previous release does not say what its file has, and is
-- assumed to have all that a run of its own format needs.
CREATE FUNCTION runwire.is_served(needs text[]) RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (
    SELECT FROM runwire.nodes WHERE lease_until > now() AND coalesce(needs <@ offers, needs[1] = 'format 1')
);

-- What an unserved run waits for: what no live node has, or all that it needs if none has it together.
CREATE FUNCTION runwire.missing(needs text[]) RETURNS text[] LANGUAGE sql STABLE
RETURN coalesce((
    SELECT array_agg(need) FROM unnest(needs) need
    WHERE NOT EXISTS (SELECT FROM runwire.nodes WHERE lease_until > now() AND need = ANY (offers))
), needs);

-- Since that is only assumed, such a node gets a run of ours only while no other can serve it.
CREATE FUNCTION runwire.guard_claim() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM runwire.nodes WHERE id = NEW.node_id AND offers IS NOT NULL) THEN
        RETURN NEW;
    ELSIF EXISTS (SELECT FROM runwire.nodes WHERE lease_until > now() AND NEW.needs <@ offers) THEN
        RETURN NULL;
    ELSIF NEW.needs[1] = 'format 1' THEN
        RETURN NEW;
    END IF;
    -- To the back of its queue, or it would try the same runs for ever.
    UPDATE runwire.runs SET due_at = now() WHERE id = OLD.id AND status = 'queued' AND NOT cancel_requested;
    RETURN NULL;
END $$;
CREATE TRIGGER guard_claim BEFORE UPDATE OF node_id ON runwire.runs FOR EACH ROW
    WHEN (OLD.node_id IS NULL AND NEW.node_id IS NOT NULL AND NEW.needs <> '{}') EXECUTE FUNCTION runwire.guard_claim();

-- Each distinct set of needs among the ready runs, at one index probe a set.
CREATE VIEW runwire.ready_needs AS
    WITH RECURSIVE sets AS (
        (SELECT needs_hash, needs FROM runwire.ready_runs ORDER BY needs_hash LIMIT 1)
        UNION ALL
        SELECT r.* FROM sets, LATERAL (
            SELECT needs_hash, needs FROM runwire.ready_runs WHERE needs_hash > sets.needs_hash ORDER BY needs_hash LIMIT 1
        ) r
    )
    SELECT * FROM sets;

-- A null limit is the file's default.
CREATE TABLE runwire.quotas (
    owner              text PRIMARY KEY,
    tokens_per_day     bigint,
    cost_usd_per_month float8,
    active_runs        integer
);
CREATE INDEX runs_active_by_owner ON runwire.runs (owner)
    WHERE (node_id IS NOT NULL OR awaits_subagents AND status = 'running') AND parent_run_id IS NULL;

-- Whether one more run of this owner may be claimed. The lock keeps that true until the commit.
CREATE FUNCTION runwire.has_room(whose text, default_limit integer) RETURNS boolean LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
    most integer := coalesce((SELECT active_runs FROM runwire.quotas WHERE owner = whose), default_limit);
BEGIN
    IF most IS NULL THEN
        RETURN true;
    ELSIF NOT pg_try_advisory_xact_lock(hashtextextended('runwire ' || whose, 0)) THEN
        RETURN false;
    END IF;
    RETURN (
        SELECT count(*) FROM runwire.runs
        WHERE owner = whose AND (node_id IS NOT NULL OR awaits_subagents AND status = 'running') AND parent_run_id IS NULL
    ) < most;
END $$;

-- Runs with news of a sub-agent. The sub-agent's commit only adds a row here, since locking the runs above it
-- could deadlock. For the same reason there is no foreign key.
CREATE TABLE runwire.wakeups (run_id uuid NOT NULL);
CREATE INDEX wakeups_by_run ON runwire.wakeups (run_id);

CREATE FUNCTION runwire.tell_ancestors() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
    -- A pause concerns all of them, an end only the parent.
    WITH RECURSIVE ancestors (id) AS (
        SELECT OLD.parent_run_id
        UNION ALL
        SELECT r.parent_run_id FROM ancestors JOIN runwire.runs r USING (id)
        WHERE r.parent_run_id IS NOT NULL AND 'paused' IN (OLD.status, NEW.status)
    )
    INSERT INTO runwire.wakeups SELECT id FROM ancestors;
    RETURN NULL;
END $$;
-- A paused run's due_at is set when it pauses, and again when it is answered, is cancelled or expires.
CREATE TRIGGER tell_ancestors AFTER UPDATE OF due_at ON runwire.runs FOR EACH ROW
    WHEN (NEW.parent_run_id IS NOT NULL AND (NEW.ended_at IS NOT NULL OR NEW.status = 'paused' AND NEW.due_at IS NOT NULL))
    EXECUTE FUNCTION runwire.tell_ancestors();
CREATE TRIGGER tell_ancestors_of_deletion AFTER DELETE ON runwire.runs FOR EACH ROW
    WHEN (OLD.parent_run_id IS NOT NULL AND OLD.ended_at IS NULL) EXECUTE FUNCTION runwire.tell_ancestors();

-- Makes the waiting runs due that have news. A run that is with a node keeps its news until it has left.
CREATE FUNCTION runwire.wake_parents() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    told uuid[] := ARRAY(SELECT DISTINCT run_id FROM runwire.wakeups);
    free uuid[];
BEGIN
    IF told = '{}' THEN
        RETURN;
    END IF;
    free := ARRAY(SELECT id FROM runwire.runs WHERE id = ANY (told) AND node_id IS NULL FOR NO KEY UPDATE SKIP LOCKED);
    DELETE FROM runwire.wakeups WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM runwire.wakeups
        WHERE run_id = ANY (told) AND (run_id = ANY (free) OR NOT EXISTS (SELECT FROM runwire.runs WHERE id = run_id))
        FOR UPDATE SKIP LOCKED
    ));
    UPDATE runwire.runs SET due_at = '-infinity' WHERE id = ANY (free) AND status = 'running';
END $$;

-- Claims up to `room` runs that the node can serve, one for each owner in turn, starting after
-- `last_owner`; and up to `cancels` that only need ending.
CREATE FUNCTION runwire.claim(
    node uuid, offers text[], last_owner text, room integer, cancels integer, default_active_runs integer
)
RETURNS SETOF runwire.runs LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
DECLARE
    servable bigint[];
    next record;
    claimed_in_round boolean := last_owner <> '';
BEGIN
    -- Ending a run takes nothing from the file, only its format.
    RETURN QUERY
    UPDATE runwire.runs SET node_id = node, epoch = epoch + 1, due_at = NULL
    WHERE id = ANY (ARRAY(
        SELECT id FROM runwire.runs
        WHERE cancel_requested AND due_at IS NOT NULL AND (needs[1:1] <@ offers OR unserved_until > '-infinity')
        LIMIT cancels FOR NO KEY UPDATE SKIP LOCKED
    ))
    RETURNING *;

    UPDATE runwire.runs SET due_at = '-infinity'
    WHERE id = ANY (ARRAY(
        SELECT id FROM runwire.runs WHERE status = 'paused' AND due_at > '-infinity' AND due_at <= now()
        ORDER BY due_at LIMIT 100 FOR NO KEY UPDATE SKIP LOCKED
    ));

    PERFORM runwire.wake_parents();

    SELECT array_agg(needs_hash) INTO servable FROM runwire.ready_needs WHERE needs <@ offers;
    WHILE room > 0 AND servable IS NOT NULL LOOP
        SELECT r.* INTO next FROM unnest(servable) wanted, LATERAL (
            SELECT id, owner, due_at, has_place FROM runwire.ready_runs
            WHERE needs_hash = wanted AND owner > last_owner AND NOT cancel_requested
            ORDER BY owner, due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
        ) r
        ORDER BY owner, due_at LIMIT 1;
        IF NOT FOUND THEN
            EXIT WHEN NOT claimed_in_round;
            SELECT '', false INTO last_owner, claimed_in_round;
            CONTINUE;
        END IF;
        last_owner := next.owner;
        -- A sub-agent takes no place of its own, or its parent could wait for it for ever.
        IF NOT next.has_place AND NOT runwire.has_room(next.owner, default_active_runs) THEN
            SELECT r.* INTO next FROM unnest(servable) wanted, LATERAL (
                SELECT id, owner, due_at, has_place FROM runwire.ready_runs
                WHERE needs_hash = wanted AND owner = last_owner AND due_at = '-infinity'
                  AND has_place AND NOT cancel_requested
                LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
            ) r
            LIMIT 1;
            CONTINUE WHEN NOT FOUND;
        END IF;
        RETURN QUERY
        UPDATE runwire.runs SET node_id = node, epoch = epoch + 1, due_at = NULL, unserved_until = '-infinity',
            awaits_subagents = false
        WHERE id = next.id RETURNING *;
        claimed_in_round := true;
        room := room - 1;
    END LOOP;
END $$;

-- Claims runs that no live node can serve: once to say so in their logs, and again to end them.
CREATE FUNCTION runwire.claim_unserved(node uuid, wait interval, most integer)
RETURNS SETOF runwire.runs LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off
SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    -- A run whose node has come back, and is only busy, gets the whole wait if that node goes again.
    UPDATE runwire.runs SET unserved_until = '-infinity'
    WHERE id = ANY (ARRAY(
        SELECT r.id FROM runwire.ready_needs sets, LATERAL (
            SELECT id FROM runwire.ready_runs WHERE needs_hash = sets.needs_hash AND unserved_until > '-infinity'
            ORDER BY unserved_until LIMIT most FOR NO KEY UPDATE SKIP LOCKED
        ) r
        WHERE runwire.is_served(sets.needs)
    ));

    RETURN QUERY
    UPDATE runwire.runs SET node_id = node, epoch = epoch + 1, due_at = NULL,
        unserved_until = CASE WHEN unserved_until = '-infinity' THEN now() + wait ELSE unserved_until END
    WHERE id = ANY (ARRAY(
        SELECT r.id FROM runwire.ready_needs sets, LATERAL (
            SELECT id FROM runwire.ready_runs WHERE needs_hash = sets.needs_hash AND unserved_until <= now()
            ORDER BY unserved_until LIMIT most FOR NO KEY UPDATE SKIP LOCKED
        ) r
        WHERE NOT runwire.is_served(sets.needs) LIMIT most
    ))
    RETURNING *;
END $$;
