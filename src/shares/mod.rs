//! Shares out a node's limited resources among owners.

pub mod allocator;
mod end_users;
mod fair;
mod intake;
mod memory;
mod unread;

pub use end_users::{Share, Shares};
pub use fair::{FairSemaphore, Permit};
pub use intake::{Arrival, INTAKE_PART_BYTES, Intake};
pub use memory::{Held, MemoryBudget, Shortage};
pub use unread::{Unread, UnreadMemory};
