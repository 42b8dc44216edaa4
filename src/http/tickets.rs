//! Tickets, with which EventSource reads a thread's streams: it cannot send a header.

use axum::{
    Json,
    extract::State,
    http::{StatusCode, Uri},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::form_urlencoded;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};
use uuid::Uuid;

use super::{
    App,
    access::OwnThread,
    body::Body,
    error::{ApiError, ApiResult, Code},
};
use crate::domain::{ThreadId, Timestamp};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(create_ticket))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

#[derive(Serialize, ToSchema)]
struct Ticket {
    /// Safe in a URL as it is. It is shown only this once.
    ticket: String,
    expires_at: Timestamp,
}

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
    let ticket = format!("{}.{}", thread.id, Uuid::new_v4().simple());
    let expires_at = app.store.add_ticket(thread.id, &Sha256::digest(&ticket)).await?;
    Ok((StatusCode::CREATED, Json(Ticket { ticket, expires_at })))
}

pub fn in_query(uri: &Uri) -> Option<String> {
    let mut pairs = form_urlencoded::parse(uri.query()?.as_bytes());
    pairs.find(|(name, _)| name == "ticket").map(|(_, ticket)| ticket.into())
}

/// The thread that a ticket is good for.
pub async fn redeem(app: &App, ticket: &str) -> ApiResult<ThreadId> {
    match ticket.split_once('.').and_then(|(thread, _)| thread.parse().ok()) {
        Some(thread) if app.store.has_ticket(thread, &Sha256::digest(ticket)).await? => Ok(thread),
        _ => Err(ApiError::new(
            Code::Unauthorized,
            "ticket: it is unknown or has expired; get another from POST /v1/threads/{id}/tickets",
        )),
    }
}
