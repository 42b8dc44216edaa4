//! What is kept for each owner: usage, a quota, and the list of all their data.

pub mod data;
pub mod metering;
mod quotas;
mod storage;
pub mod usage;
