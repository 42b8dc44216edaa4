//! Other people's protocols. Each reads its request into a `Conversation` for the service, and translates
//! the events that come back. None has policy or state of its own.

mod ag_ui;
mod ai_sdk;
mod attachment;
mod openai;
mod translate;

pub use openai::in_openai_shape;

use super::openapi::Routes;

pub fn routes() -> Routes {
    ai_sdk::routes().merge(ag_ui::routes()).merge(openai::routes())
}
