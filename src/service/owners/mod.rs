//! An owner's usage, quota, notes and data.

mod export;
mod identity;
mod memories;

use std::time::Duration;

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
    /// The caller's own, or everyone's for an admin.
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
        self.store.set_quota(owner, &quota).await?;
        self.worker.note_quota();
        self.quota(caller, owner).await
    }

    /// What is left after a while is erased in the background.
    pub async fn erase_owner(&self, caller: &Caller, owner: &Owner) -> Result<Erasure> {
        caller.ensure_admin()?;
        self.store.begin_erasure(owner).await?;
        let deadline = Instant::now() + ERASURE_TIMEOUT;
        while Instant::now() < deadline {
            match self.worker.erase_batch(owner).await {
                Ok(Backlog::More | Backlog::Busy) => {}
                Ok(Backlog::Done) => return Ok(Erasure::Done),
                Err(error @ StoreError::Unavailable(_)) => return Err(error.into()),
                // Housekeeping keeps trying, and logs the cause.
                Err(_) => break,
            }
        }
        Ok(Erasure::UnderWay)
    }
}
