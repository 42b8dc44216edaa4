//! Flags, environment and `runwire.toml`, as typed and checked settings.

mod agents;
mod auth;
mod cli;
mod env;
mod field;
mod load;
mod providers;
mod scrub;
mod secret;
mod server;
mod settings;
mod tools;
mod web;
mod webhooks;

pub use agents::DEFAULT_AGENT;
pub use cli::{Cli, Command};
pub use providers::{settings::*, vendor::Vendor};
pub use scrub::Scrubber;
pub use secret::Secret;
pub use settings::*;
pub use web::{client_builder, proxies, variable};
