//! All SQL.

mod append;
mod chats;
mod claims;
mod codec;
mod connect;
mod deliveries;
mod error;
mod events;
mod idempotency;
mod leases;
mod link;
mod listing;
mod messages;
mod migrate;
mod new_message;
mod new_run;
mod new_thread;
mod notify;
mod packing;
mod page;
mod retention;
mod runs;
mod threads;
mod tickets;
mod turns;

pub use append::{Append, Effects, LogConnection};
pub use chats::{Chat, ChatPrompt, ChatStep};
pub use claims::{Claim, Start};
pub use connect::Store;
pub use deliveries::Delivery;
pub use error::{StoreError, patiently};
pub use events::{Activity, LogPage, LogState};
pub use idempotency::IdempotencyKey;
pub use leases::{Held, LeaseConnection};
pub use listing::{RunFilter, ThreadFilter, ThreadPosition};
pub use new_run::{Created, NewRun, Placement};
pub use new_thread::{History, NewThread};
pub use page::Listed;
pub use threads::ThreadChange;

type Result<T> = std::result::Result<T, StoreError>;
