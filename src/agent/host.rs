//! What the loop needs from whoever runs it.

use std::time::Duration;

use crate::domain::{
    Action, Allowance, BlockId, CallOutcome, Callback, CallbackToken, ChildRequest, Effect, Event, FileId,
    InitialContext, MessageBody, Owner, PastCall, PlannedCall, RequestRecord, ResumeReason, Run, RunError,
    RunId, RunKey, RunSpec, RunSummary, ThreadId, Timestamp, ToolCall, Usage, Wait,
};
use crate::{
    builtin::{Builtin, Output, PromptRequest, RunContext},
    config::Secret,
    shares::Intake,
    workspace::{self, Workspace},
};

/// A run, as it is handed to the loop.
pub struct ClaimedRun {
    pub key: RunKey,
    pub id: RunId,
    pub owner: Owner,
    pub spec: RunSpec,
    /// It was claimed in the commit that made it.
    pub is_new: bool,
    /// How the run lost its last claimant, if its log shows it running.
    pub resumed_after: ResumeReason,
    /// The answers to the run's pause. There are none if the pause has expired.
    pub answers: Vec<Action>,
    /// The run is not to go on, only to be ended with this error.
    pub failure: Option<RunError>,
}

/// Nothing here fails. A host waits out an outage, and drops the loop when it loses the run.
pub trait Host: Writer + Data + Children + Inbox + Allowances + Space + Sync {}

/// The run's log, and the claim that allows writing to it.
pub trait Writer {
    /// Queues events to commit together, with their effects, and with the run's `summary` if they change it.
    fn append(
        &self,
        events: impl IntoIterator<Item = Event>,
        time: Timestamp,
        summary: Option<RunSummary>,
        effects: Vec<Effect>,
    );

    /// Queues a request's record, to commit with the next events. It replaces one of the same number.
    fn append_request(&self, record: RequestRecord);

    /// Waits while too much is queued.
    fn wait_for_room(&self) -> impl Future<Output = ()> + Send;

    /// Waits until all is committed, the log can take more, and the run is known to be still ours.
    fn commit(&self) -> impl Future<Output = ()> + Send;

    /// Resolves once the run has been asked to cancel.
    fn cancelled(&self) -> impl Future<Output = ()> + Send;

    /// While the guard lives, a handover waits if it can, because something is under way that cannot be repeated.
    fn delay_handover(&self) -> impl Future<Output = impl Send> + Send;

    /// Lets go of the run until there is news of `wait`. All must be committed.
    fn release_until(&self, wait: &Wait) -> impl Future<Output = ()> + Send;
}

/// What is stored for the run, its thread and its owner.
pub trait Data {
    /// What the run starts from, with the built-ins' parts of the prompt. It comes once the node has memory for the run.
    fn initial_context(
        &self,
        spec: &RunSpec,
        prompt: Option<PromptRequest>,
    ) -> impl Future<Output = InitialContext> + Send;

    fn call_builtin(
        &self,
        builtin: &dyn Builtin,
        run: &RunContext,
        call: &ToolCall,
    ) -> impl Future<Output = Output> + Send;

    /// A thread's workspace, as it is after all that the run has done so far.
    fn workspace(&self, thread: ThreadId, owner: &Owner) -> impl Future<Output = Workspace> + Send;

    /// A refusal comes back. After any other error, the run cannot go on here.
    fn on_workspace<T: Send>(
        &self,
        outcome: workspace::Result<T>,
    ) -> impl Future<Output = Result<T, String>> + Send;

    /// `None` if the file has been deleted, or has expired.
    fn file(&self, owner: &Owner, id: FileId) -> impl Future<Output = Option<Vec<u8>>> + Send;

    /// Committed messages of the thread, parked or not.
    fn messages_at(&self, blocks: Vec<BlockId>) -> impl Future<Output = Vec<(BlockId, MessageBody)>> + Send;

