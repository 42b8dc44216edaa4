//! Connections, migrations, errors and encoding: what every query builds on.

mod backlog;
mod call;
pub mod codec;
mod connect;
mod error;
mod functions;
mod migrate;
mod notify;
mod options;
mod outcome;
pub mod page;
mod pinned;
mod pool;
mod probe;
mod query;
mod transaction;

pub use backlog::Backlog;
pub use call::Call;
pub use connect::{Dedicated, Store};
pub use error::{QUERY_TIMEOUT, Result, StoreError, retry_until_available};
pub use outcome::{Lock, Write};
pub use pool::Pool;
pub use query::{column, push_filters};
pub use transaction::Transaction;
