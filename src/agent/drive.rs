//! The loop itself, and how a run begins and ends.

use std::convert::Infallible;

use futures_util::FutureExt;

use super::{
    ClaimedRun, Host, RunState, Runtime,
    context::{History, Recorder, RunTraits},
    run_loop::{RunLoop, Stop},
    settings::RunSettings,
    state::{CallStage, Step},
};
use crate::{
    builtin,
    domain::{
        BlockId, ErrorType, Event, InitialContext, MessageBody, PromptPart, PruneMethod, ResumeReason, Role,
        RunError, RunStatus, StopReason, Timestamp, split_model, verdict_events,
    },
    telemetry::RunObserver,
};

const REMOTE_OUTCOME_UNKNOWN: &str = "the server stopped while the remote agent was working, so the outcome is \
    unknown; it is not called again, since it is not marked `idempotent`";

/// Takes a run from where `state` has it to its end or its next pause. Everything that matters is
/// in the log, so this future may be dropped at any point, and another made on any node.
pub async fn drive<H: Host>(runtime: &Runtime, host: &H, job: &ClaimedRun, mut state: RunState) {
    let observer = RunObserver::new(&runtime.config, job.id, job.key.thread_id, &job.spec, builtin::has_tool);
    let resumed_from = if state.iterations > 0 { state.summary.started_at } else { None };
    let InitialContext {
        messages,
        times,
        parked_results,
        parked_summary,
        prompt_size,
        found_tools,
        prompt_parts,
        is_held,
        failure,
    } = host.initial_context(&job.spec, runtime.prompt_request(job, resumed_from)).await;
    // No event holds this part of the summary.
    state.summary.found_tools = found_tools;
    let mut history = History::new(messages, parked_results);
    history.set_summary(parked_summary);
    let hooks = runtime.hooks.chain(job.spec.hook_scope(), &job.owner, Some(job.key.thread_id), Some(job.id));
    let missing_hook = hooks.as_ref().err().map(|cause| Stop::failed(ErrorType::Hook, cause));
    let hooks = &hooks.unwrap_or_default();
    let mut run = RunLoop {
        runtime,
        host,
        job,
        hooks,
        state,
        history,
        earlier_prompt_size: prompt_size,
        recorder: Recorder::default(),
        traits: RunTraits::new(),
        observer,
        // A new run's limits were checked when it was admitted. That suffices unless it shares a quota or a budget.
        may_call_model: job.is_new && !job.spec.has_quota && job.spec.options.depth == 0,
    };
    let waiting = run.state.waited && run.state.summary.status == RunStatus::Queued;
    // A run that only waits for deferred tools or sub-agents announces no resume, as readers never saw it stop.
    if !waiting && run.state.summary.status != RunStatus::Paused && !run.state.only_waits() {
        run.enter();
    }
    // A run that was under way when its thread was handed to a person goes on.
    let is_held = is_held && run.state.iterations == 0;
    let refusal = job
        .failure
        .clone()
        .or(failure)
        .map(Stop::from)
        .or(missing_hook)
        .or(is_held.then_some(Stop::Completed(StopReason::Held)));
    let stop = tokio::select! {
        biased;
        () = host.cancelled() => Stop::Cancelled,
        Err(stop) = run.work(prompt_parts, times, refusal) => stop,
    };
    run.end(stop).await;
}

