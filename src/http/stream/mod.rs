//! Event streams.

pub mod endless;
pub mod frames;
pub mod sse;
