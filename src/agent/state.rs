//! Where a run stands, folded from its events. The live loop and a recovering one use the same fold,
//! which is why starting, resuming and recovering need no code of their own.

mod open_call;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

pub use self::open_call::{CallStage, OpenCall};
use super::forcing::Forcing;
use crate::domain::{
    BlockId, Event, Meter, ResumeReason, Role, RunError, RunId, RunStatus, RunSummary, StopReason, Timestamp,
    ToolCall, ToolErrorCode, from_stored,
};
use crate::remote;

/// Every this many pauses by the provider count as an iteration, so that a provider cannot pause for ever.
const PAUSES_PER_ITERATION: u32 = 8;

#[derive(Default)]
pub struct RunState {
    pub summary: RunSummary,
    pub step: Step,
    /// The run has announced that it waits in the queue.
    pub waited: bool,
    pub iterations: u32,
    /// The number of `llm_request` events so far.
    pub requests: i32,
    /// The attempts so far at the current model request.
    pub attempts: u32,
    pauses: u32,
    /// How often an answer has gone back for not fitting `response_schema`.
    pub corrections: u32,
    /// The warnings so far, so that what every call leaves out is reported once.
    pub warnings: HashSet<String>,
    pub open_prune: Option<u64>,
    pub open_request: Option<OpenRequest>,
    pub meter: Meter,
    /// The calls that have no result yet, in call order.
    pub open_calls: Vec<OpenCall>,
    /// The ids of the run's tool calls so far, and of the pending actions that it has shown for its sub-agents.
    pub call_ids: HashSet<String>,
    pub remote: RemoteProgress,
    /// The first message that an iteration has added. Earlier blocks are the thread's history and the run's input.
    pub first_output: Option<BlockId>,
    /// The results that tell the model of a denial.
    pub denials: Vec<BlockId>,
    pub forcing: Forcing,
    /// Whether a call of this run, or of a sub-agent, has ended because nobody answered.
    pub has_expired_call: bool,
}

/// Where a run stands with its remote agent.
#[derive(Default)]
pub struct RemoteProgress {
    /// A request is under way.
    pub is_open: bool,
    pub finished_requests: u32,
    /// The interrupted calls whose answers have not yet been delivered to the agent.
    pub answered: Vec<OpenCall>,
    /// The agent's state, if this run has changed it.
    pub state: Option<Value>,
    /// Whether `state` has changed since a message last stored it.
    pub state_is_unsaved: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Step {
    #[default]
    Iterate,
    CallModel,
    CallTools,
    Conclude(StopReason),
}

pub struct OpenRequest {
    pub model: String,
    pub since: Timestamp,
    pub text: String,
}

impl RunState {
    /// Marks the run as started. This is for a log that could not be read whole, and so may lack its start event.
    pub fn assume_started(&mut self) {
        if self.summary.status == RunStatus::Queued {
            self.summary.status = RunStatus::Running;
        }
    }

    /// Whether one of the run's iterations has added this message.
    pub fn is_output(&self, block: BlockId) -> bool {
        self.first_output.is_some_and(|first| block >= first)
    }

    pub fn calls_at(&self, stage: &CallStage) -> Vec<OpenCall> {
        self.open_calls.iter().filter(|open| open.stage == *stage).cloned().collect()
    }

    pub fn has_call_at(&self, stage: &CallStage) -> bool {
        self.open_calls.iter().any(|open| open.stage == *stage)
    }

    /// The runs of the sub-agents that have yet to answer.
    pub fn children(&self) -> Vec<RunId> {
        let child = |open: &OpenCall| if let CallStage::Delegated(id) = open.stage { Some(id) } else { None };
        self.open_calls.iter().filter_map(child).collect()
    }

    /// Whether deferred calls and sub-agents are all that is under way, so that the run needs no node.
    pub fn only_waits(&self) -> bool {
        (self.has_call_at(&CallStage::Deferred) || !self.children().is_empty())
            && !self.has_call_at(&CallStage::Started)
    }

