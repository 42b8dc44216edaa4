//! Shares out a node's limited resources among owners.

mod end_users;
mod fair;
mod memory;
mod unread;

pub use end_users::{Share, Shares};
pub use fair::{FairSemaphore, Permit};
pub use memory::{Held, MemoryBudget, Shortage};
pub use unread::{Unread, UnreadMemory};
