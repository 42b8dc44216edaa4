//! Enforces `max_total_tokens`, `max_cost_usd` and the owner's quota.

use super::{
    Host,
    run_loop::{RunLoop, Stop},
    settings::{RunSettings, ToolKind},
};
use crate::domain::{Allowance, Budget, ErrorType, Event, PlannedCall, REMOTE_MODEL, StopReason, Usage};

/// The tokens reserved for an answer when `max_tokens` is unset. Few answers are longer, and reserving the model's own
/// maximum would keep calls waiting while the budget is far from spent.
const LONG_ANSWER_TOKENS: u32 = 16_000;

impl<H: Host> RunLoop<'_, H> {
    /// Ends the run if its own budget, an ancestor run's budget or its owner's quota is spent. Waits while model calls
    /// that other runs have under way might spend one of these.
    pub async fn check_budget(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        if self.may_call_model {
            return Ok(());
        }
        if let Some(budget) = self.own_budget(settings) {
            let mut used = self.state.summary.outcome.usage;
            if settings.tools.iter().any(|tool| matches!(tool.kind, ToolKind::Subagent)) {
                used += self.host.usage_of_others(budget.run_id).await;
            }
            if budget.is_spent(used) {
                return Err(Stop::Completed(StopReason::Budget));
            }
        }
        let spec = &self.job.spec;
        if spec.has_quota || !spec.options.parent_budgets.is_empty() || self.host.knows_of_quotas() {
            self.reserve_call(settings).await?;
        }
        self.may_call_model = true;
        Ok(())
    }

    async fn reserve_call(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        self.open_attachments().await;
        let priced = self.runtime.ensure_priced(&settings.agent, &self.job.spec, "cost_usd_per_month");
        let most = self.likely_usage(settings);
        let call = PlannedCall {
            tokens: most.total_tokens.unwrap_or(0),
            cost_usd: priced.is_ok().then(|| most.cost_usd.unwrap_or(0.0)),
            budgets: self.job.spec.options.parent_budgets.clone(),
            used: self.state.summary.outcome.usage,
        };
        match self.host.reserve_call(&call).await {
            Allowance::Granted => Ok(()),
            Allowance::BudgetSpent => Err(Stop::Completed(StopReason::Budget)),
            Allowance::QuotaSpent(limit) => {
                self.record([Event::Warning { message: format!("the {limit} is used up") }]);
                Err(Stop::Completed(StopReason::Budget))
            }
            Allowance::Unpriced => priced.map_err(|cause| Stop::failed(ErrorType::Quota, cause)),
        }
    }

    /// A generous estimate of what the next model call will use.
    fn likely_usage(&self, settings: &RunSettings<'_>) -> Usage {
        let target = &settings.targets[0];
        let request = self.request(settings, target);
        let prompt = self.estimate_tokens(self.history.estimate_prompt(&request));
        let answer = request.max_tokens.unwrap_or(LONG_ANSWER_TOKENS);
        let answer = u64::from(answer.min(target.facts.max_output_tokens.unwrap_or(answer)));
        let usage = Usage {
            prompt_tokens: Some(prompt),
            completion_tokens: Some(answer),
            total_tokens: Some(prompt + answer),
            ..Usage::default()
        };
        let model = if settings.remote.is_some() { REMOTE_MODEL } else { &target.id };
        self.runtime.priced(self.job.spec.agent.as_deref().unwrap_or_default(), model, usage)
    }

    fn own_budget(&self, settings: &RunSettings<'_>) -> Option<Budget> {
        let max_total_tokens = settings.agent.max_total_tokens;
        let max_cost_usd = settings.agent.max_cost_usd;
        let budget = Budget { run_id: self.job.id, max_total_tokens, max_cost_usd };
        (max_total_tokens.is_some() || max_cost_usd.is_some()).then_some(budget)
    }

    /// The budgets that this run's sub-agents count against.
    pub fn budgets(&self, settings: &RunSettings<'_>) -> Vec<Budget> {
        self.job.spec.options.parent_budgets.iter().copied().chain(self.own_budget(settings)).collect()
    }
}
