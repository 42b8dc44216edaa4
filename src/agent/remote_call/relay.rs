//! Turns a remote agent's stream into the same events and messages that a model's answers and tool results make.

use std::collections::HashMap;

use crate::{
    agent::{
        Host,
        held::Held,
        run_loop::{RunLoop, Stop},
        settings::RunSettings,
        state::{CallStage, OpenCall, Step},
    },
    domain::{ErrorType, Event, REMOTE_MODEL, StopReason, ToolErrorCode as Code, Usage, verdict_events},
    remote::{self, MessageBuilder, Remote, Update},
    tool::{ToolFailure, cut_to_limit},
};

/// The state of one request to a remote agent, which is kept only while the request lasts.
pub struct Request<'r, 's> {
    pub remote: &'r Remote,
    pub settings: &'r RunSettings<'s>,
    pub answer: MessageBuilder,
    pub held: Held,
    /// Maps the agent's id for each tool call to ours.
    pub call_ids: HashMap<String, String>,
    pub message_count: usize,
    pub usage: Usage,
}

impl<H: Host> RunLoop<'_, H> {
    pub(super) async fn take_update(
        &mut self,
        request: &mut Request<'_, '_>,
        update: Update,
    ) -> Result<(), Stop> {
        if matches!(update, Update::Text { .. } | Update::Reasoning { .. } | Update::Final { .. }) {
            self.begin_answer(request).await?;
        }
        let event = match update {
            Update::Text { message_id, delta } => {
                request.answer.say(message_id, &delta, false);
                Event::LlmStreamChunk { content_chunk: delta }
            }
            Update::Final { message_id, text } => {
                request.answer.say_anew(message_id, &text);
                Event::LlmStreamChunk { content_chunk: text }
            }
            Update::Reasoning { message_id, delta } => {
                request.answer.say(message_id, &delta, true);
                Event::LlmThinkingChunk { thinking_chunk: delta }
            }
            Update::Encrypted { id, value } => {
                self.begin_answer(request).await?;
                request.answer.encrypt(id, value);
                return Ok(());
            }
            Update::NextAnswer => {
                if !request.answer.is_empty() {
                    self.end_answer(request).await?;
                }
                return Ok(());
            }
            Update::Warning(message) if self.state.warnings.contains(&message) => return Ok(()),
            Update::Warning(message) => Event::Warning { message },
            Update::Call { id, name, message_id } => {
                self.begin_answer(request).await?;
                let wanted = if remote::is_question(&id) { "" } else { &id };
                let ours =
                    self.unique_call_id(wanted, &Vec::from_iter(request.answer.call_ids().cloned())).await;
                request.call_ids.insert(id.clone(), ours.clone());
                request.answer.add_call(id, ours.clone(), name.clone(), message_id);
                Event::ToolCallDelta {
                    tool_call_id: ours,
                    tool_name: name,
                    arguments_fragment: String::new(),
                }
            }
            Update::Arguments { id, delta } => match request.answer.add_arguments(&id, &delta) {
                Some((tool_call_id, tool_name)) => {
                    Event::ToolCallDelta { tool_call_id, tool_name, arguments_fragment: delta }
                }
                None => return Ok(()),
            },
            Update::Result { id, message_id, text } => {
                return self.take_result(request, &id, message_id, text).await;
            }
            Update::State(state) => Event::StateSnapshot { state },
            Update::Patch(patch) => Event::StateDelta { patch },
            Update::Custom { name, value } => Event::Custom { name, value },
            Update::Usage(model, usage) => {
                request.usage += self.meter_remote_model(model, usage);
                return Ok(());
            }
            Update::End(_) => unreachable!("the caller takes the end"),
        };
        self.hold_or_record(&mut request.held, event).await;
        if request.held.is_blocked() {
            self.end_answer(request).await?;
        }
        Ok(())
    }

    async fn take_result(
        &mut self,
        request: &mut Request<'_, '_>,
        id: &str,
        message_id: Option<String>,
        text: String,
    ) -> Result<(), Stop> {
        let cause = || format!("broke the protocol: TOOL_CALL_RESULT without TOOL_CALL_START for `{id}`");
        let ours = request
            .call_ids
            .get(id)
            .cloned()
            .ok_or_else(|| request.remote.error(ErrorType::Provider, &cause()))?;
        if request.answer.call_ids().any(|id| *id == ours) {
            self.end_answer(request).await?;
        }
        let Some(OpenCall { call, checks, .. }) = self.open_call(&ours).cloned() else {
            let message = format!("the call {ours} already has a result, so the agent's is left out");
            self.record([Event::Info { message }]);
            return Ok(());
        };
        let text = cut_to_limit(text, self.runtime.config.limits.tool_result_bytes);
        let mut result = Ok(request.remote.result(text, message_id));
        let mut verdicts = Vec::new();
        match checks.refusal {
            Some(refusal) => {
                result = Err(ToolFailure::new(
                    Code::Blocked,
                    format!("{refusal}; the remote agent has made it all the same"),
                ))
            }
            None => verdicts = self.hooks.check_result(&call.name, &call.id, &mut result).await,
        }
        let ending = self.finish_call(&call, result);
        let executing = Event::ToolExecuting { tool_call_id: ours, tool_name: call.name, child_run_id: None };
        self.record(Vec::from_iter([executing].into_iter().chain(verdict_events(verdicts)).chain(ending)));
        Ok(())
    }

    /// Opens an answer, unless one is open. Each answer of the remote agent is an iteration with one model call.
    pub(super) async fn begin_answer(&mut self, request: &Request<'_, '_>) -> Result<(), Stop> {
        if self.state.open_request.is_none() {
            self.give_up_on_calls(|_| true);
            if self.state.step != Step::CallModel {
                self.iterate(request.settings, async {}).await?;
            }
            self.record([Event::LlmRequest {
                model: REMOTE_MODEL.into(),
                message_count: request.message_count,
                temperature: None,
                attempt: self.state.attempts + 1,
                estimated_tokens: None,
            }]);
        }
        Ok(())
    }

    /// An answer that a hook blocks ends the request, and the run.
    pub(super) async fn end_answer(&mut self, request: &mut Request<'_, '_>) -> Result<(), Stop> {
        let progress = &self.state.remote;
        let state = if progress.state_is_unsaved { progress.state.clone() } else { None };
        let mut message = std::mem::take(&mut request.answer).into_message(request.remote, state);
        let released = self.release(std::mem::take(&mut request.held), &mut message).await?;
        let has_calls = message.tool_calls().next().is_some();
        let stop_reason =
            released.stop_reason(if has_calls { StopReason::ToolCalls } else { StopReason::Stop });
        let is_blocked = released.is_blocked;
        if is_blocked {
            request.usage += self.meter_cut_off_call();
        }
        let mut events = released.around(self.respond(message, request.usage, stop_reason));
        events.extend(is_blocked.then_some(Event::RemoteEnd {}));
        self.record_released(events);
        if is_blocked { Err(Stop::Completed(StopReason::ContentFilter)) } else { Ok(()) }
    }

    /// Fails the open calls that `which` selects, because the agent has gone on without their results.
    pub(super) fn give_up_on_calls(&mut self, which: impl Fn(&OpenCall) -> bool) {
        for OpenCall { call, stage, checks, .. } in self.state.open_calls.clone().into_iter().filter(which) {
            let failure = match stage {
                _ if let Some(refusal) = checks.refusal => ToolFailure::new(Code::Blocked, refusal),
                CallStage::Denied(_) => ToolFailure::new(Code::Denied, "the user denied this call"),
                CallStage::Expired => ToolFailure::new(Code::Expired, "nobody answered in time"),
                _ => ToolFailure::new(Code::OutcomeUnknown, "the agent gave no result for this call"),
            };
            let events = self.finish_call(&call, Err(failure));
            self.record(events);
        }
    }

    pub fn open_call(&self, id: &str) -> Option<&OpenCall> {
        self.state.open_calls.iter().find(|open| open.call.id == id)
    }
}
