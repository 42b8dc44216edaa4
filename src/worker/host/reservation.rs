//! Lets a model call start only while the limits that it shares with other runs have room for it.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{sync::Mutex as AsyncMutex, time::sleep};

use super::RunHost;
use crate::{
    agent::Allowances,
    domain::{Allowance, Owner, PlannedCall, RunId, Usage},
    store::BudgetLeft,
};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// An owner, and the nearest run whose budget its calls share.
type Limits = (Owner, Option<RunId>);

/// Calls that wait for the same limits form a line, of which only the first asks the database.
#[derive(Default)]
pub struct WaitingCalls(Mutex<HashMap<Limits, Weak<AsyncMutex<()>>>>);

impl WaitingCalls {
    fn line(&self, limits: Limits) -> Arc<AsyncMutex<()>> {
        let mut lines = self.0.lock();
        lines.retain(|_, line| line.strong_count() > 0);
        let line = lines.get(&limits).and_then(Weak::upgrade).unwrap_or_default();
        lines.insert(limits, Arc::downgrade(&line));
        line
    }
}

impl Allowances for RunHost {
    async fn usage_of_others(&self, root: RunId) -> Usage {
        let mut used = Usage::default();
        for summary in self.query(|| self.node.store.family(root, self.id)).await {
            used += summary.outcome.usage;
        }
        used
    }

    fn knows_of_quotas(&self) -> bool {
        self.node.knows_of_quotas()
    }

    async fn reserve_call(&self, call: &PlannedCall) -> Allowance {
        // Boxed, or every run would carry the state of this wait.
        Box::pin(self.wait_for_allowance(call)).await
    }
}

impl RunHost {
    async fn wait_for_allowance(&self, call: &PlannedCall) -> Allowance {
        // The ledger has this run's own usage only once that is committed.
        self.appender.usage_committed().await;
        if let Some(allowance) = self.try_reserve(call).await {
            return allowance;
        }
        let limits = (self.owner.clone(), call.budgets.last().map(|budget| budget.run_id));
        let _first_in_line = self.node.waiting_calls.line(limits).lock_owned().await;
        loop {
            match self.try_reserve(call).await {
                Some(allowance) => return allowance,
                None => sleep(POLL_INTERVAL).await,
            }
        }
    }

    async fn try_reserve(&self, call: &PlannedCall) -> Option<Allowance> {
        let Some(left) = self.budgets_left(call).await else { return Some(Allowance::BudgetSpent) };
        let store = &self.node.store;
        let quota = &self.node.runtime.config.quota;
        let allowance =
            self.query(|| store.reserve_call((self.id, self.epoch), &self.owner, call, quota, &left)).await?;
        // A call may have ended between the two queries, and then neither has counted it.
        if matches!(allowance, Allowance::Granted) && self.budgets_left(call).await.is_none() {
            return Some(Allowance::BudgetSpent);
        }
        Some(allowance)
    }

    /// `None` if one of them is spent.
    async fn budgets_left(&self, call: &PlannedCall) -> Option<Vec<BudgetLeft>> {
        let mut left = Vec::new();
        for budget in &call.budgets {
            let mut used = self.usage_of_others(budget.run_id).await;
            used += call.used;
            if budget.is_spent(used) {
                return None;
            }
            left.push(BudgetLeft {
                run_id: budget.run_id,
                tokens: budget.max_total_tokens.map(|most| (most - used.total_tokens.unwrap_or(0)) as i64),
                cost_usd: budget.max_cost_usd.map(|most| most - used.cost_usd.unwrap_or(0.0)),
            });
        }
        Some(left)
    }
}
