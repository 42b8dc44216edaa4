//! A run's or a thread's stored events, as the frames that a reader asked for.

use std::{fmt::Display, io::Write, time::Duration};

use async_stream::stream;
use axum::{body::Bytes, response::Response};
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::Value;
use tokio::time::timeout;
use utoipa::IntoParams;

use super::sse;
use crate::{
    cpu,
    domain::{Access, Chunk, Event, Owner, RunId, RunKey, Timestamp, from_stored, to_stored},
    http::{
        App,
        capacity::StreamSlot,
        error::{ApiError, ApiResult},
    },
    log::{Read, Reader},
    service::{Audience, FamilyReader},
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
    /// Also send the events of sub-agents, and of theirs. Ids then say where each of them stands.
    subagents: Option<bool>,
    /// Send a tool's result once: the `message_created` that follows its event has an empty `content`, and no text parts.
    compact: Option<bool>,
}

/// Which events a reader wants, and how.
pub struct Framing {
    kinds: Option<Vec<&'static [u8]>>,
    named: bool,
    pub subagents: bool,
    compact: bool,
    pub audience: Audience,
    /// The reader has just been sent a tool's result or error.
    has_result: bool,
}

impl Framing {
    pub fn new(options: StreamOptions, audience: Audience) -> ApiResult<Self> {
        let known = |kind: &str| match Event::KINDS.iter().find(|known| **known == kind.trim()) {
            Some(known) => Ok(known.as_bytes()),
            None => {
                let all = Event::KINDS.join(", ");
                Err(ApiError::invalid(format!("kinds: there is no kind {kind:?}; use some of {all}")))
            }
        };
        let kinds = options.kinds.map(|kinds| kinds.split(',').map(known).collect()).transpose()?;
        let named = options.named == Some(true);
        let subagents = options.subagents == Some(true);
        let compact = options.compact == Some(true);
        Ok(Self { kinds, named, subagents, compact, audience, has_result: false })
    }

    /// With a `turn`, ids are those of a thread's stream.
    fn frames(&mut self, chunks: &[Chunk], turn: Option<i32>) -> Vec<u8> {
        let size = |chunk: &Chunk| {
            chunk.lines.len() + (chunk.last_seq - chunk.first_seq + 1) as usize * FRAME_OVERHEAD
        };
        let mut out = Vec::with_capacity(chunks.iter().map(size).sum());
        for (seq, json) in chunks.iter().flat_map(Chunk::events) {
            self.write(&mut out, turn, seq, json);
        }
        out
    }

    fn write(&mut self, out: &mut Vec<u8>, turn: Option<i32>, cursor: impl Display, json: &[u8]) {
        let kind = Event::kind_of(json);
        if self.kinds.as_ref().is_some_and(|kinds| !kinds.contains(&kind)) {
            return;
        }
        let follows_result =
            std::mem::replace(&mut self.has_result, matches!(kind, b"tool_result" | b"tool_error"));
        let shortened = (self.compact && follows_result && kind == b"message_created")
            .then(|| cpu::sized(json.len(), || without_result(json)));
        let json = shortened.as_ref().and_then(Option::as_deref).unwrap_or(json);
        let json = &*self.audience.event(json);
        match turn {
            Some(turn) => writeln!(out, "id: {turn}:{cursor}"),
            None => writeln!(out, "id: {cursor}"),
        }
        .expect("a Vec takes every write");
        let name: &[&[u8]] = if self.named { &[b"event: ", kind, b"\n"] } else { &[] };
        for piece in name.iter().chain(&[&b"data: "[..], json, b"\n\n"]) {
            out.extend_from_slice(piece);
        }
    }
}

/// A `message_created` without its text, if it is a tool's. What no other event carries stays, such as an image.
fn without_result(json: &[u8]) -> Option<Vec<u8>> {
    let mut event: Value = from_stored(json).ok()?;
    let message = event.get_mut("message").filter(|message| message["role"] == "tool")?;
    message["content"] = "".into();
    message["parts"].as_array_mut()?.retain(|part| part["type"] != "text");
    Some(to_stored(&event))
}

/// Where a stream starts: in a run, and with `subagents` in some of its descendants.
pub struct Start {
    pub key: RunKey,
    pub seq: i64,
    pub descendants: Vec<(RunId, i64)>,
    /// It goes on with the thread's later runs.
    pub whole_thread: bool,
}

enum Source {
    Run(Reader),
    Family(Box<FamilyReader>),
}

/// The frames of a run's or a thread's stream.
pub struct EventFrames {
    app: App,
    source: Source,
    framing: Framing,
    whole_thread: bool,
    read_ahead: Option<Bytes>,
}

impl EventFrames {
    pub async fn open(app: &App, owner: &Owner, start: Start, framing: Framing) -> ApiResult<Self> {
        let Start { key, seq, descendants, whole_thread } = start;
        let source = if framing.subagents {
            Source::Family(Box::new(app.service.follow_family(owner, key, seq, &descendants).await?))
        } else {
            Source::Run(app.log.reader(owner, key, seq))
        };
        Ok(Self { app: app.clone(), source, framing, whole_thread, read_ahead: None })
    }

    /// Whether an ended run has nothing more for this reader. With `kinds`, only reading on can tell.
    pub async fn is_exhausted(&mut self) -> bool {
        self.read_ahead = self.next().await;
        self.read_ahead.is_none()
            && match &mut self.source {
                Source::Run(reader) => matches!(reader.next().await, Read::End),
                Source::Family(family) => family.has_ended(),
            }
    }

    /// The stream ends at `until`, or when `access` is taken away.
    pub fn respond(mut self, slot: StreamSlot, until: Option<Timestamp>, access: Access) -> Response {
        let app = self.app.clone();
        let frames = stream! {
            yield Bytes::from_static(sse::RETRY);
            while let Some(frames) = self.next().await {
                yield frames;
            }
        };
        let left = until.map(|end| Duration::from_millis(end.millis_since(Timestamp::now())));
        if left == Some(Duration::ZERO) {
            return sse::reconnect_later();
        }
        if left.is_none() && access == Access::default() {
            return sse::respond(&app, slot, frames);
        }
        let watcher = app.clone();
        let end = async move {
            timeout(left.unwrap_or(Duration::MAX), watcher.service.access_ended(&access)).await
        };
        sse::respond(&app, slot, frames.take_until(end))
    }

    async fn next(&mut self) -> Option<Bytes> {
        if let Some(frames) = self.read_ahead.take() {
            return Some(frames);
        }
        let mut frames = Vec::new();
        while frames.is_empty() {
            match &mut self.source {
                Source::Run(reader) => {
                    let key = reader.key();
                    match reader.next().await {
                        Read::Events(chunks) => {
                            frames = self.framing.frames(&chunks, self.whole_thread.then_some(key.turn))
                        }
                        Read::End if self.whole_thread => {
                            *reader =
                                self.app.log.reader(reader.owner(), RunKey { turn: key.turn + 1, ..key }, 0)
                        }
                        Read::End | Read::Closed => return None,
                    }
                }
                // Boxed, or every stream would hold room for this large future.
                Source::Family(family) => match Box::pin(family.next()).await {
                    Some(json) => {
                        let turn = self.whole_thread.then_some(family.key().turn);
                        self.framing.write(&mut frames, turn, family.cursor(), &json);
                    }
                    None if self.whole_thread && family.has_ended() => family.next_turn(),
                    None => return None,
                },
            }
        }
        Some(frames.into())
    }
}
