//! Files: upload, list, read, download and delete.

use axum::{
    Json,
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::page::{Page, Paging};
use crate::{
    domain::{File, FileId, Owner},
    http::{
        App,
        download::{self, Link},
        error::ApiResult,
        extract::{access::OwnFile, query::Query, upload::FileContent},
        openapi::Routes,
        protocols::in_openai_shape,
        transfer,
    },
    service::{Caller, LinkedFile, Upload},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(upload_file))
        .routes(routes!(list_files))
        .routes(routes!(get_file))
        .routes(routes!(delete_file))
        .routes(routes!(download_file))
        .route_layer(axum::middleware::map_response(in_openai_shape))
        .routes(routes!(get_linked_attachment))
}

/// A file, with the further fields that OpenAI's clients expect.
#[derive(Serialize, ToSchema)]
struct FileObject {
    #[serde(flatten)]
    file: File,
    object: &'static str,
    /// The same as `size`.
    bytes: i64,
    purpose: &'static str,
    status: &'static str,
}

impl From<File> for FileObject {
    fn from(file: File) -> Self {
        Self { bytes: file.size, file, object: "file", purpose: "user_data", status: "processed" }
    }
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "`Upload` reads the form; this only describes it")]
struct UploadFile {
    /// Text is UTF-8, unless it has a BOM or its part's Content-Type has a `charset`.
    #[schema(format = Binary)]
    file: String,
}

/// Upload a file
///
/// A message can then hold `{"type": "file", "file_id": ID}`. The bytes are stored once, however often they are used.
#[utoipa::path(post, path = "/v1/files", tag = "files",
    request_body(content = UploadFile, content_type = "multipart/form-data"),
    responses((status = 201, description = "The new file", body = FileObject)))]
async fn upload_file(
    State(app): State<App>,
    caller: Caller,
    upload: Upload<FileContent>,
) -> ApiResult<(StatusCode, Json<FileObject>)> {
    Ok((StatusCode::CREATED, Json(app.service.upload_file(&caller, upload).await?.into())))
}

/// List files
///
/// Newest first.
#[utoipa::path(get, path = "/v1/files", tag = "files", params(Paging),
    responses((status = 200, description = "A page of files", body = Page<FileObject>)))]
async fn list_files(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Page<FileObject>>> {
    let (after, limit) = paging.parse()?;
    let files = app.service.list_files(&caller, after, limit).await?;
    Ok(Json(Page::new(files.map(FileObject::from), |it| it.file.id.to_string())))
}

/// Get a file
#[utoipa::path(get, path = "/v1/files/{id}", tag = "files",
    responses((status = 200, description = "The file", body = FileObject)))]
async fn get_file(OwnFile(_caller, file): OwnFile) -> Json<FileObject> {
    Json(file.into())
}

/// Download a file
///
/// As an attachment that a browser does not run. All text is served as `text/plain`.
#[utoipa::path(get, path = "/v1/files/{id}/content", tag = "files",
    responses((status = 200, description = "The bytes that were uploaded", content(("*/*")))))]
async fn download_file(State(app): State<App>, OwnFile(caller, file): OwnFile) -> ApiResult<Response> {
    let content = app.service.file_content(&file);
    let content = transfer::counted(&app, &caller.owner, Some(file.size as u64), content).await?;
    Ok(download::attachment(&file.filename, &file.media_type, file.size, Body::from_stream(content)))
}

/// Download an attachment that a hook was told of
///
/// An `input` hook gets this URL for each attachment. It needs no key, and lasts for 5 minutes.
#[utoipa::path(get, path = "/v1/attachment-link", tag = "runs",
    responses((status = 200, description = "The attachment's bytes", content(("*/*")))))]
async fn get_linked_attachment(State(app): State<App>, Query(link): Query<Link>) -> ApiResult<Response> {
    let LinkedFile { filename, media_type, size, content } =
        app.service.linked_attachment(&link.into_token()?).await?;
    let content = transfer::counted(&app, &Owner::default(), Some(size as u64), content).await?;
    Ok(download::attachment(&filename, &media_type, size, Body::from_stream(content)))
}

#[derive(Serialize, ToSchema)]
struct DeletedFile {
    id: FileId,
    object: &'static str,
    deleted: bool,
}

/// Delete a file
///
/// Messages keep its id and name, and a model is told that it is gone.
#[utoipa::path(delete, path = "/v1/files/{id}", tag = "files", responses(
    (status = 204, description = "Deleted"),
    (status = 200, description = "Deleted, for `Accept: application/json`, which OpenAI's SDKs send",
     body = DeletedFile)))]
async fn delete_file(
    State(app): State<App>,
    OwnFile(_caller, file): OwnFile,
    headers: HeaderMap,
) -> ApiResult<Response> {
    app.service.delete_file(&file).await?;
    if headers.get(header::ACCEPT).is_some_and(|accept| accept == "application/json") {
        return Ok(Json(DeletedFile { id: file.id, object: "file", deleted: true }).into_response());
    }
    Ok(StatusCode::NO_CONTENT.into_response())
}
