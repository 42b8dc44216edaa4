//! Which node works on which run.

pub mod claims;
pub mod leases;
