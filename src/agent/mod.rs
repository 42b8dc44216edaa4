//! The agent loop: call the model, run its tool calls, record, repeat. It knows no SQL, HTTP or vendor.

mod budget;
mod builtins;
mod citations;
mod context;
mod documents;
mod drive;
mod forcing;
mod held;
mod host;
mod metering;
mod model_call;
mod remote_call;
mod run_loop;
mod runtime;
mod settings;
mod state;
mod steering;
mod tool_search;
mod tools;
mod uploads;

pub use context::MAX_LOADED_BYTES;
pub use context::PastRequest;
pub use drive::drive;
pub use host::{Allowances, Children, ClaimedRun, Data, Host, Inbox, Space, Writer};
pub use runtime::Runtime;
pub use state::RunState;
