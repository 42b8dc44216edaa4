//! The keys that the API has made, and the owners who are blocked.

use sqlx::QueryBuilder;

use crate::{
    domain::{KeyId, Owner, StoredKey},
    store::{
        IdPage, Listed, Store, Transaction,
        db::{Result, push_filters},
    },
};

/// How many of each a tenant has.
#[derive(sqlx::FromRow)]
pub struct AccessCounts {
    pub keys: i64,
    pub blocks: i64,
}

impl Store {
    pub async fn key(&self, id: KeyId) -> Result<Option<StoredKey>> {
        let query = sqlx::query_as("SELECT * FROM runwire.keys WHERE id = $1");
        Ok(query.bind(id).fetch_optional(&mut *self.acquire().await?).await?)
    }

    /// Newest first. Without a `scope`, everyone's.
    pub async fn keys(
        &self,
        scope: Option<&Owner>,
        after: Option<KeyId>,
        limit: i64,
    ) -> Result<Listed<StoredKey>> {
        let mut query = QueryBuilder::new("SELECT * FROM runwire.keys WHERE true");
        push_filters(&mut query, scope, &[]);
        self.page_by_id(query, "id", IdPage::newest_first(after, limit)).await
    }

    pub async fn is_blocked(&self, owner: &Owner) -> Result<bool> {
        let query = sqlx::query("SELECT FROM runwire.blocks WHERE owner = $1").bind(owner);
        Ok(query.fetch_optional(&mut *self.acquire().await?).await?.is_some())
    }
}

impl Transaction {
    pub async fn access_counts(&mut self, tenant: &str) -> Result<AccessCounts> {
        let query = sqlx::query_as(
            "SELECT (SELECT count(*) FROM runwire.keys WHERE runwire.is_in_tenant(owner, $1)) AS keys,
                    (SELECT count(*) FROM runwire.blocks WHERE runwire.is_in_tenant(owner, $1)) AS blocks",
        );
        Ok(query.bind(tenant).fetch_one(&mut *self.0).await?)
    }

    pub async fn insert_key(&mut self, key: &StoredKey) -> Result<()> {
        sqlx::query(
            "WITH noted AS (INSERT INTO runwire.access_changes (key_id) VALUES ($1))
             INSERT INTO runwire.keys (id, owner, digest, admin, agents, expires_at, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)",
        )
        .bind(key.id)
        .bind(&key.owner)
        .bind(&key.digest)
        .bind(key.admin)
        .bind(&key.agents)
        .bind(key.expires_at)
        .bind(key.created_at)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    /// It also pauses the schedules that have `stored_name` as their key, for this `reason`.
    pub async fn delete_key(&mut self, id: KeyId, stored_name: &str, reason: &str) -> Result<()> {
        sqlx::query(
            "WITH noted AS (INSERT INTO runwire.access_changes (key_id) VALUES ($1)),
                  deleted AS (DELETE FROM runwire.keys WHERE id = $1)
             UPDATE runwire.schedules SET paused = true, paused_reason = $3, revision = revision + 1, updated_at = now()
             WHERE key_name = $2 AND next_run_at IS NOT NULL AND NOT paused",
        )
        .bind(id)
        .bind(stored_name)
        .bind(reason)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    pub async fn set_blocked(&mut self, owner: &Owner, is_blocked: bool) -> Result<()> {
        self.note_access_change(owner).await?;
        let sql = match is_blocked {
            true => "INSERT INTO runwire.blocks (owner) VALUES ($1) ON CONFLICT DO NOTHING",
            false => "DELETE FROM runwire.blocks WHERE owner = $1",
        };
        sqlx::query(sql).bind(owner).execute(&mut *self.0).await?;
        Ok(())
    }
}
