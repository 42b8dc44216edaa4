//! The files of a vector store, and their batches.

use std::str::FromStr;

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use utoipa_axum::routes;

use super::{
    requests::{AddFile, AddFileBatch, Paging, StatusFilter, UpdateFile},
    wire::{DeletedVectorStoreFile, FileBatch, FileContent, VectorStoreFile},
};
use crate::{
    cpu,
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnStore, body::Body, path::Segments, query::Query},
        openapi::Routes,
        routes::page::List,
    },
    service::{Error, StoreFileText},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(add_vector_store_file))
        .routes(routes!(list_vector_store_files))
        .routes(routes!(get_vector_store_file))
        .routes(routes!(update_vector_store_file))
        .routes(routes!(remove_vector_store_file))
        .routes(routes!(get_vector_store_file_content))
        .routes(routes!(add_file_batch))
        .routes(routes!(get_file_batch))
        .routes(routes!(cancel_file_batch))
        .routes(routes!(list_files_of_batch))
}

/// The store's id, and a file's or a batch's.
type InnerPath = Segments<(String, String)>;

fn inner_id<Id: FromStr>(Segments((_, id)): InnerPath, what: &'static str) -> Result<Id, Error> {
    id.parse().map_err(|_| Error::NotFound(what))
}

/// Without this header, the polling helpers of OpenAI's SDKs wait for up to five seconds between looks.
fn polled(body: impl serde::Serialize) -> Response {
    ([("openai-poll-after-ms", "250")], Json(body)).into_response()
}

/// Add a file to a vector store
///
/// It is indexed in the background, and can be searched once its `status` is `completed`. Adding it again retries one
/// that has failed.
#[utoipa::path(post, path = "/v1/vector_stores/{id}/files", tag = "knowledge", request_body = AddFile,
    responses((status = 200, description = "The file", body = VectorStoreFile)))]
async fn add_vector_store_file(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    Body(body, _share): Body<AddFile>,
) -> ApiResult<Json<VectorStoreFile>> {
    Ok(Json(app.service.add_store_file(&caller, &store, body.into()).await?.into()))
}

/// List a vector store's files
///
/// In the order of their upload.
#[utoipa::path(get, path = "/v1/vector_stores/{id}/files", tag = "knowledge", params(Paging, StatusFilter),
    responses((status = 200, description = "A page of files", body = List<VectorStoreFile>)))]
async fn list_vector_store_files(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    Query(paging): Query<Paging>,
    Query(StatusFilter { filter }): Query<StatusFilter>,
) -> ApiResult<Json<List<VectorStoreFile>>> {
    let files = app.service.list_store_files(&caller, &store, None, filter, paging.parse()?).await?;
    Ok(Json(List::new(files, |file| file.file_id.to_string())))
}

/// Get a file of a vector store
#[utoipa::path(get, path = "/v1/vector_stores/{id}/files/{file_id}", tag = "knowledge", params(("file_id" = uuid::Uuid, Path)),
    responses((status = 200, description = "The file", body = VectorStoreFile)))]
async fn get_vector_store_file(
    State(app): State<App>,
    OwnStore(_caller, store): OwnStore,
    path: InnerPath,
) -> ApiResult<Response> {
    Ok(polled(VectorStoreFile::from(app.service.store_file(&store, inner_id(path, "file")?).await?)))
}

/// Replace a file's attributes
#[utoipa::path(post, path = "/v1/vector_stores/{id}/files/{file_id}", tag = "knowledge", params(("file_id" = uuid::Uuid, Path)),
    request_body = UpdateFile, responses((status = 200, description = "The file", body = VectorStoreFile)))]
async fn update_vector_store_file(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    path: InnerPath,
    Body(body, _share): Body<UpdateFile>,
) -> ApiResult<Json<VectorStoreFile>> {
    let attributes = body.attributes.unwrap_or_default();
    Ok(Json(app.service.set_attributes(&caller, &store, inner_id(path, "file")?, &attributes).await?.into()))
}

