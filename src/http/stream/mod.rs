//! Event streams.

pub mod frames;
pub mod sse;
