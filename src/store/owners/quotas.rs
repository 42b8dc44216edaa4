//! Owners' quotas, and how much of each is used.

use crate::{
    domain::{Owner, Quota, QuotaStatus},
    store::{Store, Transaction, db::Result},
};

impl Store {
    pub async fn quota_status(&self, owner: &Owner, default: &Quota) -> Result<QuotaStatus> {
        Ok(sqlx::query_as(
            "SELECT * FROM runwire.quota_status($1, $2, $3, $4), runwire.storage_status($1, $5), runwire.tenant_room($1)",
        )
        .bind(owner)
        .bind(default.tokens_per_day)
        .bind(default.cost_usd_per_month)
        .bind(default.active_runs)
        .bind(default.stored_bytes)
        .fetch_one(&mut *self.acquire().await?)
        .await?)
    }

    pub async fn set_quota(&self, owner: &Owner, quota: &Quota) -> Result<()> {
        sqlx::query(
            "INSERT INTO runwire.quotas VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (owner) DO UPDATE SET tokens_per_day = $2, cost_usd_per_month = $3, active_runs = $4, stored_bytes = $5",
        )
        .bind(owner)
        .bind(quota.tokens_per_day)
        .bind(quota.cost_usd_per_month)
        .bind(quota.active_runs)
        .bind(quota.stored_bytes)
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}

impl Transaction {
    /// Whether the owner is below `active_runs`. If so, it stays so until this transaction ends.
    pub async fn has_room(&mut self, owner: &Owner, default: &Quota) -> Result<bool> {
        let query = sqlx::query_scalar("SELECT runwire.has_room($1, $2)");
        Ok(query.bind(owner).bind(default.active_runs).fetch_one(&mut *self.0).await?)
    }
}
