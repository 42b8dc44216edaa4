//! Runs: one turn of the model-and-tools loop on a thread.

pub mod action;
pub mod callback;
pub mod create;
pub mod error;
pub mod initial_context;
pub mod model_request;
pub mod needs;
pub mod overrides;
pub mod request;
pub mod spec;
pub mod suspension;
pub mod trial;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::IntoStaticStr;
use utoipa::ToSchema;

use super::{
    HookScope, Input, Json, OutputFile, Owner, PendingAction, RunError, RunId, RunKey, RunSpec, ScheduleId,
    SetBy, ShownOwner, ThreadId, Timestamp, Usage,
};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum RunStatus {
    #[default]
    Queued,
    Running,
    Paused,
    Completed,
    Failed,
    Cancelled,
}

impl RunStatus {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Completed | Self::Failed | Self::Cancelled)
    }

    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// Why a model call or a run ended. `error`, `iteration_limit`, `budget`, `expired` and `held` are for runs only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum StopReason {
    #[default]
    Stop,
    ToolCalls,
    Length,
    Refusal,
    ContentFilter,
    Cancelled,
    Pause,
    Error,
    IterationLimit,
    Budget,
    Expired,
    Held,
}

impl StopReason {
    /// Why a run that has completed has no whole answer, to follow "the agent". `None` if it has one.
    pub fn shortfall(self) -> Option<&'static str> {
        Some(match self {
            Self::IterationLimit => "reached its max_iterations before it had an answer",
            Self::Budget => "reached its budget before it had an answer",
            Self::Length => "reached a limit on its length, so its answer is cut off",
            Self::ContentFilter => "was stopped by a content filter",
            Self::Refusal => "refused the task",
            Self::Expired => "got no answer in time to what it had asked",
            Self::Held => "has handed this thread over to a person",
            Self::Stop | Self::ToolCalls | Self::Pause | Self::Cancelled | Self::Error => return None,
        })
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Run {
    pub id: RunId,
    pub thread_id: ThreadId,
    /// The run's number in its thread, from 1.
    pub turn: i32,
    #[serde(flatten, serialize_with = "Owner::show")]
    #[schema(value_type = ShownOwner)]
    pub owner: Owner,
    /// Null for a message that was added by itself.
    pub agent: Option<String>,
    /// Null for an agent of the server's file.
    pub agent_version: Option<i32>,
    pub model: Option<String>,
    pub input: Option<Input>,
    pub status: RunStatus,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// What the run needs and no running node has, such as `agent support`. It waits meanwhile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting_for: Option<Vec<String>>,
    pub parent_run_id: Option<RunId>,
    /// The schedule that started it.
    pub schedule_id: Option<ScheduleId>,
    /// The run that this one replays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay_of: Option<RunId>,
    /// The failed or cancelled run that this one starts again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_of: Option<RunId>,
    /// Its tool calls get given results. Left out unless it is true.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub trial: bool,
    #[schema(value_type = Object)]
    pub metadata: Json,
    pub created_at: Timestamp,
    pub started_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
    #[serde(skip)]
    pub set_by: SetBy,
    /// Its agent is its tenant's own.
    #[serde(skip)]
    pub has_tenants_agent: bool,
    /// Its agent has a `response_schema`.
    #[serde(skip)]
    pub is_structured: bool,
    /// No webhook hears of it.
    #[serde(skip)]
    pub is_experiment: bool,
    #[serde(skip)]
    pub hooks: HookScope,
}

impl Run {
    /// A run that has yet to start, with all that its spec says of it but the input, which may be too large to copy.
    pub fn queued(id: RunId, key: RunKey, owner: Owner, spec: &RunSpec, created_at: Timestamp) -> Self {
        Self {
            id,
            thread_id: key.thread_id,
            turn: key.turn,
            owner,
            agent: spec.agent.clone(),
            agent_version: spec.settings.agent_version,
            model: spec.settings.model.clone(),
            input: None,
            status: RunStatus::Queued,
            outcome: Outcome::default(),
            waiting_for: None,
            parent_run_id: None,
            schedule_id: None,
            replay_of: spec.kind.replay().map(|replay| replay.of),
            retry_of: spec.options.retry_of,
            trial: spec.is_trial(),
            metadata: Json::new(),
            created_at,
            started_at: None,
            ended_at: None,
            set_by: spec.set_by(),
            has_tenants_agent: spec.from_agent.is_tenants,
            is_structured: spec.from_agent.is_structured,
            is_experiment: spec.is_experiment(),
            hooks: spec.hook_scope(),
        }
    }

