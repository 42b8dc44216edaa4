//! `/metrics`, for Prometheus.

use axum::{
    extract::State,
    http::{HeaderMap, header},
    response::IntoResponse,
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::{App, error::ApiResult, extract::access::authenticate};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_metrics))
}

/// Get the metrics
///
/// Once authentication is on, this needs an admin key.
#[utoipa::path(get, path = "/metrics", tag = "server",
    responses((status = 200, description = "In Prometheus's text format", content((String = "text/plain")))))]
async fn get_metrics(State(app): State<App>, headers: HeaderMap) -> ApiResult<impl IntoResponse> {
    let caller = authenticate(&headers, &app).await?;
    let text = app.service.metrics(&caller, app.capacity.open_streams()).await?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}
