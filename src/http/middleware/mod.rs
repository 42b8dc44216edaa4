//! What every request passes through.

pub mod large;
pub mod origin;
pub mod outage;
pub mod request_log;
pub mod share;
