//! Where a run stands, folded from its events. The live loop and a recovering one use the same fold,
//! which is why starting, resuming and recovering need no code of their own.

use serde::Deserialize;
use serde_json::Value;

use crate::domain::{
    Action, ActionType, Event, ResumeReason, Role, RunError, RunState, RunStatus, StopReason, Timestamp,
    ToolCall, Usage, from_stored,
};

/// A provider that keeps pausing uses up an iteration after this many pauses, so that it cannot go on for ever.
const PAUSES_PER_ITERATION: u32 = 8;

#[derive(Default)]
pub struct Progress {
    pub(super) state: RunState,
    pub(super) step: Step,
    /// The run has announced that it waits in the queue.
    pub(super) waited: bool,
    pub(super) iterations: u32,
    /// Of the current question to the model.
    pub(super) attempts: u32,
    pauses: u32,
    /// How often an answer has gone back for not fitting `response_schema`.
    pub(super) corrections: u32,
    pub(super) open_prune: Option<u64>,
    pub(super) open_request: Option<OpenRequest>,
    /// The calls that have no result yet, in call order.
    pub(super) open_calls: Vec<OpenCall>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Step {
    #[default]
    Iterate,
    Ask,
    Act,
    Conclude(StopReason),
}

pub(super) struct OpenRequest {
    pub model: String,
    pub since: Timestamp,
    pub text: String,
    /// Not in the log until the call ends.
    pub usage: Option<Usage>,
}

#[derive(Clone)]
pub(super) struct OpenCall {
    pub call: ToolCall,
    pub stage: Stage,
    /// An approval has replaced the model's arguments.
    pub edited: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Stage {
    Selected,
    Pending(ActionType),
    Approved,
    Denied(Option<String>),
    /// By the client, with a result or an error.
    Answered(Result<Value, String>),
    Expired,
    Started,
}

impl Progress {
    /// Takes in one line of the run's stored log.
    pub fn replay(&mut self, line: &[u8]) -> serde_json::Result<()> {
        #[derive(Deserialize)]
        struct Timed {
            time: Timestamp,
        }
        let Timed { time } = from_stored(line)?;
        self.apply(&from_stored(line)?, || time);
        Ok(())
    }

    /// Returns whether `state` has changed.
    pub(super) fn apply(&mut self, event: &Event, time: impl FnOnce() -> Timestamp) -> bool {
        self.advance(event, time);
        self.update_state(event)
    }

    fn advance(&mut self, event: &Event, time: impl FnOnce() -> Timestamp) {
        match event {
            Event::LlmStreamChunk { content_chunk } => {
                if let Some(request) = &mut self.open_request {
                    request.text.push_str(content_chunk);
                }
            }
            Event::ExecutionQueued { .. } => self.waited = true,
            Event::ExecutionStart { .. } => self.state.started_at = Some(time()),
            Event::IterationStart { .. } => {
                (self.step, self.iterations, self.pauses) = (Step::Ask, self.iterations + 1, 0)
            }
            Event::PruneStart { before } => self.open_prune = Some(*before),
            Event::PruneEnd { .. } => self.open_prune = None,
            Event::LlmRequest { model, attempt, .. } => {
                self.attempts = *attempt;
                self.open_request = Some(OpenRequest {
                    model: model.clone(),
                    since: time(),
                    text: String::new(),
                    usage: None,
                });
            }
            Event::LlmRetry { .. } | Event::ExecutionError { .. } => self.open_request = None,
            Event::LlmResponse { tool_calls, stop_reason, .. } => {
                self.note_response(tool_calls, *stop_reason)
            }
            Event::MessageCreated { message }
                if message.body.role == Role::User && matches!(self.step, Step::Conclude(_)) =>
            {
                (self.step, self.corrections) = (Step::Ask, self.corrections + 1);
            }
            Event::ToolExecuting { tool_call_id, .. } => self.set_stage(tool_call_id, Stage::Started),
            Event::ToolResult { tool_call_id, .. } | Event::ToolError { tool_call_id, .. } => {
                self.open_calls.retain(|open| open.call.id != *tool_call_id);
                if self.open_calls.is_empty() {
                    self.step = Step::Iterate;
                }
            }
            Event::ExecutionPaused { pending_actions } => {
                for action in pending_actions {
                    self.set_stage(&action.tool_call_id, Stage::Pending(action.action_type));
                }
            }
            Event::ExecutionResumed { reason: ResumeReason::Action, actions } => {
                for open in self.open_calls.iter_mut().filter(|open| matches!(open.stage, Stage::Pending(_)))
                {
                    open.take_answer(actions.iter().find(|action| action.tool_call_id == open.call.id));
                }
            }
            _ => {}
        }
    }

    fn update_state(&mut self, event: &Event) -> bool {
        let RunState { status, outcome, .. } = &mut self.state;
        match event {
            Event::ExecutionStart { .. } | Event::ExecutionResumed { .. } => {
                *status = RunStatus::Running;
                outcome.pending_actions.clear();
            }
            Event::Usage { usage, .. } => {
                outcome.usage += *usage;
                outcome.cost_usd = outcome.usage.cost_usd;
            }
            Event::LlmResponse { content, .. } => outcome.output = Some(content.clone()),
            Event::ExecutionPaused { pending_actions } => {
                *status = RunStatus::Paused;
                outcome.pending_actions.clone_from(pending_actions);
            }
            Event::ExecutionError { error_type, message, .. } => {
                outcome.error = Some(RunError { error_type: *error_type, message: message.clone() });
            }
            Event::ExecutionComplete { status: end, stop_reason, .. } => {
                *status = *end;
                outcome.stop_reason = Some(*stop_reason);
                outcome.pending_actions.clear();
            }
            _ => return false,
        }
        true
    }

    fn note_response(&mut self, calls: &[ToolCall], stop_reason: StopReason) {
        (self.open_request, self.attempts) = (None, 0);
        self.open_calls = calls
            .iter()
            .map(|call| OpenCall { call: call.clone(), stage: Stage::Selected, edited: false })
            .collect();
        self.step = if !calls.is_empty() {
            Step::Act
        } else if stop_reason == StopReason::Pause {
            self.pauses += 1;
            if self.pauses < PAUSES_PER_ITERATION { Step::Ask } else { Step::Iterate }
        } else {
            Step::Conclude(stop_reason)
        };
    }

    fn set_stage(&mut self, call_id: &str, stage: Stage) {
        if let Some(open) = self.open_calls.iter_mut().find(|open| open.call.id == call_id) {
            open.stage = stage;
        }
    }
}

impl OpenCall {
    fn take_answer(&mut self, answer: Option<&Action>) {
        self.stage = match answer {
            None => Stage::Expired,
            Some(Action { approved: Some(true), arguments, .. }) => {
                if let Some(edited) = arguments.as_ref().filter(|edited| **edited != self.call.arguments) {
                    self.call.arguments.clone_from(edited);
                    self.edited = true;
                }
                Stage::Approved
            }
            Some(Action { approved: Some(false), reason, .. }) => Stage::Denied(reason.clone()),
            Some(Action { error: Some(error), .. }) => Stage::Answered(Err(error.clone())),
            Some(Action { result, .. }) => Stage::Answered(Ok(result.clone().unwrap_or_default())),
        };
    }
}
