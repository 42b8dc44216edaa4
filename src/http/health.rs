//! Liveness and readiness.

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    App,
    error::{ApiError, ApiResult},
};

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
/// 503 while it drains, or while its last heartbeat has not reached the database.
#[utoipa::path(get, path = "/readyz", tag = "server", responses((status = 200, description = "It is", body = Health)))]
async fn readiness(State(app): State<App>) -> ApiResult<Json<Health>> {
    if app.worker.is_draining() {
        Err(ApiError::draining())
    } else if !app.store.is_reachable() {
        Err(ApiError::database_away())
    } else {
        Ok(liveness().await)
    }
}
