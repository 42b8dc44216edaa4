//! Runs' events.

pub mod append;
pub mod effects;
mod packing;
pub mod read;
mod requests;
