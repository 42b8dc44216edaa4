//! Vector stores, at OpenAI's routes.

mod files;
mod requests;
mod wire;

use axum::{Json, extract::State};
use utoipa_axum::routes;

use self::{
    requests::{CreateVectorStore, Paging, SearchVectorStore, UpdateVectorStore},
    wire::{DeletedVectorStore, SearchResults, VectorStore},
};
use super::page::List;
use crate::{
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnStore, body::Body, query::Query},
        openapi::Routes,
        protocols::in_openai_shape,
    },
    service::Caller,
};

pub fn routes() -> Routes {
    let of_stores = Routes::new()
        .routes(routes!(create_vector_store))
        .routes(routes!(list_vector_stores))
        .routes(routes!(get_vector_store))
        .routes(routes!(update_vector_store))
        .routes(routes!(delete_vector_store))
        .routes(routes!(search_vector_store));
    of_stores.merge(files::routes()).route_layer(axum::middleware::map_response(in_openai_shape))
}

/// Make a vector store
///
/// It is the caller's, or the tenant's if the caller is an admin of one.
#[utoipa::path(post, path = "/v1/vector_stores", tag = "knowledge", request_body = CreateVectorStore,
    responses((status = 200, description = "The new store", body = VectorStore)))]
async fn create_vector_store(
    State(app): State<App>,
    caller: Caller,
    Body(body, _share): Body<CreateVectorStore>,
) -> ApiResult<Json<VectorStore>> {
    let (settings, files) = body.into_parts();
    Ok(Json(app.service.create_vector_store(&caller, settings, files).await?.into()))
}

/// List vector stores
#[utoipa::path(get, path = "/v1/vector_stores", tag = "knowledge", params(Paging),
    responses((status = 200, description = "A page of stores", body = List<VectorStore>)))]
async fn list_vector_stores(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<List<VectorStore>>> {
    let stores = app.service.list_vector_stores(&caller, paging.parse()?).await?;
    Ok(Json(List::new(stores, |store| store.id.to_string())))
}

/// Get a vector store
#[utoipa::path(get, path = "/v1/vector_stores/{id}", tag = "knowledge",
    responses((status = 200, description = "The store", body = VectorStore)))]
async fn get_vector_store(OwnStore(_caller, store): OwnStore) -> Json<VectorStore> {
    Json(store.into())
}

/// Change a vector store
#[utoipa::path(post, path = "/v1/vector_stores/{id}", tag = "knowledge", request_body = UpdateVectorStore,
    responses((status = 200, description = "The store", body = VectorStore)))]
async fn update_vector_store(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    Body(body, _share): Body<UpdateVectorStore>,
) -> ApiResult<Json<VectorStore>> {
    Ok(Json(app.service.update_vector_store(&caller, &store, body.into()).await?.into()))
}

/// Delete a vector store
///
/// Its files stay in `/v1/files`.
#[utoipa::path(delete, path = "/v1/vector_stores/{id}", tag = "knowledge",
    responses((status = 200, description = "Deleted", body = DeletedVectorStore)))]
async fn delete_vector_store(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
) -> ApiResult<Json<DeletedVectorStore>> {
    app.service.delete_vector_store(&caller, &store).await?;
    Ok(Json(DeletedVectorStore { id: store.id, object: "vector_store.deleted", deleted: true }))
}

/// Search a vector store
///
/// By words, and also by meaning if the server has an `embedding_model`.
#[utoipa::path(post, path = "/v1/vector_stores/{id}/search", tag = "knowledge", request_body = SearchVectorStore,
    responses((status = 200, description = "The best passages first", body = SearchResults)))]
async fn search_vector_store(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    Body(body, _share): Body<SearchVectorStore>,
) -> ApiResult<Json<SearchResults>> {
    let (queries, options) = body.into_parts();
    let found = app.service.search_vector_store(&caller, &store, &queries.join("\n"), options).await?;
    Ok(Json(SearchResults::new(queries, found)))
}
