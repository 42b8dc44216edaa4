//! Which model call a `tool_choice` forces. It holds once, or the model could never answer. A client takes a forced call
//! of its own tool for the answer, so one that never reaches it, because the arguments do not fit, gets one more try.

use crate::domain::{Event, ForcedCall, RunSpec, Timestamp, ToolErrorCode, pause_expiry};

#[derive(Default)]
pub struct Forcing {
    now: Place,
    /// Where the run stood before the model's last answer, unless that was a second try.
    before_answer: Option<Place>,
    /// How many of that answer's calls have not been rejected.
    standing_calls: usize,
    /// The tool whose call was rejected, while the next model call is the second try.
    second_try_of: Option<String>,
}

#[derive(Default)]
struct Place {
    has_answered: bool,
    /// The expiries of the pauses since the model last answered, which identify them.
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
