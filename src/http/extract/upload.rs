//! A multipart body with one file, which is passed on as it arrives.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use axum::{
    body::HttpBody,
    extract::{FromRequest, Request},
    http::header,
};
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream::BoxStream};
use multer::{Field, Multipart};
use tokio::time::timeout;

use super::body::broken_off;
use crate::{
    http::{
        App,
        error::{ApiError, ApiResult, Code},
        middleware::share::RequestShare,
        transfer,
    },
    outbound::extended_filename,
    service::{Error, Upload},
};

/// The limit on the boundaries, the parts' headers and the other fields, which the parser holds whole.
const FRAMING_BYTES: usize = 1 << 20;

pub type FileContent = BoxStream<'static, ApiResult<Bytes>>;

impl FromRequest<App> for Upload<FileContent> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Self> {
        let limit = app.config.limits.file_bytes;
        let content_type = request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let boundary = multer::parse_boundary(content_type.unwrap_or_default()).map_err(|_| no_file())?;
        if request.body().size_hint().lower() > (limit + FRAMING_BYTES) as u64 {
            return Err(Error::FileTooLarge(limit).into());
        }
        let framing = Arc::new(AtomicUsize::new(0));
        let owner = RequestShare::owner(request.extensions());
        let length = request.body().size_hint().exact();
        let body = receive(request, app.config.server.request_timeout, framing.clone());
        let mut parts = Multipart::new(transfer::counted(app, &owner, length, body).await?, boundary);
        let mut file = loop {
            match parts.next_field().await.map_err(explain)?.ok_or_else(no_file)? {
                part if part.name() == Some("file") => break part,
                // OpenAI's clients send `purpose`.
                _ => {}
            }
        };
        let filename = filename_of(&file).filter(|name| !name.is_empty()).unwrap_or_else(|| "file".into());
        let label = file.content_type().map(ToString::to_string);
        let content = async_stream::try_stream! {
            while let Some(bytes) = file.chunk().await.map_err(explain)? {
                framing.fetch_sub(bytes.len(), Ordering::Relaxed);
                yield bytes;
            }
            drop(file);
            while let Some(part) = parts.next_field().await.map_err(explain)? {
                if part.file_name().is_some() {
                    Err(ApiError::invalid("file: send one file in each request"))?;
                }
            }
        };
        Ok(Self { filename, label, content: content.boxed() })
    }
}

/// .NET sends `filename*` beside a `filename` that is an encoded word.
pub(super) fn filename_of(part: &Field<'_>) -> Option<String> {
    extended_filename(part.headers()).or_else(|| part.file_name().map(String::from))
}

/// `framing` counts what has arrived, and has not been passed on as the file's content.
fn receive(
    request: Request,
    idle_timeout: Duration,
    framing: Arc<AtomicUsize>,
) -> impl Stream<Item = ApiResult<Bytes>> {
    let mut body = request.into_body().into_data_stream();
    let stalled =
        |_| ApiError::new(Code::RequestTimeout, "nothing of the body arrived for request_timeout_secs");
    async_stream::try_stream! {
        while let Some(bytes) = timeout(idle_timeout, body.next()).await.map_err(stalled)? {
            let bytes = bytes.map_err(broken_off)?;
            if framing.fetch_add(bytes.len(), Ordering::Relaxed) > FRAMING_BYTES {
                Err(ApiError::new(Code::BodyTooLarge, "the body holds more than 1 MiB beside its file"))?;
            }
            yield bytes;
            // The parser would otherwise read all that is ready before it passes anything on.
            tokio::task::yield_now().await;
        }
    }
}

fn no_file() -> ApiError {
    ApiError::invalid(
        "file: send multipart/form-data with a part named `file`, as `curl -F file=@report.pdf` does",
    )
}

pub(super) fn explain(error: multer::Error) -> ApiError {
    match error {
        multer::Error::StreamReadFailed(cause) => match cause.downcast::<ApiError>() {
            Ok(ours) => *ours,
            Err(cause) => ApiError::invalid(cause.to_string()),
        },
        error => ApiError::invalid(format!("the body is not valid multipart/form-data: {error}")),
    }
}
