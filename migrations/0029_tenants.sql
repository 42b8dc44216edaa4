-- An owner within a tenant is stored as U+001F, the tenant, U+001F and its name. So is the name of a tenant's agent. With an
-- empty name it stands for the tenant as a whole, which has a quota, credentials and totals like any owner.
UPDATE runwire.compatibility SET oldest_migration = 29;

CREATE TABLE runwire.tenants (
    name text COLLATE "C" PRIMARY KEY,
    models text[],
    tools text[] NOT NULL,
    agents text[] NOT NULL,
    last_owner text NOT NULL DEFAULT '',
    created_at timestamptz NOT NULL DEFAULT now(),
    deleted_at timestamptz
);
CREATE INDEX tenants_to_erase ON runwire.tenants (deleted_at) WHERE deleted_at IS NOT NULL;
COMMENT ON TABLE runwire.tenants IS
    'Companies, and what each may use of the file. An owner within one is stored as U+001F, the tenant, U+001F and its name.';
COMMENT ON COLUMN runwire.tenants.models IS 'Null for the default model alone.';
COMMENT ON COLUMN runwire.tenants.last_owner IS 'Whose run was last claimed from the queue.';
COMMENT ON COLUMN runwire.tenants.deleted_at IS 'The row stays until all its data has been erased.';

CREATE TABLE runwire.keys (
    id uuid PRIMARY KEY,
    owner text NOT NULL,
    digest bytea NOT NULL,
    admin boolean NOT NULL,
    agents text[],
    expires_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX keys_by_owner ON runwire.keys (owner, id);
COMMENT ON TABLE runwire.keys IS 'The keys that the API has made. Only their SHA-256 is stored.';

CREATE TABLE runwire.blocks (owner text PRIMARY KEY, created_at timestamptz NOT NULL DEFAULT now());
COMMENT ON TABLE runwire.blocks IS 'Owners who are locked out.';

CREATE TABLE runwire.access_changes (
    revision bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner text,
    key_id uuid,
    changed_at timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT names_one CHECK (num_nonnulls(owner, key_id) = 1)
);
COMMENT ON TABLE runwire.access_changes IS
    'Which tenant, block or key has changed, for the nodes that hold copies. A lock makes these commit in order.';

ALTER TABLE runwire.tickets ADD maker text, ADD maker_key_id uuid;
COMMENT ON COLUMN runwire.tickets.maker IS 'The ticket ends when this owner is blocked, or when this key is deleted.';

ALTER TABLE runwire.threads ADD held boolean NOT NULL DEFAULT false;
COMMENT ON COLUMN runwire.threads.held IS 'A person answers it, and no model.';
CREATE INDEX threads_held ON runwire.threads (updated_at, id) WHERE held;

CREATE INDEX threads_by_tenant ON runwire.threads (split_part(owner, chr(31), 2), updated_at, id) WHERE starts_with(owner, chr(31)) AND parent_thread_id IS NULL;
CREATE INDEX runs_by_tenant ON runwire.runs (split_part(owner, chr(31), 2), id) WHERE starts_with(owner, chr(31));
CREATE INDEX files_by_tenant ON runwire.files (split_part(owner, chr(31), 2), id) WHERE starts_with(owner, chr(31));
CREATE INDEX schedules_by_tenant ON runwire.schedules (split_part(owner, chr(31), 2), id) WHERE starts_with(owner, chr(31));
CREATE INDEX keys_by_tenant ON runwire.keys (split_part(owner, chr(31), 2), id) WHERE starts_with(owner, chr(31));
CREATE INDEX usage_by_tenant ON runwire.usage (split_part(owner, chr(31), 2), day) WHERE starts_with(owner, chr(31));
CREATE INDEX memories_by_tenant ON runwire.memories (split_part(owner, chr(31), 2)) WHERE starts_with(owner, chr(31));
CREATE INDEX credentials_by_tenant ON runwire.credentials (split_part(owner, chr(31), 2)) WHERE starts_with(owner, chr(31));
CREATE INDEX quotas_by_tenant ON runwire.quotas (split_part(owner, chr(31), 2)) WHERE starts_with(owner, chr(31));
CREATE INDEX blocks_by_tenant ON runwire.blocks (split_part(owner, chr(31), 2)) WHERE starts_with(owner, chr(31));
CREATE INDEX storage_changes_by_tenant ON runwire.storage_changes (split_part(owner, chr(31), 2)) WHERE starts_with(owner, chr(31));

ALTER TABLE runwire.queue ADD party text NOT NULL GENERATED ALWAYS AS (
    CASE WHEN starts_with(owner, chr(31)) THEN chr(31) || split_part(owner, chr(31), 2) || chr(31) ELSE owner END
) STORED;
COMMENT ON COLUMN runwire.queue.party IS 'Who takes turns with others: its tenant, or else its owner.';
DROP INDEX runwire.queue_ready, runwire.queue_places;
CREATE INDEX queue_ready ON runwire.queue (
    generation, hash_array_extended(needs, lane), party, (parent_run_id IS NULL AND NOT has_place), owner, (status = 'queued'), queued_at
) WHERE state = 'ready' AND NOT cancel_requested;
CREATE INDEX queue_places ON runwire.queue (generation, party, parent_run_id, owner) WHERE has_place;

DROP VIEW IF EXISTS runwire.ready_needs, runwire.ready_runs;
DELETE FROM runwire.installed_files WHERE name = 'queue/ready_needs';
DROP FUNCTION IF EXISTS runwire.storage_exceeded_by, runwire.admission_snapshot;
