//! Tickets, with which EventSource reads a thread's streams: it cannot send a header.

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;

use crate::{
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnThread, body::Body},
        openapi::{Routes, routes},
    },
    service::Ticket,
};

pub fn routes() -> Routes {
    routes!(create_ticket)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

/// Create a ticket
///
/// `?ticket=` reads this thread's and its runs' event streams and nothing else, on any node, any number
/// of times, for 12 hours.
#[utoipa::path(post, path = "/v1/threads/{id}/tickets", tag = "events",
    responses((status = 201, description = "The new ticket", body = Ticket)))]
async fn create_ticket(
    State(app): State<App>,
    OwnThread(_caller, thread): OwnThread,
    _: Body<NoFields>,
) -> ApiResult<(StatusCode, Json<Ticket>)> {
    Ok((StatusCode::CREATED, Json(app.service.create_ticket(&thread).await?)))
}
