//! Front-end protocols. Each reads its request into a [`history::History`], which `chat` turns into a run,
//! and translates that run's stored events. None has a loop or any state of its own.

mod ag_ui;
mod ai_sdk;
mod chat;
mod feed;
mod history;
mod reconcile;
mod sieve;

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use serde::de::DeserializeOwned;
use utoipa_axum::router::OpenApiRouter;

use super::{
    App,
    error::{ApiError, ApiResult},
};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().merge(ai_sdk::routes()).merge(ag_ui::routes())
}

/// A path's parameters, with our own error for one that is not UTF-8.
struct Segments<T>(T);

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Segments<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        let segments = Path::from_request_parts(parts, app).await;
        segments.map(|Path(segments)| Self(segments)).map_err(|error| ApiError::invalid(error.body_text()))
    }
}
