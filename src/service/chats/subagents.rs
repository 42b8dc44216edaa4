//! To a front end, a sub-agent's pause is a pause of the run that it follows.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::conversation::{ClientCall, ClientReply};
use crate::domain::{BlockId, Event, PendingAction, ToolErrorCode};

/// The call's true result goes to the sub-agent alone.
const HANDED_ON: &str = "The sub-agent has gone on.";

#[derive(Default)]
pub struct SubagentPauses {
    pending: Vec<PendingAction>,
    /// How each call that the client holds is to end there, once it is no longer pending. `None` for a denial.
    endings: HashMap<String, Option<Result<String, String>>>,
}

impl SubagentPauses {
    pub fn new(reply: &ClientReply) -> Self {
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        let ending = |call: &ClientCall| {
            let is_denied = call.verdict.as_ref().is_some_and(|verdict| !verdict.approved);
            let result = call.result.clone().map_or(Ok(HANDED_ON.into()), |result| result.map(text));
            (call.id.clone(), (!is_denied).then_some(result))
        };
        Self { pending: vec![], endings: reply.calls().map(ending).collect() }
    }

    /// Takes the new list, and returns the events that end the client's calls which have left it.
    pub fn replace(&mut self, pending: Vec<PendingAction>) -> Vec<Event> {
        let mut over = std::mem::replace(&mut self.pending, pending);
        over.retain(|action| !self.pending.contains(action));
        let end = |PendingAction { tool_call_id, tool_name, .. }| {
            let (block_id, denied) =
                (BlockId(0), (ToolErrorCode::Denied, "the user denied this call".into()));
            let (code, error) = match self.endings.remove(&tool_call_id)? {
                Some(Ok(result)) => {
                    return Some(Event::ToolResult {
                        tool_call_id,
                        tool_name,
                        result,
                        duration_ms: 0,
                        block_id,
                    });
                }
                Some(Err(error)) => (ToolErrorCode::Failed, error),
                None => denied,
            };
            Some(Event::ToolError { tool_call_id, tool_name, error, code, block_id })
        };
        over.into_iter().filter_map(end).collect()
    }

    /// The pause that the client is to see, if any action is not `answered`.
    pub fn pause(&self, answered: &HashSet<String>) -> Option<Event> {
        let open = self.pending.iter().filter(|action| !answered.contains(&action.tool_call_id));
        let pending_actions: Vec<_> = open.cloned().collect();
        (!pending_actions.is_empty()).then_some(Event::ExecutionPaused { pending_actions })
    }
}
