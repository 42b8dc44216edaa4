//! The caller, as the server sees it.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use crate::{
    http::{App, openapi::Routes},
    service::{Caller, Identity},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_me))
}

/// Get the caller
///
/// Whose key or token this is, and what it may do.
#[utoipa::path(get, path = "/v1/me", tag = "owners",
    responses((status = 200, description = "The caller", body = Identity)))]
async fn get_me(State(app): State<App>, caller: Caller) -> Json<Identity> {
    Json(app.service.identity(caller))
}
