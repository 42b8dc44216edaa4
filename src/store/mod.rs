//! All SQL, and no policy.

mod access;
mod agents;
mod attachment_links;
mod chats;
pub mod credentials;
mod db;
mod deliveries;
mod files;
mod idempotency;
mod inbox;
mod knowledge;
mod log;
mod memories;
mod owners;
mod queue;
mod responses;
mod retention;
mod runs;
mod schedules;
mod sign_ins;
mod skills;
mod threads;
mod tickets;
mod upgrade;
mod workspaces;

pub use access::{AccessChanges, AccessRows};
pub use agents::{LockedAgent, Shown};
pub use chats::{
    Chat, ChatUpdate,
    recent::{RecentChat, UserMessageRef},
    user_messages::{ClientForm, GivenAnswer, StoredUserMessage},
};
pub use db::{
    Backlog, Lock, QUERY_TIMEOUT, Store, StoreError, Transaction, Write,
    page::{IdPage, Listed, PAGE_BYTES},
    retry_until_available,
};
pub use deliveries::Delivery;
pub use idempotency::{IdempotencyKey, Reservation};
pub use inbox::callbacks::{DeferredCall, LockedCallback};
pub use knowledge::{
    FoundPassage, IndexingJob, IndexingRoom, NamedStore, NewStoreFile, StoreSettings, VectorTable,
};
pub use log::{
    append::{Append, AppendOutcome, LogConnection},
    effects::Effects,
    read::{Activity, LogPage, LogState},
};
pub use memories::{MemoryWindow, add_memory, remove_memory};
pub use owners::{
    data::OWNED_TABLES,
    metering::{BudgetLeft, CutOffRun},
    usage::{UsageFilter, UsageGroup},
};
pub use queue::{
    claims::{Carried, Claim, ClaimRoom, Known, Lane, Release, Unserved},
    leases::{HeldRun, LeaseConnection, Renewal},
};
pub use responses::NewResponse;
pub use retention::Expiring;
pub use runs::{
    initial_context::{HistoryRead, HistoryRows},
    insert::{Assumed, FirstEvents, NewRunRow},
    list::RunFilter,
    snapshot::{AdmissionSnapshot, SnapshotQuery, ThreadRef},
    subagents::Child,
    turn::{NextTurn, ParentCall},
};
#[cfg(test)]
pub use runs::{snapshot::ThreadState, turn::UnfinishedRun};
pub use schedules::{StoredSchedule, firing::Firing, write::ScheduleSettings};
pub use sign_ins::SignInStage;
pub use threads::{
    ThreadChange,
    create::NewThreadRow,
    list::{ThreadFilter, ThreadPosition},
    messages::MessageColumns,
    summaries::add_parked_summary,
};
pub use tickets::TicketRow;
pub use upgrade::FromFile;
pub use workspaces::{StagedCommit, StoredEntry, commit_workspace};
