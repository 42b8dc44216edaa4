//! Why a use case did not succeed. Each message names the cause and the fix, and is fit for the caller.

use crate::{
    domain::{HookVerdict, RunId, SpentLimit, StorageLimit, ThreadId},
    shares::Shortage,
    store::StoreError,
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    UnknownAgent(String),
    #[error("{0}")]
    Blocked(String),
    #[error("{0}")]
    HookFailed(String),
    #[error("the cursor is beyond the end of the log; use the id of an event of this stream")]
    CursorBeyondEnd,
    #[error("ticket: it is unknown or has expired; get another from POST /v1/threads/{{id}}/tickets")]
    BadTicket,
    #[error("Authorization: this key has expired")]
    KeyExpired,
    #[error("{0}")]
    Forbidden(String),
    #[error("there is no {0} with that id")]
    NotFound(&'static str),
    #[error("run {0} on this thread has not finished; wait for it, or cancel it")]
    ThreadBusy(RunId),
    #[error("run {0} on this thread waits for an answer; answer it, cancel it, or use another thread")]
    ThreadPaused(RunId),
    #[error("other requests are changing this chat; try again")]
    ChatChanged,
    #[error("an edit has moved this chat to the thread {0}; write there")]
    ChatMoved(ThreadId),
    #[error("this Idempotency-Key was used with another path or body; use a new key for a new request")]
    KeyReused,
    #[error(
        "external_id: an end user has made a thread with this id, and its history is not to be trusted; delete it, or use another id"
    )]
    ExternalIdTaken,
    #[error("{0}")]
    NotPaused(&'static str),
    #[error("this run is {0}; only one that has failed or been cancelled can be retried")]
    NotRetryable(&'static str),
    #[error("{0}")]
    PreconditionFailed(&'static str),
    #[error("there is no call with that token; its thread may have been deleted")]
    UnknownCallback,
    #[error("this call has its result already, and the first one wins")]
    CallFinished,
    #[error("this call has passed its timeout_secs; stop working on it")]
    CallTimedOut,
    #[error("this call's run was cancelled, or has failed; stop working on it")]
    CallCancelled,
    #[error("{0}")]
    EventsExpired(String),
    #[error("the file is larger than file_bytes ({0})")]
    FileTooLarge(usize),
    #[error("the input and its files are too large for this server's memory_bytes ({0}); send smaller ones")]
    InputTooLarge(usize),
    #[error(
        "these messages are too large for this server's memory_bytes ({0}); read them from their thread, in pages"
    )]
    MessagesTooLarge(usize),
    #[error("{0}")]
    WorkspaceFull(String),
    #[error("the workspace has no file at that path")]
    NoWorkspaceFile,
    #[error("other requests keep changing this workspace; try again")]
    WorkspaceBusy,
    #[error(
        "a run is working on this workspace, or waits for another's approval; try again once it has ended"
    )]
    WorkspaceInUse,
    #[error("there is no file with that token; a file's URL lasts for 15 minutes")]
    UnknownFileLink,
    #[error("there is no attachment with that token; its URL lasts for 5 minutes, or until it is blocked")]
    UnknownAttachmentLink,
    #[error("this link's run no longer waits for a sign-in")]
    StaleSignInLink,
    #[error("this sign-in has been used already, or was begun over 10 minutes ago; open its link again")]
    UnknownSignIn,
    #[error("{0}")]
    SignInFailed(String),
    #[error("runs_per_minute ({limit}) is reached; try again in {seconds} s")]
    RateLimited { limit: u32, seconds: u64 },
    #[error("this {limit} is used up; it starts afresh in {seconds} s")]
    QuotaExceeded { limit: SpentLimit, seconds: u64 },
    #[error("this {0} has no room for this; delete threads, files, stores or skills")]
    StorageFull(StorageLimit),
    #[error("this {whose} may have at most {limit} {what}; delete one")]
    TooMany { whose: &'static str, what: &'static str, limit: i64 },
    #[error("a tenant of this name is still being erased; repeat its DELETE to wait for that")]
    TenantBeingErased,
    #[error("the agent `{0}` is in the server's file, and cannot be changed here")]
    ReadOnlyAgent(String),
    #[error("{0}")]
    SkillConflict(String),
    #[error("this thread has reached queued_runs_per_thread ({0}); wait for a run to finish")]
    QueueFull(usize),
    #[error("this owner has reached schedules_per_owner ({0}); delete a schedule")]
    TooManySchedules(usize),
    #[error("this owner has reached memories_per_owner ({0}); delete a note first")]
    MemoryFull(usize),
    #[error("this server is shutting down; try again")]
    Draining,
    #[error("this server is short of memory_bytes just now; try again")]
    NoMemory,
    #[error("the database is unreachable; try again")]
    DatabaseUnavailable,
    #[error("this server cannot write to the database; its log has the cause. Try again")]
    LogUnwritable,
    #[error("the latest threads are still being indexed for search; try again")]
    Indexing,
    #[error(
        "the run has no request {0}; they count its `llm_request` events from 1, and none is kept for a remote \
         agent or by an earlier release"
    )]
    NoRequest(i32),
    #[error("the server failed; its log has the cause")]
    Internal,
}

impl Error {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    pub(super) fn refused_by(verdict: &HookVerdict) -> Self {
        if verdict.has_failed() {
            Self::HookFailed(verdict.refusal())
        } else {
            Self::Blocked(verdict.refusal())
        }
    }
}

/// The database's own words go to the log, and not to the caller.
impl From<Shortage> for Error {
    fn from(shortage: Shortage) -> Self {
        match shortage {
            Shortage::Passing => Self::NoMemory,
            Shortage::Lasting(limit) => Self::MessagesTooLarge(limit),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::NotFound(what) => Self::NotFound(what),
            StoreError::Conflict => Self::ChatChanged,
            StoreError::Memory(shortage) => shortage.into(),
            StoreError::Unavailable(cause) => {
                tracing::debug!(cause, "the database is unavailable");
                Self::DatabaseUnavailable
            }
            StoreError::Sql(_) | StoreError::Corrupt(_) => {
                tracing::error!(%error, "a request failed");
                Self::Internal
            }
        }
    }
}
