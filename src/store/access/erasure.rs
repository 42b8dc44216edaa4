//! Deleting a tenant. Its callers are locked out first, and its owners are then erased one by one.

use crate::{
    domain::Owner,
    store::{Backlog, Store, StoreError, db::Result},
};

impl Store {
    /// Does nothing more if the tenant is being erased already.
    pub async fn begin_tenant_erasure(&self, tenant: &str) -> Result<()> {
        let mut tx = self.begin_access_change(None).await?;
        let mark = sqlx::query(
            "UPDATE runwire.tenants SET deleted_at = coalesce(deleted_at, clock_timestamp()) WHERE name = $1",
        );
        if mark.bind(tenant).execute(&mut *tx.0).await?.rows_affected() == 0 {
            return Err(StoreError::NotFound("tenant"));
        }
        sqlx::query(
            "WITH keys AS (DELETE FROM runwire.keys WHERE runwire.is_in_tenant(owner, $1) RETURNING id),
                  blocks AS (DELETE FROM runwire.blocks WHERE runwire.is_in_tenant(owner, $1) RETURNING owner)
             INSERT INTO runwire.access_changes (key_id, owner) SELECT id, NULL FROM keys UNION ALL SELECT NULL, owner FROM blocks",
        )
        .bind(tenant)
        .execute(&mut *tx.0)
        .await?;
        tx.note_erasure(&Owner::of_tenant(tenant)).await?;
        tx.commit().await
    }

    pub async fn unfinished_tenant_erasures(&self, except: Vec<String>) -> Result<Vec<String>> {
        let query = sqlx::query_scalar(
            "SELECT name FROM runwire.tenants WHERE deleted_at IS NOT NULL AND name <> ALL ($1) ORDER BY deleted_at LIMIT 100",
        );
        Ok(query.bind(except).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// An owner who has data left, if the tenant is being erased. Those with runs under way come first.
    pub async fn next_owner_to_erase(&self, tenant: &str) -> Result<Option<Owner>> {
        let query = sqlx::query_scalar(
            "SELECT * FROM (
                 SELECT owner FROM runwire.live_runs WHERE has_place AND party = $2 UNION ALL SELECT owner FROM runwire.owners_of($1)
             ) owners
             WHERE EXISTS (SELECT FROM runwire.tenants WHERE name = $1 AND deleted_at IS NOT NULL) LIMIT 1",
        );
        Ok(query
            .bind(tenant)
            .bind(Owner::of_tenant(tenant))
            .fetch_optional(&mut *self.acquire().await?)
            .await?)
    }

    /// Removes what is left but the usage. It is busy until every node has locked the tenant's callers out.
    pub async fn end_tenant_erasure(&self, tenant: &str) -> Result<Backlog> {
        let query = sqlx::query_scalar(
            "WITH ended AS (
                 DELETE FROM runwire.tenants
                 WHERE name = $1 AND deleted_at < now() - interval '1.5 seconds' AND NOT EXISTS (SELECT FROM runwire.owners_of($1))
                 RETURNING chr(31) || name || chr(31) AS first, chr(31) || name || ' ' AS beyond
             ), quotas AS (
                 DELETE FROM runwire.quotas USING ended WHERE runwire.is_in_tenant(owner, $1)
             ), histories AS (
                 DELETE FROM runwire.deleted_histories USING ended WHERE runwire.is_in_tenant(owner, $1)
             ), versions AS (
                 DELETE FROM runwire.agent_versions USING ended WHERE name > first AND name < beyond
             ), agents AS (
                 DELETE FROM runwire.agents USING ended WHERE name > first AND name < beyond
             )
             SELECT EXISTS (SELECT FROM ended) OR NOT EXISTS (SELECT FROM runwire.tenants WHERE name = $1 AND deleted_at IS NOT NULL)",
        );
        let has_ended = query.bind(tenant).fetch_one(&mut *self.acquire().await?).await?;
        Ok(if has_ended { Backlog::Done } else { Backlog::Busy })
    }
}
