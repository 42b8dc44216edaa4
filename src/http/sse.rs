//! Server-Sent Events: stored lines into frames, and frames into a response that stays alive.

use std::{convert::Infallible, io::Write, pin::pin};

use async_stream::stream;
use axum::{
    body::{Body, Bytes},
    http::{HeaderName, header},
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt};
use tokio::time::{Instant, sleep};

use super::{
    App,
    capacity::StreamSlot,
    error::{ApiError, ApiResult},
    streams::Presentation,
};
use crate::{
    domain::{Chunk, Event, RunKey},
    log::{Read, Reader},
};

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_TYPE, "text/event-stream"),
    (header::CACHE_CONTROL, "no-cache, no-transform"),
    (HeaderName::from_static("x-accel-buffering"), "no"),
];
const RETRY: &[u8] = b"retry: 1000\n\n";
const KEEP_ALIVE: &[u8] = b": keep-alive\n\n";
/// Room for `id:`, `data:` and the line ends.
const FRAME_OVERHEAD: usize = 32;

/// A stream that tells EventSource to reconnect, and closes.
pub fn come_back_later() -> Response {
    (HEADERS, RETRY).into_response()
}

/// Sends each item in one write, after a `retry:` line, and a comment whenever there has been silence.
/// The `slot` comes from `app.capacity.stream()`; take it before creating a run, which a refusal would orphan.
pub fn respond(app: &App, slot: StreamSlot, frames: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    let (interval, answering) = (app.config.server.keepalive, app.answering.token());
    let mut frames = Box::pin(frames);
    let body = stream! {
        let _held = (answering, slot);
        yield Bytes::from_static(RETRY);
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

/// Which events a reader wants, and how.
pub struct Framing {
    kinds: Option<Vec<&'static [u8]>>,
    named: bool,
}

impl Framing {
    pub fn new(Presentation { kinds, named }: Presentation) -> ApiResult<Self> {
        let known = |kind: &str| {
            let found =
                Event::KINDS.iter().find(|known| **known == kind.trim()).map(|known| known.as_bytes());
            found.ok_or_else(|| {
                ApiError::invalid(format!(
                    "kinds: there is no kind {kind:?}; use some of {}",
                    Event::KINDS.join(", ")
                ))
            })
        };
        let kinds = kinds.map(|kinds| kinds.split(',').map(known).collect()).transpose()?;
        Ok(Self { kinds, named: named.unwrap_or(false) })
    }

    /// With a `turn`, ids are those of a thread's stream.
    fn frames(&self, chunks: &[Chunk], turn: Option<i32>) -> Vec<u8> {
        let size = |chunk: &Chunk| {
            chunk.lines.len() + (chunk.last_seq - chunk.first_seq + 1) as usize * FRAME_OVERHEAD
        };
        let mut out = Vec::with_capacity(chunks.iter().map(size).sum());
        for (seq, json) in chunks.iter().flat_map(Chunk::events) {
            let kind = Event::kind_of(json);
            if self.kinds.as_ref().is_some_and(|kinds| !kinds.contains(&kind)) {
                continue;
            }
            match turn {
                Some(turn) => writeln!(out, "id: {turn}:{seq}"),
                None => writeln!(out, "id: {seq}"),
            }
            .expect("a Vec takes every write");
            let name: &[&[u8]] = if self.named { &[b"event: ", kind, b"\n"] } else { &[] };
            for piece in name.iter().chain(&[&b"data: "[..], json, b"\n\n"]) {
                out.extend_from_slice(piece);
            }
        }
        out
    }
}

/// The frames of a run's or a thread's stream.
pub struct Source {
    app: App,
    reader: Reader,
    framing: Framing,
    whole_thread: bool,
    read_ahead: Option<Bytes>,
}

impl Source {
    pub fn of_run(app: &App, key: RunKey, seq: i64, framing: Framing) -> Self {
        Self {
            app: app.clone(),
            reader: app.log.reader(key, seq),
            framing,
            whole_thread: false,
            read_ahead: None,
        }
    }

    pub fn of_thread(app: &App, key: RunKey, seq: i64, framing: Framing) -> Self {
        Self { whole_thread: true, ..Self::of_run(app, key, seq, framing) }
    }

    /// Whether an ended run has nothing more for this reader. With `kinds`, only reading on can tell.
    pub async fn is_spent(&mut self) -> bool {
        self.read_ahead = self.next().await;
        self.read_ahead.is_none() && matches!(self.reader.next().await, Read::End)
    }

    pub fn respond(mut self, slot: StreamSlot) -> Response {
        let app = self.app.clone();
        respond(
            &app,
            slot,
            stream! {
                while let Some(frames) = self.next().await {
                    yield frames;
                }
            },
        )
    }

    async fn next(&mut self) -> Option<Bytes> {
        if let Some(frames) = self.read_ahead.take() {
            return Some(frames);
        }
        loop {
            let key = self.reader.key();
            match self.reader.next().await {
                Read::Events(chunks) => {
                    let frames = self.framing.frames(&chunks, self.whole_thread.then_some(key.turn));
                    if !frames.is_empty() {
                        return Some(frames.into());
                    }
                }
                Read::End if self.whole_thread => {
                    self.reader = self.app.log.reader(RunKey { turn: key.turn + 1, ..key }, 0)
                }
                Read::End | Read::Closed => return None,
            }
        }
    }
}
