//! The part of a run's log that one response shows: from what the client holds to the next pause or the end.

use std::collections::HashSet;

use async_stream::stream;
use axum::response::{IntoResponse, Response};
use serde_json::Value;

use super::history::Reply;
use crate::{
    domain::{Event, PendingAction, Run, Timestamp, from_stored},
    http::{
        App, actions,
        capacity::StreamSlot,
        error::{ApiError, ApiResult, Code},
        runs::id_headers,
        sse,
    },
    log::{Read, Reader},
    store::LogState,
};

/// Both clients would take a stream that just stops for a whole answer.
pub const CUT_SHORT: &str =
    "the stream ended before its run did: the server is stopping, or the thread was deleted";

/// One protocol's rendering of events.
pub trait Translator: Send + 'static {
    fn start(&mut self, out: &mut Frames);
    /// `execution_paused` and `execution_complete` end the response. A pause has only unanswered actions.
    fn translate(&mut self, event: Event, out: &mut Frames);
    fn cut_short(&mut self, out: &mut Frames);
}

#[derive(Default)]
pub struct Frames(Vec<u8>);

impl Frames {
    pub fn push(&mut self, json: Value) {
        self.push_text(&json.to_string());
    }

    pub fn push_text(&mut self, line: &str) {
        for piece in ["data: ", line, "\n\n"] {
            self.0.extend_from_slice(piece.as_bytes());
        }
    }
}

pub struct Feed {
    pub run: Run,
    reader: Reader,
    sieve: Sieve,
}

impl Feed {
    /// For a run that this request has created.
    pub fn start(app: &App, run: Run) -> Self {
        Self { reader: app.log.reader(run.key(), 0), run, sieve: Sieve::default() }
    }

    /// For a run that the client holds `reply` of. If that answers the run's pause, the run goes on.
    pub async fn rejoin(app: &App, run: Run, reply: &Reply) -> ApiResult<Self> {
        let log = app.store.log_head(run.key()).await?;
        if log.state == LogState::Expired {
            let message =
                "this answer's events are past event_retention_days; regenerate it, or send a new message";
            return Err(ApiError::new(Code::EventsExpired, message));
        }
        // After the head, so that a pause up to there is either this one or over.
        let run = app.store.run(run.id).await?;
        let pending = &run.outcome.pending_actions;
        let answers = reply.answers(pending);
        if !pending.is_empty() && answers.len() == pending.len() {
            // A copy of this request may have been quicker.
            actions::answer(app, &run, &answers).await.or_else(|error| match error.code {
                Code::NotPaused => Ok(()),
                _ => Err(error),
            })?;
        }
        let sieve = Sieve {
            head: log.head,
            held: reply.calls().map(|call| call.id.clone()).collect(),
            pause: pause_id(pending),
            answered: answers.into_iter().map(|answer| answer.tool_call_id).collect(),
            ..Sieve::default()
        };
        Ok(Self { sieve, ..Self::start(app, run) })
    }

    pub fn respond(mut self, app: &App, slot: StreamSlot, mut translator: impl Translator) -> Response {
        let (ids, store) = (id_headers(&self.run), app.store.clone());
        let frames = stream! {
            let (mut out, mut last) = (Frames::default(), false);
            translator.start(&mut out);
            while !last {
                if !out.0.is_empty() {
                    yield std::mem::take(&mut out.0).into();
                }
                let Some(events) = self.next().await else {
                    translator.cut_short(&mut out);
                    break;
                };
                for event in events {
                    last = matches!(event, Event::ExecutionPaused { .. } | Event::ExecutionComplete { .. });
                    if matches!(event, Event::ExecutionComplete { .. }) {
                        // If this fails, a resume replays the answer once more, which does no harm.
                        store.note_delivered(&self.run).await.ok();
                    }
                    translator.translate(event, &mut out);
                    if last {
                        break;
                    }
                }
            }
            yield out.0.into();
        };
        (ids, sse::respond(app, slot, frames)).into_response()
    }

    async fn next(&mut self) -> Option<Vec<Event>> {
        let Read::Events(chunks) = self.reader.next().await else { return None };
        for (seq, line) in chunks.iter().flat_map(|chunk| chunk.events()) {
            // A kind that a newer server has added is skipped, as by any client.
            if let Ok(event) = from_stored(line) {
                self.sieve.take(seq, event);
            }
        }
        Some(self.sieve.release())
    }
}

/// The expiry tells a pause from the others of its run.
fn pause_id(actions: &[PendingAction]) -> Option<Timestamp> {
    actions.first().map(|action| action.expires_at)
}

/// Leaves out of the stored past what a client must not get again, or need not get at all.
#[derive(Default)]
struct Sieve {
    /// The end of the log when the request came.
    head: i64,
    /// The calls that the client has, each with all that came before it.
    held: HashSet<String>,
    /// The pause that the request found, and the calls of it that it answers.
    pause: Option<Timestamp>,
    answered: HashSet<String>,
    seq: i64,
    waiting: Vec<Event>,
    /// How many of `waiting` nothing can take back.
    certain: usize,
    /// Where in `waiting` the open model call begins.
    attempt: Option<usize>,
}

impl Sieve {
    fn take(&mut self, seq: i64, mut event: Event) {
        self.seq = seq;
        match &mut event {
            Event::LlmRequest { .. } => self.attempt = Some(self.waiting.len()),
            Event::LlmRetry { .. } => {
                if let Some(start) = self.attempt.take() {
                    return self.waiting.truncate(start);
                }
            }
            Event::LlmResponse { tool_calls, .. } => {
                self.attempt = None;
                if seq <= self.head && tool_calls.iter().any(|call| self.held.contains(&call.id)) {
                    self.waiting.clear();
                    self.certain = 0;
                    return;
                }
                if self.held.is_empty() {
                    self.certain = self.waiting.len();
                }
            }
            Event::ExecutionPaused { pending_actions } if pause_id(pending_actions) == self.pause => {
                pending_actions.retain(|action| !self.answered.contains(&action.tool_call_id));
                if pending_actions.is_empty() {
                    return;
                }
            }
            Event::ExecutionPaused { .. } if seq <= self.head => return,
            _ => {}
        }
        self.waiting.push(event);
    }

    fn release(&mut self) -> Vec<Event> {
        let count = if self.seq >= self.head { self.waiting.len() } else { self.certain };
        self.attempt = self.attempt.and_then(|start| start.checked_sub(count));
        self.certain = 0;
        self.waiting.drain(..count).collect()
    }
}
