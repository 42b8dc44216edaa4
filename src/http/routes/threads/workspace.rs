//! A thread's workspace: list it, and read, write and delete its files.

use axum::{
    Json,
    body::{Body, HttpBody},
    extract::State,
    http::StatusCode,
    response::Response,
};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::{
    domain::{Entry, EntryKind, Owner, media},
    http::{
        App,
        download::{self, Link},
        error::{ApiError, ApiResult, Code},
        extract::{access::OwnThread, body::broken_off, path::Segments, query::Query},
        openapi::Routes,
        routes::page::{Page, Paging},
        transfer,
    },
    service::{Error, WorkspaceFile},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_workspace))
        .routes(routes!(get_workspace_file))
        .routes(routes!(put_workspace_file))
        .routes(routes!(delete_workspace_file))
        .routes(routes!(get_linked_file))
}

#[derive(Serialize, ToSchema)]
struct WorkspaceEntry {
    path: String,
    /// `file`, `link`, or `folder` for one that is empty.
    r#type: &'static str,
    /// In bytes.
    size: i64,
    /// Of a link.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
}

impl From<Entry> for WorkspaceEntry {
    fn from(Entry { path, kind, size, target, .. }: Entry) -> Self {
        let r#type = match kind {
            EntryKind::Link => "link",
            EntryKind::Folder => "folder",
            _ => "file",
        };
        Self { path, r#type, size, target }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct At {
    /// A message's `id` or `block_id`, for the workspace as it was after that message and before the next.
    at: Option<String>,
}

#[derive(Deserialize)]
struct FilePath {
    path: String,
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "only the spec uses it")]
struct FileBytes(String);

/// List a thread's workspace
///
/// By path.
#[utoipa::path(get, path = "/v1/threads/{id}/workspace", tag = "workspace", params(At, Paging),
    responses((status = 200, description = "A page of files", body = Page<WorkspaceEntry>)))]
async fn list_workspace(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Query(At { at }): Query<At>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Page<WorkspaceEntry>>> {
    let (after, limit) = paging.after_name()?;
    let listed = app.service.list_workspace(&caller, &thread, at.as_deref(), after, limit).await?;
    let Page { data, next_cursor } = Page::by_name(listed, |entry| &entry.path);
    Ok(Json(Page { data: data.into_iter().map(Into::into).collect(), next_cursor }))
}

/// Download a workspace's file
///
/// As an attachment that a browser does not run. The path may have slashes.
#[utoipa::path(get, path = "/v1/threads/{id}/workspace/{*path}", tag = "workspace", params(("path" = String, Path), At),
    responses((status = 200, description = "The file's bytes", content(("*/*")))))]
async fn get_workspace_file(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Segments(FilePath { path }): Segments<FilePath>,
    Query(At { at }): Query<At>,
) -> ApiResult<Response> {
    serve(&app, &caller.owner, app.service.workspace_file(&thread, at.as_deref(), &path).await?).await
}

/// Write a workspace's file
///
/// The body is the file's bytes, whatever its Content-Type. It is a 409 while a run is working on the thread.
#[utoipa::path(put, path = "/v1/threads/{id}/workspace/{*path}", tag = "workspace", params(("path" = String, Path)),
    request_body(content((inline(FileBytes) = "application/octet-stream"))),
    responses((status = 200, description = "The file", body = WorkspaceEntry)))]
async fn put_workspace_file(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Segments(FilePath { path }): Segments<FilePath>,
    body: Body,
) -> ApiResult<Json<WorkspaceEntry>> {
    let limit = app.config.limits.file_bytes;
    if body.size_hint().lower() > limit as u64 {
        return Err(Error::FileTooLarge(limit).into());
    }
    let idle_timeout = app.config.server.request_timeout;
    let stalled =
        |_| ApiError::new(Code::RequestTimeout, "nothing of the body arrived for request_timeout_secs");
    let pieces =
        transfer::counted(&app, &caller.owner, body.size_hint().exact(), body.into_data_stream()).await?;
    let content = stream::try_unfold(pieces, async |mut body| {
        let bytes = timeout(idle_timeout, body.try_next()).await.map_err(stalled)?.map_err(broken_off)?;
        ApiResult::Ok(bytes.map(|bytes| (bytes, body)))
    });
    Ok(Json(app.service.put_workspace_file(&thread, &path, content).await?.into()))
}

/// Delete a workspace's file
///
/// The workspace at earlier messages keeps it.
#[utoipa::path(delete, path = "/v1/threads/{id}/workspace/{*path}", tag = "workspace", params(("path" = String, Path)),
    responses((status = 204, description = "Deleted")))]
async fn delete_workspace_file(
    State(app): State<App>,
    OwnThread(_caller, thread): OwnThread,
    Segments(FilePath { path }): Segments<FilePath>,
) -> ApiResult<StatusCode> {
    app.service.delete_workspace_file(&thread, &path).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Download a file that a tool was given
///
/// A tool gets this URL for an argument whose `format` is `file`. It needs no key, and lasts for 15 minutes.
#[utoipa::path(get, path = "/v1/file-link", tag = "workspace",
    responses((status = 200, description = "The file's bytes", content(("*/*")))))]
async fn get_linked_file(State(app): State<App>, Query(link): Query<Link>) -> ApiResult<Response> {
    serve(&app, &Owner::default(), app.service.linked_file(&link.into_token()?).await?).await
}

async fn serve(
    app: &App,
    owner: &Owner,
    WorkspaceFile { entry, content }: WorkspaceFile,
) -> ApiResult<Response> {
    let mut content = transfer::counted(app, owner, Some(entry.size as u64), content).await?;
    let start = content.try_next().await?.unwrap_or_default();
    let name = entry.path.rsplit('/').next().unwrap_or_default();
    let media_type = media::detect(&start, None, Some(name));
    let body = Body::from_stream(stream::iter([Ok(start)]).chain(content));
    Ok(download::attachment(name, &media_type, entry.size, body))
}
