//! Calling the model, through retries and fallbacks, until it has answered.

use std::time::Duration;

use futures_util::StreamExt;

use super::{
    Host,
    run_loop::{RunLoop, Stop},
    settings::RunSettings,
};
use crate::{
    domain::{
        ErrorType, Event, MessageBody, Part, PromptSize, Purpose, Role, RunError, StopReason, Timestamp,
        ToolCall, Usage, fresh_call_id, is_portable_call_id,
    },
    provider::{ModelError, ModelEvent, ModelStream, Reply, Retries, Target},
};

impl<H: Host> RunLoop<'_, H> {
    pub async fn call_model(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        let (mut retries, mut refused_as_too_long) = (Retries::new(&settings.targets), false);
        loop {
            let target = retries.target();
            self.check_budget(settings).await?;
            self.prune(settings, target, refused_as_too_long).await?;
            let Err(error) = self.call(settings, &mut retries).await else { return Ok(()) };
            self.record_usage();

            refused_as_too_long =
                error.error_type == ErrorType::ContextLength && settings.agent.pruner.enabled;
            let delay = if refused_as_too_long {
                self.ensure_prunable(&error)?;
                Duration::ZERO
            } else if let Some(delay) = retries.after(&error) {
                delay
            } else {
                let ModelError { error_type, message, causes, .. } = error;
                // Bare, "incorrect API key" would read as being about the caller's key.
                let message = format!("{}: {message}", target.id);
                return Err(Stop::Failed { error: RunError { error_type, message }, causes });
            };
            self.record([Event::LlmRetry {
                attempt: self.state.attempts,
                delay_ms: delay.as_millis() as u64,
                reason: error.message,
                model: retries.target().id.clone(),
            }]);
            tokio::time::sleep(delay).await;
        }
    }

    async fn call(
        &mut self,
        settings: &RunSettings<'_>,
        retries: &mut Retries<'_>,
    ) -> Result<(), ModelError> {
        let target = retries.target();
        let mut request = settings.request(target, self.history.has_parked());
        let guessed = self.history.estimate_prompt(&request);
        self.record([Event::LlmRequest {
            model: target.id.clone(),
            message_count: self.history.view().len() + usize::from(request.instructions.is_some()),
            temperature: request.temperature,
            attempt: self.state.attempts + 1,
        }]);
        let admission = retries.admit(&self.job.owner).await?;
        // Nothing is paid for while the log cannot keep the answer.
        self.host.commit().await;
        request.messages = self.history.view();
        let stream = target.client.stream(&request);
        drop(request);

        let mut reply = self.relay(stream, target).await;
        target.gate.report(&target.name, admission, reply.as_mut().err());
        let reply = reply?;
        let usage = self.record_usage().unwrap_or_default();
        // What a provider's own tools read is counted as prompt, but is not in ours.
        if let Some(reported) = usage
            .prompt_tokens
            .filter(|_| !reply.parts.iter().any(|part| matches!(part, Part::BuiltinTool { .. })))
        {
            self.state.summary.prompt_size = Some(PromptSize { reported, guessed });
        }
        let answer =
            MessageBody { citations: reply.citations, ..MessageBody::new(Role::Assistant, reply.parts) };
        let events = self.respond(answer, usage, reply.stop_reason);
        self.record(events);
        self.warn_if_uncounted(settings, &target.id, usage);
        Ok(())
    }

    /// Records the model's events as they come, and returns its reply with the ids that its calls were given.
    async fn relay(&mut self, mut stream: ModelStream, target: &Target) -> Result<Reply, ModelError> {
        let (mut call_ids, mut calls) = (Vec::new(), Vec::new());
        loop {
            let event = match stream.next().await.expect("a model stream ends with a reply or an error")? {
                ModelEvent::Text(content_chunk) => Event::LlmStreamChunk { content_chunk },
                ModelEvent::Reasoning(thinking_chunk) => Event::LlmThinkingChunk { thinking_chunk },
                ModelEvent::ReasoningState(state) => {
                    Event::ReasoningState { provider: state.provider, state: state.data }
                }
                ModelEvent::BuiltinToolResult { tool, result } => Event::BuiltinToolResult { tool, result },
                ModelEvent::ToolCallDelta { index, id, name, fragment } => {
                    while call_ids.len() <= index {
                        call_ids.push(self.unique_call_id(&id, &call_ids).await);
                    }
                    Event::ToolCallDelta {
                        tool_call_id: call_ids[index].clone(),
                        tool_name: name,
                        arguments_fragment: fragment,
                    }
                }
                // Calls are announced with the whole answer, since until then it may be withdrawn.
                ModelEvent::ToolCall { index, call } => {
                    calls.push(ToolCall { id: call_ids[index].clone(), ..call });
                    continue;
                }
                ModelEvent::Usage(usage) => {
                    if let Some(request) = &mut self.state.open_request {
                        request.usage = Some(target.priced(usage));
                    }
                    continue;
                }
                ModelEvent::Done(mut reply) => {
                    let places = reply.parts.iter_mut().filter_map(|part| match part {
                        Part::ToolCall { call, .. } => Some(call),
                        _ => None,
                    });
                    places.zip(calls).for_each(|(place, call)| *place = call);
                    return Ok(reply);
                }
            };
            self.record([event]);
            self.host.wait_for_room().await;
        }
    }

    /// The provider's id if it is valid everywhere and new to the thread, else one of ours.
    async fn unique_call_id(&self, id: &str, siblings: &[String]) -> String {
        let usable = is_portable_call_id(id)
            && !siblings.iter().any(|sibling| sibling == id)
            && !self.history.has_call(id)
            && (!self.history.has_parked() || self.host.results_of(&[id.into()]).await.is_empty());
        if usable { id.into() } else { fresh_call_id() }
    }

    /// Records what the open call has used, if its provider has said.
    fn record_usage(&mut self) -> Option<Usage> {
        let request = self.state.open_request.as_mut()?;
        let (model, usage) = (request.model.clone(), request.usage.take()?);
        self.record([Event::Usage { model, purpose: Purpose::Agent, usage }]);
        Some(usage)
    }

    /// The events that end the open call with `answer`.
    fn respond(&mut self, answer: MessageBody, usage: Usage, stop_reason: StopReason) -> Vec<Event> {
        let since = self.state.open_request.as_ref().map(|request| request.since);
        let mut events = vec![Event::LlmResponse {
            content: answer.text(),
            tool_calls: answer.tool_calls().cloned().collect(),
            tokens: usage.into(),
            latency_ms: since.map_or(0, |since| Timestamp::now().millis_since(since)),
            stop_reason,
        }];
        let selections: Vec<Event> = answer
            .tool_calls()
            .cloned()
            .map(|call| Event::ToolSelected {
                tool_call_id: call.id,
                tool_name: call.name,
                arguments: call.arguments,
                raw_arguments: call.raw_arguments,
            })
            .collect();
        if !(answer.incomplete && answer.text().is_empty()) {
            events.push(self.add_message(answer));
        }
        events.extend(selections);
        events
    }

    /// The events that end an open call after a cancel. The text so far is kept; calls so far are not.
    pub fn cancel_model_call(&mut self) -> Vec<Event> {
        let usage = self.record_usage().unwrap_or_default();
        let Some(request) = &self.state.open_request else { return vec![] };
        let answer =
            MessageBody { incomplete: true, ..MessageBody::from_text(Role::Assistant, &request.text) };
        self.respond(answer, usage, StopReason::Cancelled)
    }
}
