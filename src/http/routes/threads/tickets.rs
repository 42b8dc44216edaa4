//! Tickets, with which EventSource reads a thread's streams: it cannot send a header.

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnThread, body::Body},
        openapi::Routes,
    },
    service::Ticket,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_ticket))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateTicket {
    /// Show errors in the provider's own words, which are not for end users. Only the holder of a key may set it.
    provider_errors: Option<bool>,
}

/// Create a ticket
///
/// `?ticket=` reads this thread's and its runs' event streams and nothing else, on any node, any number
/// of times. It lasts for 12 hours, but ends with the key that made it, or with the token: at that token's
/// expiry, or after 10 minutes if that is later.
#[utoipa::path(post, path = "/v1/threads/{id}/tickets", tag = "events", request_body = Option<CreateTicket>,
    responses((status = 201, description = "The new ticket", body = Ticket)))]
async fn create_ticket(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Body(body, _share): Body<CreateTicket>,
) -> ApiResult<(StatusCode, Json<Ticket>)> {
    let ticket = app.service.create_ticket(&caller, &thread, body.provider_errors == Some(true)).await?;
    Ok((StatusCode::CREATED, Json(ticket)))
}