impl<H: Host> RunLoop<'_, H> {
    async fn work(
        &mut self,
        prompt_parts: Vec<PromptPart>,
        times: Vec<(BlockId, Timestamp)>,
        refusal: Option<Stop>,
    ) -> Result<Infallible, Stop> {
        if self.state.summary.status != RunStatus::Running {
            self.enter();
        }
        if let Some(stop) = refusal {
            return Err(stop);
        }
        self.end_if_abandoned()?;
        self.collect_or_wait().await?;
        let settings = RunSettings::new(self.runtime, self.job)
            .await
            .map_err(|cause| Stop::failed(ErrorType::Internal, cause))?;
        if self.state.remote.is_open && !settings.remote.is_some_and(|remote| remote.idempotent) {
            return Err(Stop::failed(ErrorType::Crashed, REMOTE_OUTCOME_UNKNOWN));
        }
        self.close_interrupted_step();
        self.announce(&settings);
        if self.job.spec.has_workspace() {
            Box::pin(self.copy_parents_workspace()).await;
        }
        self.place_prompt_parts(prompt_parts, times);
        if self.state.step == Step::CallModel {
            // The previous node may have begun the iteration without reading the steering messages.
            self.take_steering(&settings).await;
        }
        loop {
            self.end_if_abandoned()?;
            if let Some(remote) = settings.remote
                && self.awaits_remote(&settings)
            {
                // Boxed, or every run's future would be large enough to hold a remote request.
                Box::pin(self.call_remote(&settings, remote)).await?;
                continue;
            }
            match self.state.step {
                Step::Iterate => self.iterate_with_steering(&settings).await?,
                Step::CallModel => self.call_model(&settings).await?,
                Step::CallTools => self.call_tools(&settings).await?,
                Step::Conclude(stop_reason) => {
                    if !self.steer_past_answer(&settings).await {
                        self.conclude(&settings, stop_reason)?;
                    }
                }
            }
        }
    }

    /// Ends the run if a call has expired and its client has given up, so that it calls no more models or tools.
    fn end_if_abandoned(&self) -> Result<(), Stop> {
        let has_expired = self.state.has_expired_call || self.state.has_call_at(&CallStage::Expired);
        if has_expired && self.job.spec.options.ends_if_unanswered {
            return Err(Stop::Completed(StopReason::Expired));
        }
        Ok(())
    }

    /// Records that the run starts or resumes.
    fn enter(&mut self) {
        match self.state.summary.status {
            RunStatus::Queued => self.start(),
            RunStatus::Paused => {
                let mut actions = self.job.answers.clone();
                let verdicts =
                    Vec::from_iter(actions.iter_mut().flat_map(|action| action.verdicts.drain(..)));
                let mut events = vec![Event::ExecutionResumed { reason: ResumeReason::Action, actions }];
                events.extend(verdict_events(verdicts));
                self.record(events);
            }
            _ => self.record([Event::ExecutionResumed { reason: self.job.resumed_after, actions: vec![] }]),
        }
    }

    fn start(&mut self) {
        let spec = &self.job.spec;
        let agent = self.runtime.agent_of(spec).ok();
        let mut events = vec![Event::ExecutionStart {
            thread_id: self.job.key.thread_id,
            agent: spec.agent.clone(),
            provider: spec.settings.model.as_deref().map(|model| split_model(model).0.into()),
            model: spec.settings.model.clone(),
            pruner_on: agent.is_some_and(|agent| agent.has_pruner()),
        }];
        events.extend(verdict_events(spec.verdicts.clone()));
        let input = spec.input_message();
        events.extend(spec.preamble.iter().cloned().chain(input).map(|body| self.add_message(body)));
        self.record(events);
    }

    /// Closes the model call or the prune that the run's previous claim left open.
    fn close_interrupted_step(&mut self) {
        self.meter_cut_off_call();
        self.abandon_prune();
        if let Some(request) = &self.state.open_request {
            let reason = match self.job.resumed_after {
                ResumeReason::Handover => "the run was handed over to another server",
                _ => "the server that made the call was lost",
            };
            let model = self.job.spec.settings.model.as_ref().unwrap_or(&request.model).clone();
            self.record([Event::LlmRetry {
                attempt: self.state.attempts,
                delay_ms: 0,
                reason: reason.into(),
                model,
            }]);
        }
    }

    fn abandon_prune(&mut self) {
        if let Some(before) = self.state.open_prune {
            self.record([Event::PruneEnd {
                before,
                after: before,
                parked: vec![],
                rejected: vec![],
                method: PruneMethod::Rules,
                summary: None,
            }]);
        }
    }

    fn announce(&mut self, settings: &RunSettings<'_>) {
        let mut events = Vec::new();
        if self.state.iterations == 0 && settings.remote.is_none() {
            events.extend(settings.targets[0].notice.map(|message| Event::Info { message: message.into() }));
        }
        for message in &settings.warnings {
            // The request's own warnings are given once. Others, such as a missing tool, are given at each claim.
            let is_repeat =
                self.job.spec.options.warnings.contains(message) && self.state.warnings.contains(message);
            if !is_repeat {
                events.push(Event::Warning { message: message.clone() });
            }
        }
        self.record(events);
    }

    /// Begins an iteration if the run's limits allow one. `meanwhile` runs concurrently with the
    /// budget check, to save a round trip.
    pub async fn iterate<T>(
        &mut self,
        settings: &RunSettings<'_>,
        meanwhile: impl Future<Output = T>,
    ) -> Result<T, Stop> {
        if self.state.iterations >= settings.max_iterations {
            return Err(Stop::Completed(StopReason::IterationLimit));
        }
        let ((), found) = tokio::try_join!(biased; self.check_budget(settings), meanwhile.map(Ok))?;
        self.record([Event::IterationStart {
            iteration_number: self.state.iterations,
            max_iterations: settings.max_iterations,
        }]);
        Ok(found)
    }

    /// Accepts the model's final answer, or sends it back once if it does not fit `response_schema`.
    fn conclude(&mut self, settings: &RunSettings<'_>, stop_reason: StopReason) -> Result<(), Stop> {
        let Some(schema) = &settings.response_schema else { return Err(Stop::Completed(stop_reason)) };
        if matches!(stop_reason, StopReason::Refusal | StopReason::ContentFilter) {
            return Err(Stop::Completed(stop_reason));
        }
        let outcome = &mut self.state.summary.outcome;
        let parsed = serde_json::from_str(outcome.output.as_deref().unwrap_or_default());
        match parsed
            .map_err(|error| format!("it is not JSON: {error}"))
            .and_then(|json| schema.check(&json).map(|()| json))
        {
            Ok(json) => {
                outcome.output_json = Some(json);
                Err(Stop::Completed(stop_reason))
            }
            Err(errors) if self.state.corrections > 0 => Err(Stop::failed(
                ErrorType::InvalidOutput,
                format!("the answer does not fit response_schema: {errors}"),
            )),
            Err(errors) => {
                let warning = Event::Warning {
                    message: format!(
                        "the answer does not fit response_schema, and goes back to the model: {errors}"
                    ),
                };
                // The correction quotes the schema, since a server that ignores structured output
                // never showed it to the model.
                let wanted = settings.wanted_schema().unwrap_or_default();
                let text = format!(
                    "Your answer does not fit the required JSON Schema: {errors}\n\
                     Answer again, with only JSON that fits {wanted}"
                );
                let correction = self.add_message(MessageBody::from_text(Role::User, text));
                self.record([warning, correction]);
                Ok(())
            }
        }
    }

    /// Closes everything that is open, in one commit with `execution_complete`.
    async fn end(&mut self, stop: Stop) {
        let (status, stop_reason) = match stop {
            Stop::Paused => return,
            Stop::Completed(stop_reason) => (RunStatus::Completed, stop_reason),
            Stop::Cancelled => (RunStatus::Cancelled, StopReason::Cancelled),
            Stop::Failed { .. } => (RunStatus::Failed, StopReason::Error),
        };
        let usage = self.meter_cut_off_call();
        if !self.state.open_calls.is_empty() {
            self.host.cancel_children().await;
        }
        if self.state.summary.status == RunStatus::Running
            && !self.state.summary.outcome.pending_actions.is_empty()
        {
            self.record([Event::SubagentPaused { pending_actions: vec![] }]);
        }
        self.abandon_prune();
        let mut events = self.abandon_calls(status);
        match stop {
            Stop::Completed(StopReason::IterationLimit) => {
                events.push(Event::IterationLimit { iterations_used: self.state.iterations })
            }
            Stop::Cancelled => events.extend(self.cancel_model_call(usage)),
            Stop::Failed { error: RunError { error_type, message }, causes } => {
                events.push(Event::ExecutionError { error_type, message, traceback: causes });
            }
            _ => {}
        }
        let summary = &self.state.summary;
        events.push(Event::ExecutionComplete {
            status,
            stop_reason,
            duration_ms: summary.started_at.map_or(0, |start| Timestamp::now().millis_since(start)),
            total_tokens: summary.outcome.usage.total_tokens,
            cost_usd: summary.outcome.cost_usd,
        });
        self.record(events);
    }
}
