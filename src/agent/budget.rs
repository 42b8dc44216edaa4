//! `max_total_tokens` and `max_cost_usd`.

use super::{
    Host,
    run_loop::{RunLoop, Stop},
    settings::{RunSettings, ToolKind},
};
use crate::domain::{Event, StopReason, Usage};

impl<H: Host> RunLoop<'_, H> {
    /// Ends the run if it and its sub-agents have reached a limit.
    pub async fn check_budget(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        let (max_tokens, max_cost) = (settings.agent.max_total_tokens, settings.agent.max_cost_usd);
        let mut used = self.state.summary.outcome.usage;
        if (max_tokens.is_some() || max_cost.is_some())
            && settings.tools.iter().any(|tool| matches!(tool.kind, ToolKind::Subagent))
        {
            for usage in self.host.delegated_usage().await {
                used += usage;
                self.warn_if_uncounted(settings, "a sub-agent's model", usage);
            }
        }
        if reached(used.total_tokens, max_tokens) || reached(used.cost_usd, max_cost) {
            return Err(Stop::Completed(StopReason::Budget));
        }
        Ok(())
    }

    /// Says, once, that a limit does not count a call whose tokens or cost are not known.
    pub fn warn_if_uncounted(&mut self, settings: &RunSettings<'_>, model: &str, usage: Usage) {
        let message = if settings.agent.max_total_tokens.is_some() && usage.total_tokens.is_none() {
            format!("max_total_tokens cannot be enforced: {model} reports no usage")
        } else if settings.agent.max_cost_usd.is_some() && usage.cost_usd.is_none() {
            format!(
                "max_cost_usd cannot be enforced: the cost of {model} is not known; give it a `price` under [models]"
            )
        } else {
            return;
        };
        if !std::mem::replace(&mut self.warned_of_budget, true) {
            self.record([Event::Warning { message }]);
        }
    }
}

fn reached<T: PartialOrd>(used: Option<T>, limit: Option<T>) -> bool {
    used.zip(limit).is_some_and(|(used, limit)| used >= limit)
}
