//! Folds a run's events into a segment's items. It does no I/O.

use std::{collections::HashMap, mem};

use serde_json::Value;

use super::{CatchUp, Ending, Item, SegmentOptions, ToolOutcome, timing::ModelOutput};
use crate::domain::{
    ActionType, Event, PendingAction, RunStatus, StopReason, ToolCall, ToolErrorCode, Usage, pause_expiry,
};

const DIVERGED: &str = "the model's answer broke off, and its next attempt differs from the text that was sent. \
    Discard that text; the run goes on, and its own answer is whole";
const EXPIRED: &str = "nobody approved a call in time, so the run has ended";

#[derive(Default)]
pub struct Fold {
    /// The last event that was read.
    pub seq: i64,
    pub has_ended: bool,
    catch_up: CatchUp,
    /// The calls that the client has answered, and whether with a result. One may need an approval and then a result.
    answered: Vec<(String, bool)>,
    waits_for_approvals: bool,
    output: ModelOutput,
    /// The items that have not been released.
    items: Vec<Item>,
    /// How many of `items` no later event can remove.
    settled: usize,
    /// Where in `items` the open attempt begins, unless a part of it has been released.
    attempt_start: Option<usize>,
    /// The results that clients gave, by call. The event of a result has only its text.
    client_results: HashMap<String, Value>,
    subagent_actions: Vec<PendingAction>,
    usage: Usage,
    failure: Option<Ending>,
}

impl Fold {
    pub fn new(options: SegmentOptions) -> Self {
        let answered =
            options.answers.into_iter().map(|answer| (answer.tool_call_id, answer.approved.is_none()));
        Self {
            seq: options.after_seq,
            catch_up: options.catch_up,
            answered: answered.collect(),
            waits_for_approvals: options.waits_for_approvals,
            output: ModelOutput::new(options.timing),
            ..Self::default()
        }
    }

    /// Takes the run's next event, or `None` for one that was not decoded.
    pub fn push(&mut self, event: Option<Event>) {
        if self.has_ended {
            return;
        }
        self.seq += 1;
        if let Some(event) = event {
            self.apply(event);
        }
        // A sub-agent's pause counts as a pause of this run, unless it was over when the request came.
        if !self.has_ended && self.seq >= self.catch_up.head && !self.subagent_actions.is_empty() {
            self.pause(self.unanswered(&self.subagent_actions));
        }
    }

    /// The items that can be sent now. During a catch-up, the others wait for events that may remove them.
    pub fn release(&mut self) -> Vec<Item> {
        let is_live = self.has_ended || self.seq >= self.catch_up.head;
        let count = if is_live { self.items.len() } else { self.settled };
        self.attempt_start = self.attempt_start.and_then(|start| start.checked_sub(count));
        self.settled = 0;
        let kept = self.items.split_off(count);
        mem::replace(&mut self.items, kept)
    }

    /// Ends a segment whose log has closed. The items that still waited are dropped.
    pub fn cut_short(&mut self) {
        self.items.clear();
        self.end(Ending::CutShort);
    }

    fn end(&mut self, ending: Ending) {
        self.items.push(Item::End(ending, self.usage));
        self.has_ended = true;
    }

