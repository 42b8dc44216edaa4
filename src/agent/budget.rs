//! `max_total_tokens`, `max_cost_usd`, and the owner's quota.

use super::{
    Host,
    run_loop::{RunLoop, Stop},
    settings::{RunSettings, ToolKind},
};
use crate::domain::{Budget, Event, StopReason, Usage};

impl<H: Host> RunLoop<'_, H> {
    /// Ends the run if it has reached a limit: its own, that of a run above it, or its owner's.
    pub async fn check_budget(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        let mut spent = false;
        for budget in self.budgets(settings) {
            let delegates = || settings.tools.iter().any(|tool| matches!(tool.kind, ToolKind::Subagent));
            let mut used = self.state.summary.outcome.usage;
            if budget.run_id != self.job.id || delegates() {
                for usage in self.host.usage_of_others(budget.run_id).await {
                    used += usage;
                    self.warn_if_uncounted(settings, "a sub-agent's model", usage);
                }
            }
            spent |= budget.is_spent(used);
        }
        if !spent && !self.within_quota {
            if let Some(limit) = self.host.spent_quota(self.job.spec.has_quota).await {
                self.record([Event::Warning { message: format!("the owner's {limit} is used up") }]);
                spent = true;
            }
            self.within_quota = !spent;
        }
        if spent { Err(Stop::Completed(StopReason::Budget)) } else { Ok(()) }
    }

    /// The budgets that this run's calls count against.
    pub fn budgets(&self, settings: &RunSettings<'_>) -> Vec<Budget> {
        let (max_total_tokens, max_cost_usd) = (settings.agent.max_total_tokens, settings.agent.max_cost_usd);
        let own = Budget { run_id: self.job.id, max_total_tokens, max_cost_usd };
        let own = (max_total_tokens.is_some() || max_cost_usd.is_some()).then_some(own);
        self.job.spec.parent_budgets.iter().copied().chain(own).collect()
    }

    /// Says, once, that a limit does not count a call whose tokens or cost are not known.
    pub fn warn_if_uncounted(&mut self, settings: &RunSettings<'_>, model: &str, usage: Usage) {
        let own_limit = settings.agent.max_cost_usd.map(|_| "max_cost_usd");
        let cost_limit = own_limit.or(self.job.spec.has_cost_quota.then_some("cost_usd_per_month"));
        let message = if settings.agent.max_total_tokens.is_some() && usage.total_tokens.is_none() {
            format!("max_total_tokens cannot be enforced: {model} reports no usage")
        } else if let Some(limit) = cost_limit.filter(|_| usage.cost_usd.is_none()) {
            format!(
                "{limit} cannot be enforced: the cost of {model} is not known; give it a `price` under [models]"
            )
        } else {
            return;
        };
        if !std::mem::replace(&mut self.warned_of_budget, true) {
            self.record([Event::Warning { message }]);
        }
    }
}
