//! Who gets in: keys, and blocks on owners.

use axum::{Json, extract::State, http::StatusCode};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    domain::StoredKey as Key,
    http::{
        App,
        error::ApiResult,
        extract::{access::NamedOwner, body::Body, path::Segments, query::Query},
        openapi::Routes,
        routes::page::{Page, Paging},
    },
    service::{Caller, CreatedKey, Error, NewKey},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_key))
        .routes(routes!(list_keys))
        .routes(routes!(delete_key))
        .routes(routes!(get_block))
        .routes(routes!(block_owner))
        .routes(routes!(unblock_owner))
}

/// Create a key
///
/// For admins. The key belongs to its maker's tenant, and only its hash is stored.
#[utoipa::path(post, path = "/v1/keys", tag = "keys", request_body = NewKey,
    responses((status = 201, description = "The new key, which is shown only this once", body = CreatedKey)))]
async fn create_key(
    State(app): State<App>,
    caller: Caller,
    Body(new, _share): Body<NewKey>,
) -> ApiResult<(StatusCode, Json<CreatedKey>)> {
    Ok((StatusCode::CREATED, Json(app.service.create_key(&caller, new).await?)))
}

/// List keys
///
/// For admins. Newest first, expired ones included. The keys of the server's file are not listed.
#[utoipa::path(get, path = "/v1/keys", tag = "keys", params(Paging),
    responses((status = 200, description = "A page of keys, without their secrets", body = Page<Key>)))]
async fn list_keys(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Page<Key>>> {
    let (after, limit) = paging.parse()?;
    Ok(Json(Page::new(app.service.list_keys(&caller, after, limit).await?, |key| key.id.to_string())))
}

/// Delete a key
///
/// For admins. It holds on every node within a second. The key's tickets and event streams end, and its schedules are paused.
#[utoipa::path(delete, path = "/v1/keys/{id}", tag = "keys", responses((status = 204, description = "Deleted")))]
async fn delete_key(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> ApiResult<StatusCode> {
    app.service.delete_key(&caller, id.parse().map_err(|_| Error::NotFound("key"))?).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct Block {
    blocked: bool,
}

/// Get an owner's block
///
/// For admins.
#[utoipa::path(get, path = "/v1/owners/{owner}/block", tag = "owners", params(("owner" = String, Path)),
    responses((status = 200, description = "Whether the owner is blocked", body = Block)))]
async fn get_block(State(app): State<App>, NamedOwner(caller, owner): NamedOwner) -> ApiResult<Json<Block>> {
    Ok(Json(Block { blocked: app.service.is_blocked(&caller, &owner).await? }))
}

/// Block an owner
///
/// For admins. Within a second, every node refuses the owner's tokens, keys and tickets, and `Runwire-Owner` with its
/// name, and ends its event streams. Its data stays.
#[utoipa::path(put, path = "/v1/owners/{owner}/block", tag = "owners", params(("owner" = String, Path)),
    responses((status = 204, description = "Blocked")))]
async fn block_owner(State(app): State<App>, NamedOwner(caller, owner): NamedOwner) -> ApiResult<StatusCode> {
    app.service.set_blocked(&caller, &owner, true).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lift an owner's block
///
/// For admins.
#[utoipa::path(delete, path = "/v1/owners/{owner}/block", tag = "owners", params(("owner" = String, Path)),
    responses((status = 204, description = "The owner is not blocked")))]
async fn unblock_owner(
    State(app): State<App>,
    NamedOwner(caller, owner): NamedOwner,
) -> ApiResult<StatusCode> {
    app.service.set_blocked(&caller, &owner, false).await?;
    Ok(StatusCode::NO_CONTENT)
}
