//! The one checker for a run's log: the promises and the order of `docs/runs/events.md`.
//! What takes more than the log to see (promises 2 and 7, and the second half of 1) is in `audit`.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result, bail, ensure};
use runwire::{
    BlockId, Event, EventEnvelope, Message, Purpose, ResumeReason, Role, RunStatus, StopReason, ToolCall,
};
use serde::Deserialize;

use super::Value;

/// Checks the whole log of a run that has ended.
pub fn check(events: &[Value]) -> Result<()> {
    let mut run = Run::default();
    for (event, seq) in events.iter().zip(1..) {
        let mut step = || {
            let envelope = EventEnvelope::deserialize(event)?;
            ensure!(envelope.seq == seq, "promise 1: seq {} stands where {seq} belongs", envelope.seq);
            ensure!(["run_id", "turn"].iter().all(|it| event[it] == events[0][it]), "another run's event");
            run.apply(Event::deserialize(event)?, seq)
        };
        step().with_context(|| format!("at event {seq}, {}", event["kind"]))?;
    }
    ensure!(run.ended, "promise 3: the log has no execution_complete");
    Ok(())
}

#[derive(Default)]
struct Run {
    started: bool,
    iterations: u32,
    pruning: bool,
    /// A request to a remote agent is under way.
    is_remote: bool,
    model_call: Option<ModelCall>,
    /// A response whose message is still to come.
    answer: Option<(String, Vec<ToolCall>)>,
    /// Stored calls whose `tool_selected` is still to come.
    unselected: VecDeque<String>,
    /// Selected calls that have no tool message yet.
    calls: BTreeMap<String, Call>,
    paused: bool,
    total_tokens: Option<u64>,
    at_limit: bool,
    failed: bool,
    ended: bool,
}

#[derive(Default)]
struct ModelCall {
    text: String,
    /// The node that made the call is gone.
    orphaned: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Selected,
    Executing,
    /// It was executing when the run was resumed, or a client has posted its result.
    Resumed,
    Finished(BlockId),
}

