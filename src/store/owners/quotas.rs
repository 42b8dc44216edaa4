//! Owners' quotas, and how much of each is used.

use crate::{
    domain::{Owner, Quota, QuotaStatus},
    store::{Store, Transaction, db::Result},
};

impl Store {
    pub async fn quota_status(&self, owner: &Owner, default: &Quota) -> Result<QuotaStatus> {
        Ok(sqlx::query_as(
            "SELECT q.*,
                    CASE WHEN tokens_per_day IS NOT NULL THEN (
                        SELECT least(coalesce(sum(total_tokens), 0), 9e18)::bigint FROM runwire.usage WHERE owner = $1 AND day >= today
                    ) END AS tokens_today,
                    CASE WHEN cost_usd_per_month IS NOT NULL THEN (
                        SELECT coalesce(sum(cost_usd), 0)::float8 FROM runwire.usage
                        WHERE owner = $1 AND day >= date_trunc('month', today::timestamp)::date
                    ) END AS cost_usd_this_month
             FROM (
                 SELECT coalesce(min(tokens_per_day), $2) AS tokens_per_day,
                        coalesce(min(cost_usd_per_month), $3) AS cost_usd_per_month,
                        coalesce(min(active_runs), $4) AS active_runs,
                        (now() AT TIME ZONE 'UTC')::date AS today
                 FROM runwire.quotas WHERE owner = $1
             ) q",
        )
        .bind(owner)
        .bind(default.tokens_per_day)
        .bind(default.cost_usd_per_month)
        .bind(default.active_runs)
        .fetch_one(&mut *self.acquire().await?)
        .await?)
    }

    pub async fn set_quota(&self, owner: &Owner, quota: &Quota) -> Result<()> {
        sqlx::query(
            "INSERT INTO runwire.quotas VALUES ($1, $2, $3, $4)
             ON CONFLICT (owner) DO UPDATE SET tokens_per_day = $2, cost_usd_per_month = $3, active_runs = $4",
        )
        .bind(owner)
        .bind(quota.tokens_per_day)
        .bind(quota.cost_usd_per_month)
        .bind(quota.active_runs)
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
