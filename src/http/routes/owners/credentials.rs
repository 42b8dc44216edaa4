//! Credentials: store, list and delete.

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    domain::{Credential, Timestamp},
    http::{
        App,
        error::ApiResult,
        extract::{body::Body, path::Segments},
        openapi::Routes,
        routes::page::Page,
    },
    service::{Caller, credentials::NewCredential},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_credentials))
        .routes(routes!(put_credential))
        .routes(routes!(delete_credential))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PutCredential {
    /// Sent to tools as `Authorization: Bearer TOKEN`.
    #[schema(pattern = "^[!-~]+$", max_length = 8192)]
    token: String,
    /// Traded for a new token at the credential's `token_url`.
    #[schema(pattern = "^[!-~]+$", max_length = 8192)]
    refresh_token: Option<String>,
    /// When `token` expires. Without it, a refresh waits until a tool answers 401.
    expires_at: Option<Timestamp>,
}

/// Store a credential
///
/// Tools with this `credential` are then called with its token in the caller's runs. It replaces what the
/// caller had stored under this name, is kept encrypted, and cannot be read back.
#[utoipa::path(put, path = "/v1/credentials/{name}", tag = "credentials",
    params(("name" = String, Path, description = "A table of `[credentials]`")), request_body = PutCredential,
    responses((status = 200, description = "The credential, without its tokens", body = Credential)))]
async fn put_credential(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    Body(body, _share): Body<PutCredential>,
) -> ApiResult<Json<Credential>> {
    let PutCredential { token, refresh_token, expires_at } = body;
    let new = NewCredential { token: token.into(), refresh_token: refresh_token.map(Into::into), expires_at };
    Ok(Json(app.service.put_credential(&caller, &name, new).await?))
}

/// List credentials
///
/// Those that the caller has stored, by name. An admin sees another owner's with `Runwire-Owner`.
#[utoipa::path(get, path = "/v1/credentials", tag = "credentials",
    responses((status = 200, description = "All of them, on one page, without their tokens",
               body = Page<Credential>)))]
async fn list_credentials(State(app): State<App>, caller: Caller) -> ApiResult<Json<Page<Credential>>> {
    Ok(Json(Page { data: app.service.list_credentials(&caller).await?, next_cursor: None }))
}

/// Delete a credential
///
/// No later call uses it. The service that issued the tokens is not told.
#[utoipa::path(delete, path = "/v1/credentials/{name}", tag = "credentials",
    params(("name" = String, Path, description = "A table of `[credentials]`")),
    responses((status = 204, description = "Deleted")))]
async fn delete_credential(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
) -> ApiResult<StatusCode> {
    app.service.delete_credential(&caller, &name).await?;
    Ok(StatusCode::NO_CONTENT)
}