impl Run {
    fn apply(&mut self, event: Event, seq: i64) -> Result<()> {
        ensure!(!self.ended, "promise 3: an event follows execution_complete");
        match event {
            Event::ExecutionQueued { .. } => ensure!(seq == 1, "only the first event may queue a run"),
            Event::ExecutionResumed { reason, actions } => {
                ensure!(self.paused || reason != ResumeReason::Action, "the run was not paused");
                self.paused = false;
                self.model_call.iter_mut().for_each(|call| call.orphaned = true);
                for (id, call) in &mut self.calls {
                    let has_result = actions.iter().any(|it| it.tool_call_id == *id && it.result.is_some());
                    if *call == Call::Executing || has_result {
                        *call = Call::Resumed;
                    }
                }
            }
            Event::Info { .. } | Event::Warning { .. } => {}
            Event::ExecutionError { .. } => {
                ensure!(!self.failed, "promise 3: a second execution_error");
                (self.failed, self.model_call) = (true, None);
            }
            Event::ExecutionComplete { status, stop_reason, total_tokens, .. } => {
                self.nothing_is_open()?;
                self.check_ending(status, stop_reason)?;
                ensure!(total_tokens == self.total_tokens, "usage adds up to {:?}", self.total_tokens);
                self.ended = true;
            }
            Event::ExecutionStart { .. } => {
                ensure!(!self.started, "a second execution_start");
                self.started = true;
            }
            _ if !self.started => bail!("the run has not started"),

            Event::MessageCreated { message } => self.message(&message)?,
            Event::IterationStart { iteration_number, max_iterations } => {
                self.can_go_on()?;
                ensure!(iteration_number == self.iterations, "expected iteration {}", self.iterations);
                ensure!(iteration_number < max_iterations, "more iterations than allowed");
                self.iterations += 1;
            }
            Event::IterationLimit { iterations_used } => {
                self.can_go_on()?;
                ensure!(iterations_used == self.iterations, "{} iterations were used", self.iterations);
                self.at_limit = true;
            }
            Event::HookResult { .. } => {
                ensure!(!self.paused && !self.failed, "a verdict in a run that has stopped")
            }
            _ if self.iterations == 0 => bail!("no iteration has started"),

            Event::ExecutionSteered {} => self.can_go_on()?,
            Event::SubagentPaused { .. } => ensure!(!self.calls.is_empty(), "no call is open"),

            Event::RemoteStart { .. } => self.is_remote = true,
            Event::RemoteEnd {} => ensure!(std::mem::take(&mut self.is_remote), "no remote_start"),
            Event::StateSnapshot { .. } | Event::StateDelta { .. } | Event::Custom { .. } => {
                ensure!(self.is_remote, "no remote_start");
            }

            Event::PruneStart { .. } => {
                self.can_go_on()?;
                self.pruning = true;
            }
            Event::FileCreated { tool_call_id, .. } => {
                ensure!(!self.calls.contains_key(&tool_call_id), "an output of an open call")
            }
            Event::SummaryRequest { .. } => ensure!(self.pruning, "a summary outside a prune"),
            Event::PruneEnd { .. } => {
                ensure!(self.pruning, "promise 6: no prune_start");
                self.pruning = false;
            }

            Event::LlmRequest { attempt, .. } => {
                self.can_go_on()?;
                ensure!(attempt >= 1, "attempts count from 1");
                self.model_call = Some(ModelCall::default());
            }
            Event::LlmStreamChunk { content_chunk } => self.live_model_call()?.text += &content_chunk,
            Event::LlmThinkingChunk { .. }
            | Event::ReasoningState { .. }
            | Event::ToolCallDelta { .. }
            | Event::BuiltinToolResult { .. } => drop(self.live_model_call()?),
            Event::Usage { purpose, usage, .. } => {
                match purpose {
                    Purpose::Agent if self.is_remote => {}
                    Purpose::Agent => ensure!(self.model_call.is_some(), "no model call is open"),
                    Purpose::Curator | Purpose::Summary => {
                        ensure!(self.pruning, "the pruner's usage outside a prune")
                    }
                }
                if let Some(tokens) = usage.total_tokens {
                    *self.total_tokens.get_or_insert(0) += tokens;
                }
            }
            Event::LlmRetry { .. } => drop(self.model_call.take().context("no model call is open")?),
            Event::LlmResponse { content, tool_calls, stop_reason, .. } => {
                let call = self.model_call.take().context("no model call is open")?;
                ensure!(!call.orphaned || stop_reason == StopReason::Cancelled, "promise 5: no llm_retry");
                ensure!(call.text == content, "promise 5: the chunks join to {:?}", call.text);
                if !content.is_empty() || !tool_calls.is_empty() {
                    self.answer = Some((content, tool_calls));
                }
            }

            Event::ToolSelected { tool_call_id: id, .. } => {
                ensure!(self.unselected.pop_front().as_ref() == Some(&id), "not the next stored call");
                ensure!(self.calls.insert(id, Call::Selected).is_none(), "two calls share an id");
            }
            Event::ToolExecuting { tool_call_id: id, .. } => {
                ensure!(!self.paused && !self.failed, "a tool starts in a run that has stopped");
                let before = self.advance(&id, Call::Executing)?;
                ensure!(before != Call::Executing, "the call is already executing");
            }
            Event::ToolDeferred { tool_call_id: id, .. } | Event::ToolProgress { tool_call_id: id, .. } => {
                let call = self.calls.get(&id);
                ensure!(matches!(call, Some(Call::Executing | Call::Resumed)), "the call is not executing");
            }
            Event::ToolSuspended { tool_call_id: id, .. } => {
                let before = self.advance(&id, Call::Resumed)?;
                ensure!(before == Call::Executing, "a suspension without tool_executing");
            }
            Event::ToolResult { tool_call_id: id, block_id, .. } => {
                let before = self.advance(&id, Call::Finished(block_id))?;
                ensure!(before != Call::Selected, "a result without tool_executing");
            }
            Event::ToolError { tool_call_id: id, block_id, .. } => {
                // A cancel or an expiry ends a pause with no answer.
                self.paused = false;
                self.advance(&id, Call::Finished(block_id))?;
            }
            Event::ExecutionPaused { pending_actions } => {
                ensure!(!self.paused && !pending_actions.is_empty(), "a pause with nothing new to wait for");
                let is_open = |id| self.calls.get(id).is_some_and(|call| !matches!(call, Call::Finished(_)));
                ensure!(pending_actions.iter().all(|it| is_open(&it.tool_call_id)), "no such open call");
                self.paused = true;
            }
        }
        Ok(())
    }

