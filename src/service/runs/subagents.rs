//! Answers that a run takes for its paused sub-agents.

use crate::{
    domain::{Action, PendingAction, Run, pause_expiry, pauses},
    service::{Error, Result, Service},
    store::StoreError,
};

impl Service {
    /// Each sub-agent that `actions` answers and whose pause is not over, with its answers under its own ids.
    pub(super) async fn answers_by_subagent(
        &self,
        parent: &Run,
        actions: &[Action],
    ) -> Result<Vec<(Run, Vec<Action>)>> {
        let pending = &parent.outcome.pending_actions;
        let is_pending = |action: &Action| pending.iter().any(|it| it.tool_call_id == action.tool_call_id);
        // If none is pending, they are late.
        if actions.iter().any(is_pending)
            && let Some(index) = actions.iter().position(|action| !is_pending(action))
        {
            let id = &actions[index].tool_call_id;
            return Err(Error::invalid(format!("actions[{index}].tool_call_id: `{id}` is not pending")));
        }
        let mut answered = Vec::new();
        for pause in pauses(pending) {
            let answers_to = |shown: &PendingAction| -> Vec<&Action> {
                actions.iter().filter(|action| action.tool_call_id == shown.tool_call_id).collect()
            };
            if pause.iter().all(|it| answers_to(it).is_empty()) {
                continue;
            }
            if let Some(missing) = pause.iter().find(|it| answers_to(it).is_empty()) {
                return Err(Error::invalid(format!(
                    "actions: one request must answer every pending action of a sub-agent; missing: {}",
                    missing.tool_call_id
                )));
            }
            if let Some(child) = self.waiting_subagent(pause).await? {
                let rename = |(shown, own): (_, &PendingAction)| {
                    let tool_call_id = own.tool_call_id.clone();
                    answers_to(shown)
                        .into_iter()
                        .map(move |it| Action { tool_call_id: tool_call_id.clone(), ..it.clone() })
                };
                let answers = pause.iter().zip(&child.outcome.pending_actions).flat_map(rename).collect();
                answered.push((child, answers));
            }
        }
        Ok(answered)
    }

    /// Whether none of the pauses that `parent` shows is over.
    pub(super) async fn subagents_still_wait(&self, parent: &Run) -> Result<bool> {
        for pause in pauses(&parent.outcome.pending_actions) {
            if self.waiting_subagent(pause).await?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The sub-agent whose pause this is, unless that pause is over.
    pub(in crate::service) async fn waiting_subagent(&self, pause: &[PendingAction]) -> Result<Option<Run>> {
        let Some(id) = pause[0].run_id else { return Ok(None) };
        let child = match self.store.run(id).await {
            Err(StoreError::NotFound(_)) => return Ok(None),
            child => child?,
        };
        Ok(Some(child).filter(|child| {
            child.is_settled() && pause_expiry(&child.outcome.pending_actions) == pause_expiry(pause)
        }))
    }
}