    /// Whether it has ended, or is itself paused and unanswered.
    pub fn is_settled(&self) -> bool {
        self.status != RunStatus::Running && self.is_idle()
    }

    /// Whether nothing more will happen unless a client acts, on this run or for its sub-agents. A pause that has
    /// been answered or cancelled has no pending actions left.
    pub fn is_idle(&self) -> bool {
        self.status.has_ended() || !self.outcome.pending_actions.is_empty()
    }

    /// As it ends when its thread is deleted.
    pub fn cut_off(self) -> Self {
        let outcome = Outcome { stop_reason: Some(StopReason::Cancelled), ..self.outcome };
        Self {
            status: RunStatus::Cancelled,
            outcome,
            ended_at: Some(Timestamp::now()),
            waiting_for: None,
            ..self
        }
    }

    /// Without anything that a user, a model or a tool has said.
    pub fn without_text(self) -> Self {
        let Outcome { stop_reason, usage, cost_usd, error, .. } = self.outcome;
        let error = error.map(|error| RunError::in_plain_words(error.error_type));
        Self {
            input: None,
            outcome: Outcome { stop_reason, usage, cost_usd, error, ..Outcome::default() },
            ..self
        }
    }

    pub fn key(&self) -> RunKey {
        RunKey { thread_id: self.thread_id, turn: self.turn }
    }

    pub fn address(&self) -> RunAddress {
        RunAddress { id: self.id, key: self.key(), owner: self.owner.clone() }
    }

    /// Frees the run, and keeps what is needed to read it again.
    pub fn into_address(self) -> RunAddress {
        RunAddress { id: self.id, key: self.key(), owner: self.owner }
    }
}

/// Where a run is, and whose. A request holds this while it waits, since the run's input may take many megabytes.
#[derive(Clone, sqlx::FromRow)]
pub struct RunAddress {
    pub id: RunId,
    #[sqlx(flatten)]
    pub key: RunKey,
    pub owner: Owner,
}

/// The part of a run that its events change, stored in the same commit as they are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunSummary {
    pub status: RunStatus,
    pub started_at: Option<Timestamp>,
    pub outcome: Outcome,
    #[serde(rename = "gauge")]
    pub prompt_size: Option<PromptSize>,
    /// How many steering messages it has read.
    #[serde(default)]
    pub steered: i32,
    /// It has its answer, so the commit of this summary closes it to steering, unless a message is unread.
    #[serde(skip)]
    pub has_answer: bool,
    /// The tools that `find_tools` has brought into view, in this run or those before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found_tools: Option<Vec<String>>,
}

/// A prompt's size as the provider reported it, beside our own guess at the same prompt.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PromptSize {
    pub reported: u64,
    pub guessed: u64,
}

/// What a run has produced so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = RunOutcome)]
pub struct Outcome {
    pub stop_reason: Option<StopReason>,
    /// The last answer's text.
    pub output: Option<String>,
    /// The answer, parsed and validated, if the run has a `response_schema`.
    pub output_json: Option<Value>,
    /// The latest version of each file that it has written under `outputs/`. Left out if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub files: Vec<OutputFile>,
    /// The run's own if it is `paused`, and its sub-agents' if it is `running`.
    pub pending_actions: Vec<PendingAction>,
    /// Includes broken calls and the pruner's, but not sub-agents, which are runs of their own.
    pub usage: Usage,
    pub cost_usd: Option<f64>,
    pub error: Option<RunError>,
}

/// What a running run waits for while it is with no node.
pub struct Wait {
    /// When the first of its deferred calls expires.
    pub expires_at: Option<Timestamp>,
    pub subagents: bool,
}
