//! The loop itself, and how a run begins and ends.

use std::convert::Infallible;

use super::{Host, Job, Progress, Runtime, history::History, plan::Plan, progress::Step};
use crate::{
    domain::{
        Draft, ErrorType, Event, PruneMethod, ResumeReason, Role, RunError, RunStatus, StopReason, Timestamp,
        split_model,
    },
    telemetry::RunObserver,
};

pub(super) struct Turn<'a, H> {
    pub runtime: &'a Runtime,
    pub host: &'a H,
    pub job: &'a Job,
    pub progress: Progress,
    pub history: History,
    pub observer: RunObserver<'a>,
    /// The run has said that its budget cannot be enforced.
    pub warned_of_budget: bool,
}

/// Why the loop stops.
pub(super) enum Halt {
    Paused,
    Completed(StopReason),
    Cancelled,
    Failed { error: RunError, causes: Option<String> },
}

impl Halt {
    pub fn failed(error_type: ErrorType, message: impl Into<String>) -> Self {
        Self::Failed { error: RunError { error_type, message: message.into() }, causes: None }
    }
}

/// Takes a run from where `progress` has it to its end or its next pause. Everything that matters is
/// in the log, so this future may be dropped at any point, and another made on any node.
pub async fn drive<H: Host>(runtime: &Runtime, host: &H, job: &Job, progress: Progress) {
    let observer = RunObserver::new(&runtime.config, job.id, job.key.thread_id, &job.spec);
    let mut turn = Turn {
        runtime,
        host,
        job,
        progress,
        history: History::load(host).await,
        observer,
        warned_of_budget: false,
    };
    let waiting = turn.progress.waited && turn.progress.state.status == RunStatus::Queued;
    if !waiting && turn.progress.state.status != RunStatus::Paused {
        turn.enter();
    }
    let halt = tokio::select! {
        biased;
        () = host.cancelled() => Halt::Cancelled,
        Err(halt) = turn.work() => halt,
    };
    turn.end(halt).await;
}

