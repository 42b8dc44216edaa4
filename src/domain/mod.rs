//! The product's vocabulary: ids, threads, messages, runs and events. Nothing here does I/O.

mod access;
mod agent;
mod call_settings;
mod chunk;
mod credential;
mod digest;
mod event;
mod hook;
mod id;
mod json;
pub mod knowledge;
mod memory;
mod meter;
mod owner;
mod permission;
mod quota;
mod run;
mod schedule;
mod schema;
mod skill;
pub mod surrogates;
mod thread;
mod time;
mod tool;
mod usage;
pub mod workspace;

pub use access::{Access, Grants, KeyName, SetBy, StoredKey, Tenant};
pub use agent::{AgentDefinition, AgentVersion, BuiltinTool, Effort, template};
pub use call_settings::{CallSettings, StopSequences, ToolChoice, ToolChoiceSchema};
pub use chunk::Chunk;
pub use credential::Credential;
pub use digest::hex_digest;
pub use event::{
    CURATOR_FAILED, Event, EventEnvelope, PruneMethod, Purpose, ResumeReason, SUMMARY_FAILED, ToolErrorCode,
};
pub use hook::{HookAction, HookPoint, HookScope, HookVerdict, verdict_events};
pub use id::{
    BatchId, BlockId, CommitId, Cursor, FileId, KeyId, MemoryId, MessageId, NodeId, RunId, RunKey,
    ScheduleId, SkillId, SkillVersionId, StoreId, ThreadId,
};
pub use json::{Json, elements, from_stored, keep_null, to_stored};
pub use knowledge::{
    Chunking, FileBatch, FileCounts, FileError, FileErrorCode, FileSearch, FileStatus, Filter, Passage,
    SearchOptions, StoreFile, VectorStore,
};
pub use memory::{Memory, Room};
pub use meter::{BYTES_PER_TOKEN, Meter, REMOTE_MODEL, UnmeteredCall};
pub use owner::{Owner, ShownOwner, split_tenant, within_tenant};
pub use permission::{Pattern, Permission};
pub use quota::{Allowance, Budget, PlannedCall, Quota, QuotaStatus, SpentLimit, StorageLimit, UsageEntry};
pub use run::{
    Outcome, PromptSize, Run, RunAddress, RunStatus, RunSummary, StopReason, Wait,
    action::{Action, ActionType, Approver, PendingAction, pause_expiry, pauses, split_approval_id},
    callback::{CallOutcome, Callback, CallbackToken},
    create::CreateRun,
    error::{ErrorType, RunError},
    initial_context::{InitialContext, ParkedSummary, PromptPart},
    model_request::{RequestPart, RequestRecord},
    needs::Need,
    overrides::Overrides,
    request::{ChildRequest, ForcedCall, OnBusy, Replay, RunKind, RunOptions, RunRequest},
    spec::{FromAgent, RunSpec, SANDBOX, Subagent, WORKSPACE, split_model},
    suspension::{Question, Replies, Suspension, filled_form},
    trial::{GivenResult, Trial, has_fields},
};
pub use schedule::{FiringCounts, FiringOutcome, FiringStatus, Schedule, cron};
pub use schema::Schema;
pub use skill::{RunSkill, Skill, SkillVersion};
pub use thread::{
    ChatSummary, Thread,
    file::File,
    input::{Input, InputPart},
    media,
    message::{
        Attachment, Citation, Message, MessageBody, Part, ProviderState, Role, ToolCall, fresh_call_id,
        is_portable_call_id,
    },
    preview,
};
pub use time::Timestamp;
pub use tool::{Effect, MCP_SEPARATOR, PastCall, Progress, RECALL, RECALL_ALIAS, ToolSpec, is_of_mcp_server};
pub use usage::{Price, Tokens, Usage, UsageRow};
pub use workspace::{Entry, EntryKind, OutputFile};
