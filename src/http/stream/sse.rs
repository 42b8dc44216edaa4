//! Server-Sent Events: a response that sends frames, and stays alive between them.

use std::{convert::Infallible, pin::pin, time::Duration};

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
/// Tells EventSource how soon to reconnect. OpenAI's Python client would take it for an event.
pub const RETRY: &[u8] = b"retry: 1000\n\n";
const KEEP_ALIVE: &[u8] = b": keep-alive\n\n";

/// A stream that tells EventSource to reconnect, and closes.
pub fn reconnect_later() -> Response {
    (HEADERS, RETRY).into_response()
}

/// Sends each item in one write, and a comment whenever there has been silence.
/// The `slot` comes from `app.capacity.stream()`; take it before creating a run, which a refusal would orphan.
pub fn respond(app: &App, slot: StreamSlot, frames: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    respond_alive_every(Duration::MAX, app, slot, frames)
}

/// For clients that bear less silence than `keepalive_secs`.
pub fn respond_alive_every(
    interval: Duration,
    app: &App,
    slot: StreamSlot,
    frames: impl Stream<Item = Bytes> + Send + 'static,
) -> Response {
    let interval = interval.min(app.config.server.keepalive);
    let in_flight = app.in_flight.token();
    let mut frames = Box::pin(frames);
    let body = stream! {
        let _held = (in_flight, slot);
        // The timer is not reset for every write; when it fires, it looks at how long ago the last one was.
        let mut timer = pin!(sleep(interval));
        let mut last_write = Instant::now();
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
