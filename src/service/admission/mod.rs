//! How a request becomes a run. `start` checks it and has it resolved, `admit` decides whether it may take its turn,
//! and `commit` stores it.

pub(super) mod admit;
pub(super) mod check;
pub(super) mod commit;
mod create;
mod new;
pub(super) mod rate;
mod resolve;
mod start;
mod steer;

pub use new::{NewRun, Placement};
