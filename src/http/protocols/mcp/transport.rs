//! Hands a message to rmcp, and sends what comes back as one of our own streams, with their limits and keep-alives.

use std::{pin::pin, sync::Arc, time::Duration};

use async_stream::stream;
use axum::{
    body::{Body, Bytes, to_bytes},
    http::{HeaderMap, HeaderValue, Method, Request, header},
    response::Response,
};
use futures_util::{FutureExt, Stream, StreamExt};
use rmcp::{
    ErrorData,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};
use serde_json::Value;
use tokio::{sync::mpsc, time::timeout};

use super::{handler::Handler, refusal, session::Session};
use crate::{
    domain::to_stored,
    http::{App, error::ApiResult, own_url::own_url, stream::sse},
    service::Caller,
};

/// rmcp holds back a response's head until its first message, which a proxy would not wait for.
const HEAD_WAIT: Duration = Duration::from_secs(1);

/// What a call sends past rmcp, which has no such thing without a session of its own.
pub enum Aside {
    Frame(Bytes),
    /// The stream ends without a response, and the client resumes it.
    Close,
}

pub async fn serve(app: &App, caller: Caller, mut headers: HeaderMap, message: Value) -> ApiResult<Response> {
    let is_call = message["method"] == "tools/call";
    let slot = is_call.then(|| app.capacity.stream(&caller.owner)).transpose()?;
    let (aside, mut asides) = mpsc::unbounded_channel();
    let base_url = own_url(&app.config, &headers);
    let session = Session::of(&headers);
    let handler = Handler { app: app.clone(), caller, base_url, session, aside };
    // Our own middleware has checked the host, the origin and the size.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_max_request_body_bytes(usize::MAX)
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_sse_keep_alive(None);
    let server = StreamableHttpService::new(
        move || Ok(handler.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );

    headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    let mut request = Request::new(Body::from(to_stored(&message)));
    drop(message);
    *request.method_mut() = Method::POST;
    *request.headers_mut() = headers;
    let mut answer = async move { server.handle(request).await.map(Body::new) }.boxed();

    let Some(slot) = slot else { return Ok(in_json(answer.await).await) };
    let mut first_aside = None;
    let head = async {
        tokio::select! {
            biased;
            Some(aside) = asides.recv() => { first_aside = Some(aside); None }
            response = &mut answer => Some(response),
        }
    };
    match timeout(HEAD_WAIT, head).await {
        Ok(Some(response)) if !is_stream(&response) => return Ok(in_json(response).await),
        Ok(Some(response)) => answer = std::future::ready(response).boxed(),
        _ => {}
    }
    let frames = stream! {
        let mut of_rmcp = pin!(answer.map(frames_of).flatten_stream());
        loop {
            let aside = match first_aside.take() {
                Some(aside) => aside,
                None => tokio::select! {
                    biased;
                    Some(aside) = asides.recv() => aside,
                    frame = of_rmcp.next() => frame.map_or(Aside::Close, Aside::Frame),
                },
            };
            let Aside::Frame(frame) = aside else { break };
            yield frame;
        }
    };
    Ok(sse::respond(app, slot, frames))
}

fn has_type(response: &Response, media_type: &str) -> bool {
    response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|label| label.as_bytes().starts_with(media_type.as_bytes()))
}

fn is_stream(response: &Response) -> bool {
    has_type(response, "text/event-stream")
}

/// rmcp refuses some requests in plain text.
async fn in_json(response: Response) -> Response {
    if !response.status().is_client_error() || has_type(&response, "application/json") {
        return response;
    }
    let text = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    refusal(ErrorData::invalid_request(String::from_utf8_lossy(&text).into_owned(), None))
}

/// Each piece of rmcp's body is a whole event, or else the whole response.
fn frames_of(response: Response) -> impl Stream<Item = Bytes> {
    let is_stream = is_stream(&response);
    let pieces = response.into_body().into_data_stream().filter_map(|piece| std::future::ready(piece.ok()));
    pieces.map(move |piece| if is_stream { piece } else { [b"data: ", &piece[..], b"\n\n"].concat().into() })
}
