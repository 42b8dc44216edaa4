//! A run's or a thread's stored events, as the frames that a reader asked for.

use std::io::Write;

use async_stream::stream;
use axum::{body::Bytes, response::Response};
use serde::Deserialize;
use utoipa::IntoParams;

use super::sse;
use crate::{
    domain::{Chunk, Event, RunKey},
    http::{
        App,
        capacity::StreamSlot,
        error::{ApiError, ApiResult},
    },
    log::{Read, Reader},
};

/// Room for `id:`, `data:` and the line ends.
const FRAME_OVERHEAD: usize = 32;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct StreamOptions {
    /// Send only these kinds, separated by commas.
    kinds: Option<String>,
    /// Add `event: KIND` to each frame, for `addEventListener`.
    named: Option<bool>,
}

/// Which events a reader wants, and how.
pub struct Framing {
    kinds: Option<Vec<&'static [u8]>>,
    named: bool,
}

impl Framing {
    pub fn new(StreamOptions { kinds, named }: StreamOptions) -> ApiResult<Self> {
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
pub struct EventFrames {
    app: App,
    reader: Reader,
    framing: Framing,
    whole_thread: bool,
    read_ahead: Option<Bytes>,
}

impl EventFrames {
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
    pub async fn is_exhausted(&mut self) -> bool {
        self.read_ahead = self.next().await;
        self.read_ahead.is_none() && matches!(self.reader.next().await, Read::End)
    }

    pub fn respond(mut self, slot: StreamSlot) -> Response {
        let app = self.app.clone();
        sse::respond(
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
