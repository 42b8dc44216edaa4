//! The part of a run's log that one response shows: from what the client holds to the next pause or the end.

use async_stream::stream;
use axum::response::{IntoResponse, Response};
use serde_json::Value;

use super::{history::Reply, sieve::Sieve};
use crate::{
    domain::{Event, Run, from_stored},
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
        let sieve = Sieve::new(log.head, reply, pending, answers);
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