/// Remove a file from a vector store
///
/// It leaves every search at once, and stays in `/v1/files`.
#[utoipa::path(delete, path = "/v1/vector_stores/{id}/files/{file_id}", tag = "knowledge", params(("file_id" = uuid::Uuid, Path)),
    responses((status = 200, description = "Removed", body = DeletedVectorStoreFile)))]
async fn remove_vector_store_file(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    path: InnerPath,
) -> ApiResult<Json<DeletedVectorStoreFile>> {
    let id = inner_id(path, "file")?;
    app.service.remove_store_file(&caller, &store, id).await?;
    Ok(Json(DeletedVectorStoreFile { id, object: "vector_store.file.deleted", deleted: true }))
}

/// Get the text that was read from a file
#[utoipa::path(get, path = "/v1/vector_stores/{id}/files/{file_id}/content", tag = "knowledge", params(("file_id" = uuid::Uuid, Path)),
    responses((status = 200, description = "All of its text, by page", body = FileContent)))]
async fn get_vector_store_file_content(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    path: InnerPath,
) -> ApiResult<Response> {
    let StoreFileText { file, pages, memory } =
        app.service.text_of_store_file(&caller, &store, inner_id(path, "file")?).await?;
    Ok(cpu::sized(memory.bytes(), || Json(FileContent::new(file, pages)).into_response()))
}

/// Add many files to a vector store
#[utoipa::path(post, path = "/v1/vector_stores/{id}/file_batches", tag = "knowledge", request_body = AddFileBatch,
    responses((status = 200, description = "The batch", body = FileBatch)))]
async fn add_file_batch(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    Body(body, _share): Body<AddFileBatch>,
) -> ApiResult<Json<FileBatch>> {
    Ok(Json(app.service.add_file_batch(&caller, &store, body.into_files()?).await?.into()))
}

/// Get a batch of files
#[utoipa::path(get, path = "/v1/vector_stores/{id}/file_batches/{batch_id}", tag = "knowledge", params(("batch_id" = uuid::Uuid, Path)),
    responses((status = 200, description = "The batch", body = FileBatch)))]
async fn get_file_batch(
    State(app): State<App>,
    OwnStore(_caller, store): OwnStore,
    path: InnerPath,
) -> ApiResult<Response> {
    Ok(polled(FileBatch::from(app.service.file_batch(&store, inner_id(path, "batch")?).await?)))
}

/// Cancel a batch of files
///
/// Those that are already completed stay.
#[utoipa::path(post, path = "/v1/vector_stores/{id}/file_batches/{batch_id}/cancel", tag = "knowledge", params(("batch_id" = uuid::Uuid, Path)),
    responses((status = 200, description = "The batch", body = FileBatch)))]
async fn cancel_file_batch(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    path: InnerPath,
) -> ApiResult<Json<FileBatch>> {
    Ok(Json(app.service.cancel_file_batch(&caller, &store, inner_id(path, "batch")?).await?.into()))
}

/// List a batch's files
#[utoipa::path(get, path = "/v1/vector_stores/{id}/file_batches/{batch_id}/files", tag = "knowledge",
    params(("batch_id" = uuid::Uuid, Path), Paging, StatusFilter),
    responses((status = 200, description = "A page of files", body = List<VectorStoreFile>)))]
async fn list_files_of_batch(
    State(app): State<App>,
    OwnStore(caller, store): OwnStore,
    path: InnerPath,
    Query(paging): Query<Paging>,
    Query(StatusFilter { filter }): Query<StatusFilter>,
) -> ApiResult<Json<List<VectorStoreFile>>> {
    let batch = app.service.file_batch(&store, inner_id(path, "batch")?).await?;
    let files =
        app.service.list_store_files(&caller, &store, Some(batch.id), filter, paging.parse()?).await?;
    Ok(Json(List::new(files, |file| file.file_id.to_string())))
}
