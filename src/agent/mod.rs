//! The agent loop: ask the model, run its calls, record, repeat. It knows no SQL, HTTP or vendor.

mod act;
mod answers;
mod ask;
mod budget;
mod calls;
mod history;
mod host;
mod plan;
mod progress;
mod pruner;
mod recall;
mod runtime;
mod turn;

pub use host::{Host, Job};
pub use progress::Progress;
pub use runtime::{Runtime, SpecError};
pub use turn::drive;
