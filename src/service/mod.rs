//! What the product does, one function per use case. Each takes a caller and typed input, and returns a
//! typed result or [`Error`]. Nothing here knows HTTP or SQL.

mod access;
mod admission;
mod agents;
pub mod chats;
pub mod credentials;
mod error;
mod family;
mod files;
mod for_worker;
mod hooks;
mod idempotency;
mod indexing;
mod knowledge;
mod messages;
mod owners;
mod precondition;
pub mod responses;
mod rights;
mod runs;
mod schedules;
pub mod segment;
mod skills;
mod status;
mod storage;
mod streams;
pub mod tasks;
#[cfg(test)]
mod tests;
mod threads;
mod validate;
mod workspaces;

use std::sync::Arc;

use self::{access::Directory, admission::rate::RunRate, credentials::Vault};
use crate::{
    agent::Runtime,
    config::Config,
    log::Log,
    shares::{FairSemaphore, Permit},
    store::Store,
    worker::Worker,
};

pub use access::{CreatedKey, NewKey, TokenHolder};
pub use admission::{NewRun, Placement};
pub use agents::{AgentInfo, AgentSummary, Storing};
pub use error::{Error, Result};
pub use family::FamilyReader;
pub use files::Upload;
pub use hooks::LinkedFile;
pub use knowledge::StoreFileText;
pub use owners::{Erasure, Identity, UsageQuery};
pub use precondition::Precondition;
pub use rights::{Audience, Caller};
pub use runs::answer::AnswerOutcome;
pub use runs::{CallbackStatus, NewReplay, NewTrial, RequestedSettings, Retry, RunQuery, ToolPost};
pub use schedules::ScheduleChange;
pub use skills::SkillUpload;
pub use streams::{Follower, Ticket, TicketHolder};
pub use threads::{
    Fork, NewThread, ThreadQuery,
    import::{ImportedCall, ImportedMessage},
};
pub use workspaces::WorkspaceFile;

// The storage types that the use cases take and return as they are.
pub use crate::store::{
    DeferredCall, IdPage, IdempotencyKey, Listed, LogState, NewStoreFile, PAGE_BYTES, StoreSettings,
    ThreadChange, ThreadPosition, UsageGroup,
};

const SIGN_INS_AT_ONCE: usize = 32;

#[derive(Clone)]
pub struct Service {
    config: Arc<Config>,
    store: Store,
    log: Log,
    worker: Worker,
    runtime: Arc<Runtime>,
    directory: Arc<Directory>,
    run_rate: Arc<RunRate>,
    /// A tree's sub-agents start one at a time, and each holds a connection while it waits for the others.
    subagent_turns: Arc<FairSemaphore>,
    /// Storing a large input keeps a connection and a core busy for long.
    large_input_turns: Arc<FairSemaphore>,
    /// Requests that change one workspace at once would make each other start again.
    workspace_turns: Arc<FairSemaphore>,
    /// Each sign-in that begins makes requests to other servers.
    sign_in_turns: Arc<FairSemaphore>,
    vault: Vault,
}

impl Service {
    pub fn new(store: Store, log: Log, worker: Worker, runtime: Arc<Runtime>, vault: Vault) -> Self {
        let config = runtime.config.clone();
        let run_rate = Arc::new(RunRate::new(&config));
        let connections = config.server.database_connections;
        let of_sessions = runtime.clone();
        let close_sessions = move |owner: &_| of_sessions.toolbox.close_sessions_of(owner);
        let directory = Arc::new(Directory::new(store.clone(), close_sessions));
        Self {
            config,
            store,
            log,
            worker,
            runtime,
            directory,
            run_rate,
            subagent_turns: Arc::new(FairSemaphore::for_part_of(connections, 3)),
            large_input_turns: Arc::new(FairSemaphore::for_part_of(connections, 5)),
            workspace_turns: Arc::new(FairSemaphore::for_part_of(connections, 3)),
            sign_in_turns: Arc::new(FairSemaphore::new(SIGN_INS_AT_ONCE)),
            vault,
        }
    }

    async fn list_turn(&self, caller: &Caller) -> Permit {
        self.store.list_turn(&caller.owner).await
    }
}
