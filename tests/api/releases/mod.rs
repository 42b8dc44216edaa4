//! This build against each release in `tests/releases`. `docs/contributing/releasing.md` says how to add one.

mod data;
pub mod fixture;
mod record;
mod resources;
mod schema;
mod spec;
mod upgrade;