    fn message(&mut self, message: &Message) -> Result<()> {
        ensure!(self.model_call.is_none() && !self.pruning, "a message inside a model call or a prune");
        if self.iterations == 0 {
            return Ok(());
        }
        if message.body.role == Role::Tool {
            let call = message.body.tool_call_id.as_ref().and_then(|id| self.calls.remove(id));
            ensure!(call == Some(Call::Finished(message.block_id)), "promise 4: no result announced it");
            return Ok(());
        }
        ensure!(self.calls.is_empty(), "promise 4: a message parts a call from its result");
        if message.body.role == Role::Assistant {
            let (content, calls) = self.answer.take().unwrap_or_default();
            ensure!(message.content == content, "the message's text is not the response's");
            ensure!(message.body.tool_calls().eq(&calls), "the message's calls are not the response's");
            self.unselected.extend(calls.into_iter().map(|call| call.id));
        }
        Ok(())
    }

    /// Moves a call on, and returns where it was.
    fn advance(&mut self, id: &str, to: Call) -> Result<Call> {
        ensure!(self.unselected.is_empty(), "every tool_selected comes first");
        let call = self.calls.get_mut(id).filter(|call| !matches!(call, Call::Finished(_)));
        Ok(std::mem::replace(call.with_context(|| format!("promise 4: {id} is not an open call"))?, to))
    }

    fn live_model_call(&mut self) -> Result<&mut ModelCall> {
        let call = self.model_call.as_mut().context("no model call is open")?;
        ensure!(!call.orphaned, "promise 5: a call goes on after its node is gone");
        Ok(call)
    }

    fn nothing_is_open(&self) -> Result<()> {
        ensure!(self.model_call.is_none(), "promise 5: a model call has no end");
        ensure!(!self.pruning, "promise 6: a prune_start has no prune_end");
        ensure!(self.answer.is_none(), "promise 7: a response has no message");
        ensure!(self.unselected.is_empty(), "promise 4: a stored call has no tool_selected");
        ensure!(self.calls.is_empty(), "promise 4: no result or no message for {:?}", self.calls.keys());
        Ok(())
    }

    fn can_go_on(&self) -> Result<()> {
        ensure!(!self.paused && !self.failed && !self.at_limit, "the run goes on after it stopped");
        self.nothing_is_open()
    }

    fn check_ending(&self, status: RunStatus, stop_reason: StopReason) -> Result<()> {
        ensure!(status.has_ended(), "promise 3: {status:?} is no ending");
        let (failed, cancelled) = (status == RunStatus::Failed, status == RunStatus::Cancelled);
        ensure!(failed == self.failed, "promise 3: execution_error goes with the status failed");
        ensure!(self.started || failed || cancelled, "a run completed without starting");
        let fits = failed == (stop_reason == StopReason::Error)
            && cancelled == (stop_reason == StopReason::Cancelled)
            && self.at_limit == (stop_reason == StopReason::IterationLimit);
        ensure!(fits, "{stop_reason:?} does not fit this ending");
        Ok(())
    }
}
