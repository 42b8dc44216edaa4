//! Liveness and readiness.

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::http::{App, error::ApiResult};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(liveness)).routes(routes!(readiness))
}

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(example = "ok")]
    status: &'static str,
}

/// Is the server alive?
#[utoipa::path(get, path = "/healthz", tag = "server", responses((status = 200, description = "It is", body = Health)))]
async fn liveness() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Is the server ready?
///
/// 503 while it drains, while its last heartbeat has not reached the database, or while its log cannot write.
#[utoipa::path(get, path = "/readyz", tag = "server", responses((status = 200, description = "It is", body = Health)))]
async fn readiness(State(app): State<App>) -> ApiResult<Json<Health>> {
    app.service.ensure_ready()?;
    Ok(liveness().await)
}