    fn apply(&mut self, event: Event) {
        let can_withdraw = self.output.can_withdraw();
        match event {
            Event::IterationStart { iteration_number, .. } => {
                self.items.push(Item::Iteration(iteration_number))
            }
            Event::LlmRequest { .. } => self.attempt_start = Some(self.items.len()),
            Event::LlmStreamChunk { content_chunk } => {
                let added = self.output.add_text(content_chunk, &mut self.items);
                added.unwrap_or_else(|_| self.diverge());
            }
            Event::LlmThinkingChunk { thinking_chunk } => {
                self.output.add_reasoning(thinking_chunk, &mut self.items)
            }
            // The tool's name may be partial until its arguments begin.
            Event::ToolCallDelta { tool_call_id: call_id, tool_name, arguments_fragment: fragment }
                if can_withdraw && !fragment.is_empty() =>
            {
                self.items.push(Item::Arguments { call_id, tool_name, fragment })
            }
            Event::BuiltinToolResult { tool, result } if can_withdraw => {
                self.items.push(Item::ProviderTool { tool, result })
            }
            Event::LlmRetry { .. } => match self.attempt_start.take() {
                _ if !can_withdraw => self.output.restart_call(),
                Some(start) => self.remove_from(start),
                None => self.items.push(Item::Withdrawn),
            },
            Event::LlmResponse { stop_reason, .. }
                if self.output.is_short_of_sent() && stop_reason != StopReason::Cancelled =>
            {
                self.diverge()
            }
            Event::LlmResponse { content, tool_calls, .. } => self.end_model_call(content, tool_calls),
            Event::Usage { usage, .. } => self.usage += usage,
            Event::MessageCreated { message } => self.items.push(Item::Citations(message.body.citations)),
            Event::ToolResult { tool_call_id: call_id, result: text, .. } => {
                let json = self.client_results.remove(&call_id);
                self.end_tool_call(call_id, ToolOutcome::Succeeded { text, json });
            }
            Event::ToolError { tool_call_id, error, code, .. } => match code {
                ToolErrorCode::Denied => self.end_tool_call(tool_call_id, ToolOutcome::Denied(error)),
                _ => self.end_tool_call(tool_call_id, ToolOutcome::Failed(error)),
            },
            Event::FileCreated { file, .. } => self.items.push(Item::File(file)),
            Event::StateSnapshot { state } => self.items.push(Item::StateSnapshot(state)),
            Event::StateDelta { patch } => self.items.push(Item::StateDelta(patch)),
            Event::Custom { name, value } => self.items.push(Item::Custom { name, value }),
            Event::ExecutionPaused { pending_actions } => {
                if pause_expiry(&pending_actions) == self.catch_up.open_pause {
                    self.pause(self.unanswered(&pending_actions));
                } else if self.seq > self.catch_up.head {
                    self.pause(pending_actions);
                }
            }
            Event::SubagentPaused { pending_actions } => self.replace_subagent_actions(pending_actions),
            Event::ExecutionResumed { actions, .. } => {
                let results = actions.into_iter().filter_map(|it| Some((it.tool_call_id, it.result?)));
                self.client_results.extend(results);
            }
            Event::ExecutionError { error_type, message, .. } => {
                self.items.extend(can_withdraw.then_some(Item::Withdrawn));
                self.failure = Some(Ending::Failed { code: error_type.into(), message });
            }
            Event::ExecutionComplete { status, stop_reason, .. } => self.complete(status, stop_reason),
            _ => {}
        }
    }

    fn end_model_call(&mut self, content: String, calls: Vec<ToolCall>) {
        self.attempt_start = None;
        self.output.end_call(content, !calls.is_empty(), &mut self.items);
        let held = &self.catch_up.held_calls;
        if self.seq <= self.catch_up.head && calls.iter().any(|call| held.contains_key(&call.id)) {
            // A client that has a call also has all that came before it.
            return self.remove_from(0);
        }
        self.items.push(Item::ModelCallEnd(calls));
        if held.is_empty() {
            self.settled = self.items.len();
        }
    }

    fn end_tool_call(&mut self, call_id: String, outcome: ToolOutcome) {
        self.items.push(Item::ToolResult { call_id, outcome });
    }

    /// A remote agent's state is kept, because its later patches build on it.
    fn remove_from(&mut self, start: usize) {
        let mut removed = self.items.split_off(start);
        removed.retain(|item| matches!(item, Item::StateSnapshot(_) | Item::StateDelta(_)));
        self.items.append(&mut removed);
    }

    /// A sub-agent's call has no result in this log, so it ends for the client once it is no longer pending.
    fn replace_subagent_actions(&mut self, pending: Vec<PendingAction>) {
        for action in mem::replace(&mut self.subagent_actions, pending) {
            if !self.subagent_actions.contains(&action)
                && let Some(outcome) = self.catch_up.held_calls.remove(&action.tool_call_id)
            {
                self.end_tool_call(action.tool_call_id, outcome);
            }
        }
    }

    fn unanswered(&self, pending: &[PendingAction]) -> Vec<PendingAction> {
        let is_answered = |action: &PendingAction| {
            let needs_result = action.action_type == ActionType::ClientTool;
            self.answered
                .iter()
                .any(|(id, is_result)| *id == action.tool_call_id && *is_result == needs_result)
        };
        pending.iter().filter(|action| !is_answered(action)).cloned().collect()
    }

    fn pause(&mut self, mut pending: Vec<PendingAction>) {
        if self.waits_for_approvals {
            pending.retain(|action| action.action_type == ActionType::ClientTool);
        }
        if !pending.is_empty() {
            self.end(Ending::Paused(pending));
        }
    }

    fn diverge(&mut self) {
        self.end(Ending::Failed { code: "answer_withdrawn", message: DIVERGED.into() });
    }

    fn complete(&mut self, status: RunStatus, stop_reason: StopReason) {
        if let Some(failure) = self.failure.take() {
            return self.end(failure);
        }
        self.items.extend(self.output.take_last_answer());
        self.end(match (status, stop_reason) {
            (RunStatus::Cancelled, _) => Ending::Cancelled,
            (_, StopReason::Expired) => Ending::Failed { code: "expired", message: EXPIRED.into() },
            _ => Ending::Completed(stop_reason),
        });
    }
}
