//! Runs' events.

pub mod append;
mod packing;
pub mod read;
mod requests;
