//! Liveness, readiness and metrics.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, header},
    response::IntoResponse,
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::{App, error::ApiResult, extract::access::authenticate, openapi::Routes};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(liveness)).routes(routes!(readiness)).routes(routes!(get_metrics))
}

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

/// Is the server alive?
#[utoipa::path(get, path = "/healthz", tag = "server",
    responses((status = 200, description = "It is", body = Health)))]
async fn liveness() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Is the server ready?
///
/// 503 while it drains, while its last heartbeat has not reached the database, or while its log cannot write.
#[utoipa::path(get, path = "/readyz", tag = "server",
    responses((status = 200, description = "It is", body = Health)))]
async fn readiness(State(app): State<App>) -> ApiResult<Json<Health>> {
    app.service.ensure_ready()?;
    Ok(liveness().await)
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
