//! What every step of the loop works on, and how a step records events.

use super::{
    ClaimedRun, Host, RunState, Runtime,
    context::{History, Recorder, RunTraits, TokenScale},
    settings::RunSettings,
};
use crate::{
    domain::{Effect, ErrorType, Event, MessageBody, Progress, PromptSize, RunError, StopReason, Timestamp},
    hook::{Chain, Topic},
    provider::{ModelRequest, Target},
    telemetry::RunObserver,
};

pub struct RunLoop<'a, H> {
    pub runtime: &'a Runtime,
    pub host: &'a H,
    pub job: &'a ClaimedRun,
    pub hooks: &'a Chain,
    pub state: RunState,
    pub history: History,
    /// The latest prompt size that was stored before this claim, by this run or a recent one of its thread.
    pub earlier_prompt_size: Option<PromptSize>,
    pub recorder: Recorder,
    pub traits: RunTraits,
    pub observer: RunObserver<'a>,
    /// The limits have allowed a model call, and the run has made none since.
    pub may_call_model: bool,
}

/// Why the loop stops.
pub enum Stop {
    /// The run leaves this node, and waits in the database for answers, deferred tools or sub-agents.
    Paused,
    Completed(StopReason),
    Cancelled,
    Failed {
        error: RunError,
        causes: Option<String>,
    },
}

impl Stop {
    pub fn failed(error_type: ErrorType, message: impl Into<String>) -> Self {
        Self::Failed { error: RunError { error_type, message: message.into() }, causes: None }
    }
}

impl From<RunError> for Stop {
    fn from(error: RunError) -> Self {
        Self::Failed { error, causes: None }
    }
}

impl<H: Host> RunLoop<'_, H> {
    /// Appends events that commit together.
    pub fn record(&mut self, events: impl IntoIterator<Item = Event> + AsRef<[Event]>) {
        self.record_with(events, Vec::new());
    }

    /// The effects commit with the events.
    pub fn record_with(
        &mut self,
        events: impl IntoIterator<Item = Event> + AsRef<[Event]>,
        effects: Vec<Effect>,
    ) {
        // The state and the log get the same time, or a state rebuilt from the log would differ.
        let time = Timestamp::now();
        let mut changed = false;
        for event in events.as_ref() {
            changed |= self.state.apply(event, time);
            self.may_call_model &= !matches!(event, Event::LlmRequest { .. } | Event::Usage { .. });
            self.observer.observe(event);
        }
        self.host.append(events, time, changed.then(|| self.state.summary.clone()), effects);
    }

    /// A report's text is left out if hooks check the results, since it may be a part of one.
    pub fn record_progress(&mut self, call_id: &str, mut report: Progress) {
        if self.hooks.checks(Topic::ToolResult) {
            report.message = None;
        }
        self.record([report.into_event(call_id)]);
    }

    pub async fn open_attachments(&mut self) {
        if self.job.spec.has_workspace() {
            // Boxed, or every run's future would be large enough to hold these queries.
            Box::pin(self.save_attachments()).await;
        }
        self.history.open_attachments(self.host, self.job.spec.kind.data_owner(&self.job.owner)).await;
    }

    /// Makes sure that the node has memory for all that the run holds by now.
    pub async fn hold_history(&self) {
        self.host.hold_history(self.job.spec.input_bytes(), self.history.bytes()).await;
    }

    /// The next request for `target`, without its messages. `recall` is offered once there is something to recall.
    pub fn request<'r>(&self, settings: &'r RunSettings<'_>, target: &'r Target) -> ModelRequest<'r> {
        let may_force = self.state.forcing.holds(&self.job.spec);
        let found_tools = self.state.summary.found_tools.as_deref().unwrap_or_default();
        settings.request(target, found_tools, self.history.hides_anything(), may_force)
    }

    /// A guess at a prompt's tokens, corrected by what the provider has last reported.
    pub fn estimate_tokens(&self, guessed: u64) -> u64 {
        TokenScale(self.state.summary.prompt_size.or(self.earlier_prompt_size)).tokens(guessed)
    }

    /// Adds a message to the history. The caller must record the returned event before it awaits anything.
    pub fn add_message(&mut self, body: MessageBody) -> Event {
        let block = self.history.push(body.clone());
        Event::MessageCreated { message: Box::new(body.place(self.job.key, Some(self.job.id), block)) }
    }
}
