//! `/metrics`, for Prometheus.

use std::time::Duration;

use axum::{extract::State, http::header, response::IntoResponse};
use tokio::time::timeout;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{App, access::Operator};
use crate::telemetry::metrics;

/// The node's own figures are needed most when the database is in trouble.
const COUNT_TIMEOUT: Duration = Duration::from_secs(2);

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_metrics))
}

/// Get the metrics
///
/// Once authentication is on, this needs an admin key.
#[utoipa::path(get, path = "/metrics", tag = "server",
    responses((status = 200, description = "In Prometheus's text format", content((String = "text/plain")))))]
async fn get_metrics(State(app): State<App>, _: Operator) -> impl IntoResponse {
    let unfinished = timeout(COUNT_TIMEOUT, app.store.count_unfinished_runs()).await;
    let unfinished = unfinished.ok().and_then(Result::ok).unwrap_or_default();
    let text = metrics::render(app.capacity.open_streams(), &unfinished);
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text)
}
