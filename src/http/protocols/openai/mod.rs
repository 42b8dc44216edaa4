//! OpenAI's protocols, with an agent's name for `model`.

mod chat;
mod completion;
mod conversations;
mod error;
mod exchange;
mod input;
mod items;
mod models;
mod responses;
#[cfg(test)]
mod tests;
mod text_or;
mod tools;
mod usage;

use crate::http::openapi::Routes;

pub use error::in_openai_shape;
pub use tools::RankingOptions;

pub fn routes() -> Routes {
    let routes =
        models::routes().merge(chat::routes()).merge(responses::routes()).merge(conversations::routes());
    routes.route_layer(axum::middleware::map_response(in_openai_shape))
}
