//! Gives each request an id, and one line in the log.

use std::time::Instant;

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, Method},
    middleware::Next,
    response::Response,
};
use tracing::Instrument;
use uuid::Builder;

use crate::{
    http::headers::{REQUEST_ID, RUN_ID, THREAD_ID},
    telemetry::metrics,
};

const MAX_ID_BYTES: usize = 128;
const MAX_PATH_BYTES: usize = 200;
/// These are not logged when they succeed. Machines poll the first three, and the console asks for
/// the last many times during one answer.
const FREQUENT: [&str; 4] = ["/healthz", "/readyz", "/metrics", "/console/markdown"];

/// The span ends with the response's head, so an open stream does not carry it.
pub async fn log(request: Request, next: Next) -> Response {
    let id = request_id(request.headers());
    let span = tracing::info_span!("request", request_id = %id, tenant = tracing::field::Empty);
    let mut response = answer(request, next).instrument(span).await;
    response.headers_mut().insert(REQUEST_ID, HeaderValue::try_from(id).expect("an id is plain"));
    response
}

async fn answer(request: Request, next: Next) -> Response {
    let path = plain_start(request.uri().path(), MAX_PATH_BYTES).to_owned();
    let mut line = Line { method: request.method().clone(), path, began: Instant::now(), written: false };
    let response = next.run(request).await;
    line.write(&response);
    response
}

/// A proxy's id is kept, so that its log and ours can be joined.
fn request_id(headers: &HeaderMap) -> String {
    match headers.get(REQUEST_ID).and_then(|id| id.to_str().ok()) {
        Some(id) if !id.is_empty() && plain_start(id, MAX_ID_BYTES) == id => id.to_owned(),
        _ => Builder::from_random_bytes(fastrand::u128(..).to_ne_bytes()).as_uuid().to_string(),
    }
}

/// Stops at the first character that no route has. A ticket after a mistyped `?` is thus left out.
fn plain_start(text: &str, most: usize) -> &str {
    let plain =
        text.bytes().take(most).take_while(|byte| byte.is_ascii_alphanumeric() || b"/._-:".contains(byte));
    &text[..plain.count()]
}

struct Line {
    method: Method,
    path: String,
    began: Instant,
    written: bool,
}

impl Line {
    fn write(&mut self, response: &Response) {
        self.written = true;
        let Self { method, path, .. } = &*self;
        let status = response.status().as_u16();
        metrics::response(status);
        if response.status().is_success() && FREQUENT.contains(&path.as_str()) {
            return;
        }
        let header =
            |name| response.headers().get(name).and_then(|id| id.to_str().ok()).map(tracing::field::display);
        let thread_id = header(THREAD_ID);
        let run_id = header(RUN_ID);
        let duration_ms = self.duration_ms();
        tracing::info!(%method, %path, status, duration_ms, thread_id, run_id, "answered");
    }

    fn duration_ms(&self) -> u64 {
        self.began.elapsed().as_millis() as u64
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        if !self.written {
            let duration_ms = self.duration_ms();
            let Self { method, path, .. } = &*self;
            tracing::info!(%method, %path, duration_ms, "the client left unanswered");
        }
    }
}