    /// The thread's first parked messages that follow this block, up to about a page's bytes.
    fn parked_messages(
        &self,
        after: Option<BlockId>,
    ) -> impl Future<Output = Vec<(BlockId, MessageBody)>> + Send;

    /// The key that a tenant has stored under this name.
    fn provider_key(&self, tenant: &str, name: &str) -> impl Future<Output = Option<Secret>> + Send;

    /// Whether the thread has a committed result for this call, parked or not.
    fn has_result(&self, call_id: &str) -> impl Future<Output = bool> + Send;

    /// A run's calls, in order. None if it has been deleted.
    fn calls_of(&self, run: RunId) -> impl Future<Output = Vec<PastCall>> + Send;
}

/// The run's sub-agents.
pub trait Children {
    /// The run for a sub-agent call, made unless it already has been. The error says why it cannot be.
    fn child(&self, call_id: &str, request: ChildRequest)
    -> impl Future<Output = Result<Run, String>> + Send;

    /// Those of these runs that still exist, and the paused runs among their descendants. Oldest first.
    fn subagents(&self, children: &[RunId]) -> impl Future<Output = Vec<Run>> + Send;

    /// The text of the last answer but one on a sub-agent's thread.
    fn answer_before_last(&self, thread: ThreadId) -> impl Future<Output = Option<String>> + Send;

    fn cancel_children(&self) -> impl Future<Output = ()> + Send;
}

/// What is sent to the run while it goes on.
pub trait Inbox {
    /// Makes `token` good for this call. Returns when the call expires, which sending it again does not change.
    fn open_callback(
        &self,
        call: &ToolCall,
        token: &CallbackToken,
        timeout: Duration,
    ) -> impl Future<Output = Timestamp> + Send;

    /// Without its first `reported` reports. `None` if the call was never sent as a deferred one.
    fn callback(&self, call_id: &str, reported: i32) -> impl Future<Output = Option<Callback>> + Send;

    /// Gives a deferred call its outcome, unless it has one.
    fn settle_callback(&self, call_id: &str, outcome: &CallOutcome) -> impl Future<Output = ()> + Send;

    /// Forgets a call that its tool has not taken.
    fn close_callback(&self, call_id: &str) -> impl Future<Output = ()> + Send;

    /// The size of what [`Self::steering`] would give.
    fn steering_bytes(&self, read: i32) -> impl Future<Output = usize> + Send;

    /// The requests that have steered the run, after the first `read`.
    fn steering(&self, read: i32) -> impl Future<Output = Vec<RunSpec>> + Send;

    /// How many steering messages the run has been sent, once all that it has appended is committed.
    fn steered(&self) -> impl Future<Output = i32> + Send;

    /// Refuses further steering messages.
    fn close_steering(&self) -> impl Future<Output = ()> + Send;
}

/// The limits that the run shares with others.
pub trait Allowances {
    /// What has been used in the tree of sub-agents from `root`, this run aside.
    fn usage_of_others(&self, root: RunId) -> impl Future<Output = Usage> + Send;

    /// Whether any owner is known to have a quota.
    fn knows_of_quotas(&self) -> bool;

    /// Counts `call` against its limits until its usage is on record. Waits while other calls may use one up.
    fn reserve_call(&self, call: &PlannedCall) -> impl Future<Output = Allowance> + Send;
}

/// The run's part of its node's memory.
pub trait Space {
    fn most_history_bytes(&self) -> usize;

    /// Holds memory for an input and a history of these sizes. If the node has none, the run is handed over.
    fn hold_history(&self, input: usize, history: usize) -> impl Future<Output = ()> + Send;

    /// Holds memory for the results of up to `calls` calls, until the next [`Self::hold_history`]. Returns for how many,
    /// which is at least one.
    fn hold_results(&self, calls: usize) -> usize;

    /// Counts what tools and models send, until the next [`Self::hold_history`].
    fn intake(&self) -> Intake;
}
