//! Decides which model call a `tool_choice` forces. Only one call is forced, or the model could never answer. A client
//! treats a forced call of its own tool as the answer, so if that call is rejected for invalid arguments, the next
//! model call is forced too.

use crate::domain::{Event, ForcedCall, RunSpec, Timestamp, ToolErrorCode, pause_expiry};

#[derive(Default)]
pub struct Forcing {
    now: Place,
    /// The value of `now` before the model's last answer, unless that answer was a second try.
    before_answer: Option<Place>,
    /// How many tool calls of the last answer have not been rejected.
    standing_calls: usize,
    /// The tool whose call was rejected. It is set while the next model call is the second try.
    second_try_of: Option<String>,
}

#[derive(Default)]
struct Place {
    has_answered: bool,
    /// The pauses since the model last answered, each identified by its expiry time.
    pauses: Vec<Timestamp>,
}

impl Forcing {
    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::ExecutionPaused { pending_actions } | Event::SubagentPaused { pending_actions } => {
                self.now.pauses.extend(pause_expiry(pending_actions));
            }
            Event::LlmResponse { tool_calls, .. } => {
                let before = std::mem::replace(&mut self.now, Place { has_answered: true, pauses: vec![] });
                self.before_answer = self.second_try_of.take().is_none().then_some(before);
                self.standing_calls = tool_calls.len();
            }
            Event::ToolError { code: ToolErrorCode::InvalidArguments, tool_name, .. } => {
                self.standing_calls = self.standing_calls.saturating_sub(1);
                if self.standing_calls == 0
                    && let Some(before) = self.before_answer.take()
                {
                    self.now = before;
                    self.second_try_of = Some(tool_name.clone());
                }
            }
            _ => {}
        }
    }

    /// Whether the next model call is the one that is forced.
    pub fn holds(&self, spec: &RunSpec) -> bool {
        let is_clients = |name: &String| spec.settings.client_tools.iter().any(|tool| tool.name == *name);
        match spec.options.forced_call {
            _ if !self.second_try_of.as_ref().is_none_or(is_clients) => false,
            Some(ForcedCall::AlreadyMade) => false,
            Some(ForcedCall::AfterPause(pause)) => self.now.pauses.contains(&pause),
            None => !self.now.has_answered,
        }
    }
}
