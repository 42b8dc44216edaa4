//! Models behind one trait. Vendor formats stay inside this module.

mod chat;
mod echo;
mod model;
mod registry;
mod retry;
mod transport;
mod wire;

pub use model::{Model, ModelError, ModelEvent, ModelRequest, ModelStream, Reply};
pub use registry::{Providers, Target};
pub use retry::backoff;
