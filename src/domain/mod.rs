//! The product's vocabulary: ids, threads, messages, runs and events. Nothing here does I/O.

mod action;
mod agent;
mod callback;
mod chunk;
pub mod cron;
mod event;
mod file;
mod id;
mod input;
mod json;
pub mod media;
mod memory;
mod message;
mod needs;
mod quota;
mod request;
mod run;
mod run_request;
mod run_spec;
mod schedule;
mod schema;
pub mod surrogates;
pub mod template;
mod thread;
mod time;
mod tool;
mod usage;

pub use action::{Action, ActionType, Approver, PendingAction, pause_expiry, pauses};
pub use agent::{AgentDefinition, AgentVersion, BuiltinTool, Effort};
pub use callback::{CallOutcome, Callback, CallbackToken};
pub use chunk::Chunk;
pub use event::{Event, EventEnvelope, PruneMethod, Purpose, ResumeReason, ToolErrorCode};
pub use file::File;
pub use id::{
    BlockId, Cursor, FileId, MemoryId, MessageId, NodeId, Owner, RunId, RunKey, ScheduleId, ThreadId,
};
pub use input::{Input, InputPart};
pub use json::{Json, from_stored, keep_null, to_stored};
pub use memory::{Memory, MemoryChange, MemoryTool, MemoryWindow, Room};
pub use message::{
    Attachment, Citation, Message, MessageBody, Part, ProviderState, Role, ToolCall, fresh_call_id,
    is_portable_call_id,
};
pub use needs::{FORMAT, Need, format_of};
pub use quota::{Budget, Quota, QuotaStatus, SpentLimit, UsageEntry};
pub use request::{RequestPart, RequestRecord};
pub use run::{ErrorType, Outcome, PromptSize, Run, RunError, RunStatus, RunSummary, StopReason, Wait};
pub use run_request::RunRequest;
pub use run_spec::{OnBusy, Replay, RunSpec, Subagent, split_model};
pub use schedule::{FiringCounts, FiringOutcome, FiringStatus, Schedule};
pub use schema::Schema;
pub use thread::{ChatSummary, Thread, preview};
pub use time::Timestamp;
pub use tool::{MCP_SEPARATOR, PastCall, Progress, RECALL, ToolSpec, is_of_mcp_server};
pub use usage::{Price, Tokens, Usage};
