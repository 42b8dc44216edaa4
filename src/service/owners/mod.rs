//! An owner's usage, quota, notes and data.

mod export;
mod identity;
mod memories;

use std::{fmt::Display, time::Duration};

use chrono::NaiveDate;
use tokio::time::Instant;

use super::{Caller, Error, Listed, Result, Service, UsageGroup};
use crate::{
    domain::{Owner, Quota, QuotaStatus, UsageRow},
    store::{Backlog, StoreError, UsageFilter},
};

pub use identity::Identity;

/// How long a request works on an erasure. Housekeeping does the rest.
const ERASURE_TIMEOUT: Duration = Duration::from_secs(10);

pub struct UsageQuery {
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub group_by: Vec<UsageGroup>,
    pub offset: i64,
    pub limit: i64,
}

pub enum Erasure {
    Done,
    UnderWay,
}

impl Service {
    /// The caller's own, or for an admin those of all whom it sees.
    pub async fn usage(&self, caller: &Caller, query: UsageQuery) -> Result<Listed<UsageRow>> {
        let UsageQuery { from, to, group_by, offset, limit } = query;
        if from.zip(to).is_some_and(|(from, to)| from > to) {
            return Err(Error::invalid("from: must not be after `to`"));
        }
        let filter = UsageFilter { owner: caller.scope(), from, to, group_by: &group_by, offset };
        let _turn = self.list_turn(caller).await;
        Ok(self.store.usage(filter, limit).await?)
    }

    pub async fn quota(&self, caller: &Caller, owner: &Owner) -> Result<QuotaStatus> {
        caller.ensure_admin_or(owner)?;
        Ok(self.store.quota_status(owner, &self.config.quota).await?)
    }

    pub async fn set_quota(&self, caller: &Caller, owner: &Owner, quota: Quota) -> Result<QuotaStatus> {
        caller.ensure_admin()?;
        if let Some(tenant) = caller.tenant_name()
            && !caller.is_operators()
        {
            self.ensure_within_tenants(tenant, &quota).await?;
        }
        self.store_quota(owner, &quota).await?;
        self.quota(caller, owner).await
    }

    /// Where the tenant has no limit, its admins cannot raise the file's limit for each owner.
    async fn ensure_within_tenants(&self, tenant: &str, quota: &Quota) -> Result<()> {
        fn ensure<T: PartialOrd + Display>(field: &str, wanted: Option<T>, most: Option<T>) -> Result<()> {
            match wanted.zip(most) {
                Some((wanted, most)) if wanted > most => Err(Error::Forbidden(format!(
                    "{field}: must be at most {most}, which the operator has set"
                ))),
                _ => Ok(()),
            }
        }
        let most = self.store.quota_status(&Owner::of_tenant(tenant), &self.config.quota).await?;
        ensure("tokens_per_day", quota.tokens_per_day, most.tokens_per_day)?;
        ensure("cost_usd_per_month", quota.cost_usd_per_month, most.cost_usd_per_month)?;
        ensure("stored_bytes", quota.stored_bytes, most.stored_bytes)?;
        ensure("active_runs", quota.active_runs, most.active_runs)
    }

    pub(super) async fn store_quota(&self, owner: &Owner, quota: &Quota) -> Result<()> {
        for (field, too_low, least) in [
            ("tokens_per_day", quota.tokens_per_day.is_some_and(|tokens| tokens < 0), 0),
            ("cost_usd_per_month", quota.cost_usd_per_month.is_some_and(|usd| usd < 0.0), 0),
            ("stored_bytes", quota.stored_bytes.is_some_and(|bytes| bytes < 0), 0),
            ("active_runs", quota.active_runs.is_some_and(|runs| runs < 1), 1),
        ] {
            if too_low {
                return Err(Error::invalid(format!("{field}: must be at least {least}")));
            }
        }
        self.store.set_quota(owner, quota).await?;
        self.worker.note_quota();
        Ok(())
    }

    /// What is left after a while is erased in the background.
    pub async fn erase_owner(&self, caller: &Caller, owner: &Owner) -> Result<Erasure> {
        caller.ensure_admin()?;
        self.store.begin_erasure(owner).await?;
        let mut tx = self.store.begin_access_change(None).await?;
        tx.note_erasure(owner).await?;
        self.commit_access_change(tx).await?;
        erase_for_a_while(|| self.worker.erase_batch(owner)).await
    }
}

pub(super) async fn erase_for_a_while<F>(batch: impl Fn() -> F) -> Result<Erasure>
where
    F: Future<Output = Result<Backlog, StoreError>>,
{
    let deadline = Instant::now() + ERASURE_TIMEOUT;
    while Instant::now() < deadline {
        match batch().await {
            Ok(Backlog::More | Backlog::Busy) => {}
            Ok(Backlog::Done) => return Ok(Erasure::Done),
            Err(error @ StoreError::Unavailable(_)) => return Err(error.into()),
            // Housekeeping keeps trying, and logs the cause.
            Err(_) => break,
        }
    }
    Ok(Erasure::UnderWay)
}
