//! The product's vocabulary: ids, threads, messages, runs and events. Nothing here does I/O.

mod action;
mod chunk;
mod event;
mod id;
mod message;
mod run;
mod schema;
mod thread;
mod time;
mod usage;

pub use action::{Action, ActionType, PendingAction};
pub use chunk::Chunk;
pub use event::{ErrorType, Event, EventEnvelope, PruneMethod, Purpose, ResumeReason, ToolErrorCode};
pub use id::{BlockId, Cursor, MessageId, NodeId, Owner, RunId, RunKey, ThreadId};
pub use message::{
    Attachment, Citation, Draft, Json, Message, Part, ProviderState, Role, ToolCall, fresh_call_id,
    is_portable_call_id,
};
pub use run::{
    Effort, Gauge, Input, InputPart, OnBusy, Outcome, Run, RunError, RunSpec, RunState, RunStatus,
    StopReason, ToolSpec,
};
pub use schema::Schema;
pub use thread::Thread;
pub use time::Timestamp;
pub use usage::{Price, Tokens, Usage};

/// Parses JSON that this server wrote. Its envelopes add a few levels to values that were accepted
/// at up to 128, so the parser's own depth limit would refuse what was validly stored.
pub fn from_stored<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    let mut parser = serde_json::Deserializer::from_slice(bytes);
    parser.disable_recursion_limit();
    T::deserialize(&mut parser)
}

/// Serializes one of the types of this module.
pub fn to_stored<T: serde::Serialize>(value: &T) -> Vec<u8> {
    serde_json::to_vec(value).expect("domain types have string keys and infallible serializers")
}