    /// Takes in one line of the run's stored log.
    pub fn apply_line(&mut self, line: &[u8]) -> serde_json::Result<()> {
        #[derive(Deserialize)]
        struct Timed {
            time: Timestamp,
        }
        let Timed { time } = from_stored(line)?;
        self.apply(&from_stored(line)?, time);
        Ok(())
    }

    /// Returns whether `summary` has changed.
    pub fn apply(&mut self, event: &Event, time: Timestamp) -> bool {
        self.meter.apply(event);
        self.forcing.apply(event);
        self.advance(event, time);
        self.note_user_input(event);
        let has_answer = matches!(self.step, Step::Conclude(_)) && !self.remote.is_open;
        let had_answer = std::mem::replace(&mut self.summary.has_answer, has_answer);
        self.update_summary(event) || has_answer && !had_answer
    }

    fn advance(&mut self, event: &Event, time: Timestamp) {
        match event {
            Event::LlmStreamChunk { content_chunk } => {
                if let Some(request) = &mut self.open_request {
                    request.text.push_str(content_chunk);
                }
            }
            Event::ExecutionQueued { .. } => self.waited = true,
            Event::ExecutionStart { .. } => self.summary.started_at = Some(time),
            Event::IterationStart { .. } => {
                self.step = Step::CallModel;
                self.iterations += 1;
                self.pauses = 0;
            }
            Event::Warning { message } => drop(self.warnings.insert(message.clone())),
            Event::PruneStart { before, .. } => self.open_prune = Some(*before),
            Event::PruneEnd { .. } => self.open_prune = None,
            Event::LlmRequest { model, attempt, .. } => {
                self.requests += 1;
                self.attempts = *attempt;
                self.open_request =
                    Some(OpenRequest { model: model.clone(), since: time, text: String::new() });
            }
            Event::LlmRetry { .. } | Event::ExecutionError { .. } => self.open_request = None,
            Event::LlmResponse { tool_calls, stop_reason, .. } => {
                self.note_response(tool_calls, *stop_reason)
            }
            Event::MessageCreated { message }
                if message.body.role == Role::User && matches!(self.step, Step::Conclude(_)) =>
            {
                self.step = Step::CallModel;
                self.corrections += 1;
            }
            Event::ExecutionSteered {} => self.corrections = 0,
            Event::SubagentPaused { pending_actions } => {
                self.call_ids.extend(pending_actions.iter().map(|action| action.tool_call_id.clone()))
            }
            Event::ToolExecuting { tool_call_id, child_run_id, .. } => {
                self.set_stage(tool_call_id, child_run_id.map_or(CallStage::Started, CallStage::Delegated))
            }
            Event::ToolDeferred { tool_call_id, .. } => self.set_stage(tool_call_id, CallStage::Deferred),
            Event::ToolSuspended { tool_call_id, cause, .. } => {
                if let Some(open) = self.open_call(tool_call_id) {
                    open.suspend(cause.clone());
                }
            }
            Event::ToolProgress { tool_call_id, .. } => {
                if let Some(open) = self.open_call(tool_call_id) {
                    open.reported += 1;
                }
            }
            Event::HookResult { verdict } => {
                if let Some(open) = verdict.tool_call_id.as_ref().and_then(|id| self.open_call(id)) {
                    open.take_verdict(verdict);
                }
            }
            Event::ToolResult { tool_call_id, .. } | Event::ToolError { tool_call_id, .. } => {
                self.open_calls.retain(|open| open.call.id != *tool_call_id);
                if self.open_calls.is_empty() {
                    self.step = Step::Iterate;
                }
            }
            Event::ExecutionPaused { pending_actions } => {
                for action in pending_actions {
                    if let Some(open) =
                        self.open_calls.iter_mut().find(|open| open.call.id == action.tool_call_id)
                    {
                        open.stage = CallStage::Pending(action.action_type);
                        open.interrupt_id.clone_from(&action.interrupt_id);
                    }
                }
            }
            Event::ExecutionResumed { reason: ResumeReason::Action, actions } => {
                for open in
                    self.open_calls.iter_mut().filter(|open| matches!(open.stage, CallStage::Pending(_)))
                {
                    open.take_answer(actions.iter().find(|action| action.tool_call_id == open.call.id));
                    self.remote.answered.extend(open.interrupt_id.is_some().then(|| open.clone()));
                }
            }
            Event::RemoteStart { .. } => self.remote.is_open = true,
            Event::RemoteEnd {} => self.note_remote_end(),
            Event::StateSnapshot { state } => {
                self.remote.state = Some(state.clone());
                self.remote.state_is_unsaved = true;
            }
            Event::StateDelta { patch } => {
                // The patch was applied successfully before it was recorded, so the result can be ignored.
                remote::apply_patch(self.remote.state.get_or_insert_default(), patch, usize::MAX).ok();
                self.remote.state_is_unsaved = true;
            }
            _ => {}
        }
    }

