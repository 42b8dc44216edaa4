//! Calling the model, through retries and fallbacks, until it has answered.

use std::time::Duration;

use futures_util::StreamExt;

use super::{
    Host,
    context::{Fitter, Trait, client_results, unprunable, view},
    held::Held,
    run_loop::{RunLoop, Stop},
    settings::RunSettings,
};
use crate::{
    config::Secret,
    cpu,
    domain::{
        CallSettings, ErrorType, Event, MessageBody, Part, PromptSize, Role, RunError, StopReason, Timestamp,
        ToolCall, ToolChoice, Usage, fresh_call_id, is_portable_call_id,
    },
    provider::{ModelError, ModelEvent, ModelRequest, ModelStream, Reply, Retries, Target, is_blank},
};

/// A model's answer as it has come, before any hook has seen its end.
struct WholeReply<'t> {
    reply: Reply,
    target: &'t Target,
    asked: CallSettings,
    /// Our guess at the prompt's tokens.
    guessed: u64,
}

impl<H: Host> RunLoop<'_, H> {
    pub async fn call_model(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        self.open_attachments().await;
        self.hold_history().await;
        self.note_found_tools(settings);
        let mut retries = Retries::new(&settings.targets);
        let mut too_long = false;
        let job = self.job;
        let memory = &self.runtime.traits;
        let mut fitter = Fitter::new(retries.target(), job, memory, &self.traits);
        loop {
            let target = retries.target();
            if target.id != fitter.target.id {
                fitter = Fitter::new(target, job, memory, &self.traits);
            }
            self.check_budget(settings).await?;
            self.prune(settings, target, too_long).await?;
            self.read_documents(target, &fitter.traits()).await;
            let mut held = Held::default();
            let error = match self.call(settings, &mut retries, &fitter, &mut held).await {
                Ok(whole) => {
                    fitter.remember(&mut self.traits);
                    return self.accept(whole, held).await;
                }
                Err(error) => error,
            };
            self.meter_failed_call(&error);
            let overflow = error.error_type == ErrorType::ContextLength;
            let prunable = overflow && self.can_shorten(settings, target);
            // Some servers refuse a request with a server error. That differs from an outage only
            // in outlasting the retries.
            let certain = !error.retryable || retries.are_spent();
            let refitted = (error.refusal || (overflow && !prunable)) && {
                let asked = self.request(settings, target);
                cpu::sized(self.history.bytes(), || fitter.refit(&self.history, &asked, &error, certain))
            };
            too_long = prunable && !refitted;
            let delay = if refitted || too_long {
                Duration::ZERO
            } else if overflow && settings.agent.has_pruner() {
                return Err(Stop::failed(ErrorType::ContextLength, unprunable(&error.message)));
            } else if let Some(delay) = retries.after(&error) {
                delay
            } else {
                let ModelError { error_type, message, causes, .. } = fitter.into_error(error);
                // Without the model's name, "incorrect API key" would read as being about the caller's key.
                let message = format!("{}: {message}", target.id);
                return Err(Stop::Failed { error: RunError { error_type, message }, causes });
            };
            self.record([Event::LlmRetry {
                attempt: self.state.attempts,
                delay_ms: delay.as_millis() as u64,
                reason: error.message,
                model: retries.target().id.clone(),
            }]);
            // Frees the discarded answer's memory, for which other runs may be waiting.
            self.hold_history().await;
            tokio::time::sleep(delay).await;
        }
    }

    async fn call<'t>(
        &mut self,
        settings: &RunSettings<'_>,
        retries: &mut Retries<'t>,
        fitter: &Fitter<'_>,
        held: &mut Held,
    ) -> Result<WholeReply<'t>, ModelError> {
        let target = retries.target();
        let mut traits = fitter.traits();
        let bytes = self.history.bytes();
        traits.extend(self.traits_of_history(settings));
        let asked = self.request(settings, target);
        let guessed = self.history.estimate_prompt(&asked);
        let record = cpu::sized(asked.instructions.map_or(0, str::len), || {
            self.recorder.record(self.state.requests + 1, &self.history, &asked, target, &traits)
        });
        let message_count =
            cpu::sized(bytes, || view(&self.history, &asked, target, &traits).message_count());
        self.host.append_request(record);
        self.record([Event::LlmRequest {
            model: target.id.clone(),
            message_count,
            temperature: asked.temperature,
            attempt: self.state.attempts + 1,
            estimated_tokens: target.is_billed().then(|| self.estimate_tokens(guessed)),
        }]);
        self.note_sent(false);
        let api_key = self.key_for(target).await?;
        let permit = retries.acquire(&self.job.owner).await?;
        // Commit first, so that no call is paid for while the log cannot store its answer, and no model acts on a
        // result that a crash could still lose.
        self.host.commit().await;
        self.note_sent(true);
        // The view is built again here and dropped, so that the call holds no copy of the messages while it waits.
        let (stream, warnings) = cpu::sized(bytes, || {
            let view = view(&self.history, &asked, target, &traits);
            (target.client.stream(&ModelRequest { api_key, ..view.request() }), view.warnings)
        });

        let mut reply = self.relay(settings, stream, fitter, warnings, held).await;
        target.gate.report(permit, reply.as_mut().err());
        Ok(WholeReply { reply: reply?, target, asked: asked.call, guessed })
    }

    /// Meters the call, and records its answer as the hooks leave it.
    async fn accept(&mut self, whole: WholeReply<'_>, held: Held) -> Result<(), Stop> {
        let WholeReply { reply, target, asked, guessed } = whole;
        let is_cut_off = held.is_blocked();
        let mut answer =
            MessageBody { citations: reply.citations, ..MessageBody::new(Role::Assistant, reply.parts) };
        // The provider counts what its own tools read as prompt tokens, so that figure does not measure our prompt.
        let has_own_tools = answer.parts.iter().any(|part| matches!(part, Part::BuiltinTool { .. }));
        let released = self.release(held, &mut answer).await;
        // Metered only now, or the answer would wait behind a commit of its usage.
        let usage = if is_cut_off { self.meter_cut_off_call() } else { self.meter_whole_call() };
        if let Some(reported) = usage.prompt_tokens
            && !usage.estimated
            && !reply.continued
            && !has_own_tools
        {
            self.state.summary.prompt_size = Some(PromptSize { reported, guessed });
        }
        let released = released?;
        answer.citations.extend(self.cited_sources(&answer.text()).await);
        let stop_reason = released.stop_reason(reply.stop_reason);
        if stop_reason == StopReason::Stop && answer.parts.iter().all(is_blank) {
            self.record([Event::Warning { message: format!("{} gave an empty answer", target.id) }]);
        }
        if !released.is_blocked
            && let Some(broken) = broken_setting(&asked, &answer)
        {
            self.record([Event::Warning { message: format!("{} did not honour `{broken}`", target.id) }]);
        }
        let events = self.respond(answer, usage, stop_reason);
        self.record(released.around(events));
        Ok(())
    }

    /// The tenant's own key, if the provider is to be called with one.
    pub async fn key_for(&self, target: &Target) -> Result<Option<Secret>, ModelError> {
        let Some((name, tenant)) = target.credential.as_deref().zip(self.job.owner.tenant()) else {
            return Ok(None);
        };
        let missing = || {
            ModelError::unsent(ErrorType::Authentication, format!("the tenant has no credential `{name}`"))
        };
        self.host.provider_key(tenant, name).await.map(Some).ok_or_else(missing)
    }

    /// The traits that decide how this run is shown clients' results and the cancelled answers that it retries.
    fn traits_of_history(&self, settings: &RunSettings<'_>) -> Vec<Trait> {
        let blocks = self.history.blocks();
        let answered = client_results::answered_by_client(blocks.iter().map(|block| &block.body));
        let of_server =
            answered.into_iter().filter(|name| settings.is_server_tool(&self.runtime.config, name));
        let mut traits: Vec<Trait> = of_server.map(|name| Trait::ServerTool(name.into())).collect();
        if self.job.spec.options.retry_of.is_some() {
            let earlier = blocks.iter().rev().skip_while(|block| self.state.is_output(block.id));
            traits.extend(
                earlier.take_while(|block| block.body.incomplete).map(|block| Trait::Withdrawn(block.id)),
            );
        }
        traits
    }

    /// Records the model's events as they come, and returns its reply with the ids that its calls were given.
    /// `warnings` are recorded only once the model accepts the request, since a refused form does not affect the run.
    async fn relay(
        &mut self,
        settings: &RunSettings<'_>,
        mut stream: ModelStream,
        fitter: &Fitter<'_>,
        warnings: Vec<String>,
        held: &mut Held,
    ) -> Result<Reply, ModelError> {
        let mut call_ids = Vec::new();
        let mut calls = Vec::new();
        let mut until_accepted = Some(warnings);
        let mut arrival = self.host.intake().begin_answer();
        loop {
            let event = stream.next().await.expect("a model stream ends with a reply or an error");
            let event = event.map_err(|error| ModelError {
                refusal: error.refusal && until_accepted.is_some(),
                ..error
            })?;
            let is_accepted =
                !matches!(event, ModelEvent::Usage(_) | ModelEvent::Warning(_) | ModelEvent::Size(_));
            if is_accepted && let Some(warnings) = until_accepted.take() {
                self.warn_of_form(warnings, fitter);
            }
            let event = match event {
                ModelEvent::Warning(message) => {
                    until_accepted.get_or_insert_default().push(message);
                    continue;
                }
                ModelEvent::Size(bytes) => {
                    arrival.cover(bytes).await;
                    continue;
                }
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
                        tool_name: settings.tool_name(name),
                        arguments_fragment: fragment,
                    }
                }
                // Tool calls are announced only with the whole answer, since a retry may discard a partial one.
                ModelEvent::ToolCall { index, call } => {
                    calls.push(ToolCall {
                        id: call_ids[index].clone(),
                        name: settings.tool_name(call.name),
                        ..call
                    });
                    continue;
                }
                ModelEvent::Usage(usage) => {
                    self.note_reported(usage);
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
            self.hold_or_record(held, event).await;
            if held.is_blocked() {
                return Ok(Reply::default());
            }
            self.host.wait_for_room().await;
        }
    }

    /// Records each warning once per run. If a refused request was reshaped without any loss, a warning says so.
    fn warn_of_form(&mut self, mut warnings: Vec<String>, fitter: &Fitter<'_>) {
        if warnings.is_empty() && fitter.has_refitted() {
            warnings.push(format!("{} refused the request, and took it in another form", fitter.target.id));
        }
        for message in warnings {
            if !self.state.warnings.contains(&message) {
                self.record([Event::Warning { message }]);
            }
        }
    }

    /// Keeps the provider's `id` if every provider accepts it and it is new to the thread. Otherwise makes a new id.
    pub async fn unique_call_id(&self, id: &str, siblings: &[String]) -> String {
        let is_unfit = !is_portable_call_id(id)
            || siblings.iter().any(|sibling| sibling == id)
            || self.history.has_call(id)
            || (self.history.has_parked() && self.host.has_result(id).await);
        if is_unfit { fresh_call_id() } else { id.into() }
    }

    /// The events that end the open call with `answer`.
    pub fn respond(&mut self, answer: MessageBody, usage: Usage, stop_reason: StopReason) -> Vec<Event> {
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

    /// The events that end an open model call after a cancel. The text so far is kept, and tool calls are dropped.
    pub fn cancel_model_call(&mut self, usage: Usage) -> Vec<Event> {
        let Some(request) = &self.state.open_request else { return vec![] };
        let answer =
            MessageBody { incomplete: true, ..MessageBody::from_text(Role::Assistant, &request.text) };
        self.respond(answer, usage, StopReason::Cancelled)
    }
}

/// The name of a setting that the answer violates. Some servers accept a setting and then ignore it.
fn broken_setting(asked: &CallSettings, answer: &MessageBody) -> Option<&'static str> {
    let names: Vec<&String> = answer.tool_calls().map(|call| &call.name).collect();
    match &asked.tool_choice {
        Some(ToolChoice::Required) if names.is_empty() => Some("tool_choice"),
        Some(ToolChoice::None) if !names.is_empty() => Some("tool_choice"),
        Some(ToolChoice::Tool(name)) if !names.contains(&name) => Some("tool_choice"),
        _ if asked.parallel_tool_calls == Some(false) && names.len() > 1 => Some("parallel_tool_calls"),
        _ => None,
    }
}
