//! Server-Sent Events: a response that sends frames, and stays alive between them.

use std::{convert::Infallible, pin::pin};

use async_stream::stream;
use axum::{
    body::{Body, Bytes},
    http::{HeaderName, header},
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt};
use tokio::time::{Instant, sleep};

use crate::http::{App, capacity::StreamSlot};

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_TYPE, "text/event-stream"),
    (header::CACHE_CONTROL, "no-cache, no-transform"),
    (HeaderName::from_static("x-accel-buffering"), "no"),
];
const RETRY: &[u8] = b"retry: 1000\n\n";
const KEEP_ALIVE: &[u8] = b": keep-alive\n\n";

/// A stream that tells EventSource to reconnect, and closes.
pub fn reconnect_later() -> Response {
    (HEADERS, RETRY).into_response()
}

/// Sends each item in one write, after a `retry:` line, and a comment whenever there has been silence.
/// The `slot` comes from `app.capacity.stream()`; take it before creating a run, which a refusal would orphan.
pub fn respond(app: &App, slot: StreamSlot, frames: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    respond_bare(app, slot, futures_util::stream::iter([Bytes::from_static(RETRY)]).chain(frames))
}

/// Without the `retry:` line, which OpenAI's Python client takes for an event.
pub fn respond_bare(
    app: &App,
    slot: StreamSlot,
    frames: impl Stream<Item = Bytes> + Send + 'static,
) -> Response {
    let (interval, in_flight) = (app.config.server.keepalive, app.in_flight.token());
    let mut frames = Box::pin(frames);
    let body = stream! {
        let _held = (in_flight, slot);
        // The timer is not reset for every write; when it fires, it looks at how long ago the last one was.
        let (mut timer, mut last_write) = (pin!(sleep(interval)), Instant::now());
        loop {
            let bytes = tokio::select! {
                biased;
                next = frames.next() => match next {
                    Some(bytes) => bytes,
                    None => break,
                },
                () = &mut timer => {
                    if last_write.elapsed() < interval {
                        timer.as_mut().reset(last_write + interval);
                        continue;
                    }
                    Bytes::from_static(KEEP_ALIVE)
                }
            };
            yield bytes;
            last_write = Instant::now();
        }
    };
    (HEADERS, Body::from_stream(body.map(Ok::<_, Infallible>))).into_response()
}
