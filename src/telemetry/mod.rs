//! Logs, metrics and traces. None of them holds a secret, or any text of a user, model or tool.

mod logs;
pub mod metrics;
mod observer;
mod spans;
mod traces;

pub use observer::RunObserver;
pub use traces::valid_traceparent;

use crate::config::LogFormat;

/// Call it once, inside the runtime. Dropping the result sends the last spans.
pub fn init(format: LogFormat) -> anyhow::Result<impl Sized> {
    logs::init(format);
    metrics::init()?;
    traces::init()
}