impl<H: Host> Turn<'_, H> {
    async fn work(&mut self) -> Result<Infallible, Halt> {
        if self.progress.state.status != RunStatus::Running {
            self.enter();
        }
        if let Some(error) = self.job.doom.clone() {
            return Err(Halt::Failed { error, causes: None });
        }
        let plan = Plan::new(self.runtime, &self.job.spec)
            .await
            .map_err(|cause| Halt::failed(ErrorType::Internal, cause))?;
        self.tidy_up();
        self.announce(&plan);
        loop {
            match self.progress.step {
                Step::Iterate => self.iterate(&plan).await?,
                Step::Ask => self.ask(&plan).await?,
                Step::Act => self.act(&plan).await?,
                Step::Conclude(stop_reason) => self.conclude(&plan, stop_reason)?,
            }
        }
    }

    /// Appends events that commit together.
    pub fn record(&mut self, events: impl IntoIterator<Item = Event> + AsRef<[Event]>) {
        let mut changed = false;
        for event in events.as_ref() {
            changed |= self.progress.apply(event, Timestamp::now);
            self.observer.observe(event);
        }
        self.host.append(events, changed.then(|| self.progress.state.clone()));
    }

    /// Adds a message to the history. The event must be recorded before anything is awaited.
    pub fn place(&mut self, draft: Draft) -> Event {
        let block = self.history.push(draft.clone());
        Event::MessageCreated { message: Box::new(draft.place(self.job.key, Some(self.job.id), block)) }
    }

    /// Announces that the run starts, or goes on.
    fn enter(&mut self) {
        match self.progress.state.status {
            RunStatus::Queued => self.start(),
            RunStatus::Paused => {
                self.record([Event::ExecutionResumed {
                    reason: ResumeReason::Action,
                    actions: self.job.answers.clone(),
                }]);
            }
            _ => self.record([Event::ExecutionResumed { reason: self.job.resumed_after, actions: vec![] }]),
        }
    }

    fn start(&mut self) {
        let spec = &self.job.spec;
        let agent = spec.agent.as_ref().and_then(|name| self.runtime.config.agents.get(name));
        let mut events = vec![Event::ExecutionStart {
            thread_id: self.job.key.thread_id,
            agent: spec.agent.clone(),
            provider: spec.model.as_deref().map(|model| split_model(model).0.into()),
            model: spec.model.clone(),
            pruner_on: agent.is_some_and(|agent| agent.pruner.enabled),
        }];
        let input = spec.input.clone().map(|input| Draft::new(Role::User, input.into_parts()));
        events.extend(spec.preamble.iter().cloned().chain(input).map(|draft| self.place(draft)));
        self.record(events);
    }

    /// Closes what an earlier claimant left open.
    fn tidy_up(&mut self) {
        self.abandon_prune();
        if let Some(request) = &self.progress.open_request {
            let reason = match self.job.resumed_after {
                ResumeReason::Handover => "the run was handed over to another server",
                _ => "the server that made the call was lost",
            };
            let model = self.job.spec.model.as_ref().unwrap_or(&request.model).clone();
            self.record([Event::LlmRetry {
                attempt: self.progress.attempts,
                delay_ms: 0,
                reason: reason.into(),
                model,
            }]);
        }
    }

    fn abandon_prune(&mut self) {
        if let Some(before) = self.progress.open_prune {
            self.record([Event::PruneEnd {
                before,
                after: before,
                parked: vec![],
                rejected: vec![],
                method: PruneMethod::Rules,
            }]);
        }
    }

    fn announce(&mut self, plan: &Plan<'_>) {
        let notice = plan.targets[0].notice.filter(|_| self.progress.iterations == 0);
        let notice = notice.map(|message| Event::Info { message: message.into() });
        let warnings = plan.warnings.iter().map(|message| Event::Warning { message: message.clone() });
        self.record(notice.into_iter().chain(warnings).collect::<Vec<_>>());
    }

    async fn iterate(&mut self, plan: &Plan<'_>) -> Result<(), Halt> {
        if self.progress.iterations >= plan.max_iterations {
            return Err(Halt::Completed(StopReason::IterationLimit));
        }
        self.check_budget(plan).await?;
        self.record([Event::IterationStart {
            iteration_number: self.progress.iterations,
            max_iterations: plan.max_iterations,
        }]);
        Ok(())
    }

    /// Accepts the model's final answer, or sends it back once if it does not fit `response_schema`.
    fn conclude(&mut self, plan: &Plan<'_>, stop_reason: StopReason) -> Result<(), Halt> {
        let declined = matches!(stop_reason, StopReason::Refusal | StopReason::ContentFilter);
        let Some(schema) = plan.response_schema.as_ref().filter(|_| !declined) else {
            return Err(Halt::Completed(stop_reason));
        };
        let outcome = &mut self.progress.state.outcome;
        let parsed = serde_json::from_str(outcome.output.as_deref().unwrap_or_default());
        match parsed
            .map_err(|error| format!("it is not JSON: {error}"))
            .and_then(|json| schema.check(&json).map(|()| json))
        {
            Ok(json) => {
                outcome.output_json = Some(json);
                Err(Halt::Completed(stop_reason))
            }
            Err(errors) if self.progress.corrections > 0 => Err(Halt::failed(
                ErrorType::InvalidOutput,
                format!("the answer does not fit response_schema: {errors}"),
            )),
            Err(errors) => {
                let warning = Event::Warning {
                    message: format!(
                        "the answer does not fit response_schema, and goes back to the model: {errors}"
                    ),
                };
                // A server that ignores structured output has never shown the model the schema.
                let wanted = self.job.spec.response_schema.as_ref().unwrap_or_default();
                let text = format!(
                    "Your answer does not fit the required JSON Schema: {errors}\nAnswer again, with only JSON that fits {wanted}"
                );
                let correction = self.place(Draft::from_text(Role::User, text));
                self.record([warning, correction]);
                Ok(())
            }
        }
    }

    /// Closes everything that is open, in one commit with `execution_complete`.
    async fn end(&mut self, halt: Halt) {
        let (status, stop_reason) = match halt {
            Halt::Paused => return,
            Halt::Completed(stop_reason) => (RunStatus::Completed, stop_reason),
            Halt::Cancelled => (RunStatus::Cancelled, StopReason::Cancelled),
            Halt::Failed { .. } => (RunStatus::Failed, StopReason::Error),
        };
        if !self.progress.open_calls.is_empty() {
            self.host.cancel_children().await;
        }
        self.abandon_prune();
        let mut events = self.abandon_calls(status);
        match halt {
            Halt::Completed(StopReason::IterationLimit) => {
                events.push(Event::IterationLimit { iterations_used: self.progress.iterations })
            }
            Halt::Cancelled => events.extend(self.cut_answer_short()),
            Halt::Failed { error: RunError { error_type, message }, causes } => {
                events.push(Event::ExecutionError { error_type, message, traceback: causes });
            }
            _ => {}
        }
        let state = &self.progress.state;
        events.push(Event::ExecutionComplete {
            status,
            stop_reason,
            duration_ms: state.started_at.map_or(0, |start| Timestamp::now().millis_since(start)),
            total_tokens: state.outcome.usage.total_tokens,
            cost_usd: state.outcome.cost_usd,
        });
        self.record(events);
    }
}
