//! Flags, environment and `runwire.toml`, as typed and checked settings.

mod secret;
mod settings;

pub use secret::Secret;
pub use settings::*;