    /// Notes what counts as the user's input: where the run's own output starts, denials, and expired calls.
    fn note_user_input(&mut self, event: &Event) {
        match event {
            Event::MessageCreated { message } if self.iterations > 0 => {
                self.first_output.get_or_insert(message.block_id);
            }
            Event::ToolError { code: ToolErrorCode::Denied, block_id, .. } => self.denials.push(*block_id),
            Event::ToolError { code: ToolErrorCode::Expired, .. } => self.has_expired_call = true,
            _ => {}
        }
    }

    fn update_summary(&mut self, event: &Event) -> bool {
        let RunSummary { status, outcome, steered, .. } = &mut self.summary;
        match event {
            Event::ExecutionStart { .. } | Event::ExecutionResumed { .. } => {
                if std::mem::replace(status, RunStatus::Running) == RunStatus::Paused {
                    outcome.pending_actions.clear();
                }
            }
            Event::ExecutionSteered {} => *steered += 1,
            Event::SubagentPaused { pending_actions } => outcome.pending_actions.clone_from(pending_actions),
            Event::FileCreated { file, .. } => {
                outcome.files.retain(|earlier| earlier.path != file.path);
                outcome.files.push(file.clone());
            }
            Event::Usage { usage, .. } => {
                outcome.usage += *usage;
                outcome.cost_usd = outcome.usage.cost_usd;
            }
            // A remote agent may add a tool call after its last text, and that empty response must
            // not erase the output.
            Event::LlmResponse { content, .. } if content.is_empty() && self.remote.is_open => {
                outcome.output.get_or_insert_default();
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
        self.open_request = None;
        self.attempts = 0;
        self.remote.state_is_unsaved = false;
        self.call_ids.extend(calls.iter().map(|call| call.id.clone()));
        self.open_calls = calls.iter().cloned().map(OpenCall::new).collect();
        self.step = if !calls.is_empty() {
            Step::CallTools
        } else if stop_reason == StopReason::Pause {
            self.pauses += 1;
            if self.pauses < PAUSES_PER_ITERATION { Step::CallModel } else { Step::Iterate }
        } else {
            Step::Conclude(stop_reason)
        };
    }

    fn note_remote_end(&mut self) {
        self.remote.is_open = false;
        self.remote.finished_requests += 1;
        self.remote.answered.clear();
        self.open_calls.iter_mut().for_each(|open| open.interrupt_id = None);
        if self.open_calls.is_empty() && self.step != Step::Conclude(StopReason::ContentFilter) {
            self.step = Step::Conclude(StopReason::Stop);
        }
    }

    fn open_call(&mut self, call_id: &str) -> Option<&mut OpenCall> {
        self.open_calls.iter_mut().find(|open| open.call.id == call_id)
    }

    fn set_stage(&mut self, call_id: &str, stage: CallStage) {
        if let Some(open) = self.open_call(call_id) {
            open.stage = stage;
        }
    }
}
