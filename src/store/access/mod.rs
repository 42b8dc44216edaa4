//! Tenants, keys and blocks. Each node holds a copy of them, so every change is noted in `access_changes`.

mod erasure;
mod keys;
mod tenants;

use super::{Store, StoreError, Transaction, credentials::SealedCredential, db::Result};
use crate::domain::{KeyId, Owner, StoredKey, Tenant};

/// What has changed: blocks by their owners, tenants as whole owners, and keys.
#[derive(Default)]
pub struct AccessChanges {
    pub revision: i64,
    pub owners: Vec<Owner>,
    pub keys: Vec<KeyId>,
    /// Those of `owners` whose data is being erased.
    pub erased: Vec<Owner>,
}

pub struct AccessRows {
    pub tenants: Vec<Tenant>,
    /// Of those tenants.
    pub provider_keys: Vec<SealedCredential>,
    pub keys: Vec<StoredKey>,
    pub blocked: Vec<Owner>,
}

impl Store {
    pub async fn access_revision(&self) -> Result<i64> {
        let query = sqlx::query_scalar("SELECT coalesce(max(revision), 0) FROM runwire.access_changes");
        Ok(query.fetch_one(&mut *self.acquire().await?).await?)
    }

    pub async fn access_changes_after(&self, revision: i64) -> Result<Option<AccessChanges>> {
        let query = sqlx::query_as(
            "SELECT revision, owner, key_id, is_erasure FROM runwire.access_changes WHERE revision > $1 ORDER BY 1",
        );
        let rows: Vec<(i64, Option<Owner>, Option<KeyId>, bool)> =
            query.bind(revision).fetch_all(&mut *self.acquire().await?).await?;
        Ok(rows.into_iter().fold(
            None,
            |changes: Option<AccessChanges>, (revision, owner, key, is_erasure)| {
                let mut changes = AccessChanges { revision, ..changes.unwrap_or_default() };
                if is_erasure {
                    changes.erased.extend(owner.clone());
                }
                changes.owners.extend(owner);
                changes.keys.extend(key);
                Some(changes)
            },
        ))
    }

    /// The rows that `changed` names, as far as they exist now, or else all.
    pub async fn access_rows(&self, changed: Option<&AccessChanges>) -> Result<AccessRows> {
        let owners = changed.map(|changed| &changed.owners);
        let names = owners.map(|owners| {
            Vec::from_iter(owners.iter().filter(|it| it.is_whole_tenant()).filter_map(Owner::tenant))
        });
        // Not prepared, since all rows and a few rows need different plans.
        let mut pinned = self.pin().await?;
        let tenants: Vec<Tenant> =
            sqlx::query_as("SELECT * FROM runwire.tenants WHERE deleted_at IS NULL AND ($1::text[] IS NULL OR name = ANY ($1))")
                .bind(names)
                .persistent(false)
                .fetch_all(pinned.connection())
                .await?;
        let keys = sqlx::query_as("SELECT * FROM runwire.keys WHERE $1::uuid[] IS NULL OR id = ANY ($1)")
            .bind(changed.map(|changed| &changed.keys))
            .persistent(false)
            .fetch_all(pinned.connection())
            .await?;
        let blocked = sqlx::query_scalar(
            "SELECT owner FROM runwire.blocks WHERE $1::text[] IS NULL OR owner = ANY ($1)",
        )
        .bind(owners)
        .persistent(false)
        .fetch_all(pinned.connection())
        .await?;
        drop(pinned);
        let whole = Vec::from_iter(tenants.iter().map(|tenant| Owner::of_tenant(&tenant.name)));
        Ok(AccessRows { provider_keys: self.sealed_credentials(&whole).await?, tenants, keys, blocked })
    }

    /// Nodes read all rows again far more often than this.
    pub async fn expire_access_changes(&self) -> Result<()> {
        let query =
            sqlx::query("DELETE FROM runwire.access_changes WHERE changed_at < now() - interval '1 day'");
        query.execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    /// Begins a change of tenants, keys or blocks. They take turns, so that a node which has seen one change has seen
    /// all earlier ones. It fails if the change is within a `tenant` that is gone.
    pub async fn begin_access_change(&self, tenant: Option<&str>) -> Result<Transaction> {
        let mut tx = self.begin().await?;
        sqlx::query("SELECT pg_advisory_xact_lock(hashtextextended('runwire access', 0))")
            .execute(&mut *tx.0)
            .await?;
        if let Some(tenant) = tenant {
            let find = sqlx::query("SELECT FROM runwire.tenants WHERE name = $1 AND deleted_at IS NULL");
            find.bind(tenant).fetch_optional(&mut *tx.0).await?.ok_or(StoreError::NotFound("tenant"))?;
        }
        Ok(tx)
    }
}

impl Transaction {
    /// Of an owner, or of a whole tenant.
    pub async fn note_erasure(&mut self, owner: &Owner) -> Result<()> {
        let query = sqlx::query("INSERT INTO runwire.access_changes (owner, is_erasure) VALUES ($1, true)");
        query.bind(owner).execute(&mut *self.0).await?;
        Ok(())
    }

    /// For a change to an owner's block, or to a whole tenant.
    pub async fn note_access_change(&mut self, owner: &Owner) -> Result<()> {
        sqlx::query("INSERT INTO runwire.access_changes (owner) VALUES ($1)")
            .bind(owner)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }
}
