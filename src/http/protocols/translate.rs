//! Reads a client's messages, and streams a chat's events in its protocol.

use async_stream::stream;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    domain::Event,
    http::{
        App,
        capacity::StreamSlot,
        error::{ApiError, ApiResult},
        headers::id_headers,
        stream::sse,
    },
    service::chats::ChatEvents,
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
    pub fn push(&mut self, json: impl Serialize) {
        self.0.extend_from_slice(b"data: ");
        serde_json::to_writer(&mut self.0, &json).expect("frames serialize");
        self.0.extend_from_slice(b"\n\n");
    }

    pub fn push_text(&mut self, line: &str) {
        for piece in ["data: ", line, "\n\n"] {
            self.0.extend_from_slice(piece.as_bytes());
        }
    }
}

/// Reads one piece of a request, which is at `field`.
pub fn parse<'a, T: Deserialize<'a>>(field: &str, json: &'a Value) -> ApiResult<T> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = [field.to_owned(), error.path().to_string()].join(".");
        ApiError::invalid(match path.trim_matches('.') {
            "" => error.inner().to_string(),
            path => format!("{path}: {}", error.inner()),
        })
    })
}

pub fn respond(
    app: &App,
    slot: StreamSlot,
    mut source: ChatEvents,
    mut translator: impl Translator,
) -> Response {
    let ids = id_headers(&source.run);
    let frames = stream! {
        let mut out = Frames::default();
        translator.start(&mut out);
        loop {
            if !out.0.is_empty() {
                yield std::mem::take(&mut out.0).into();
            }
            let Some((events, last)) = source.next().await else {
                translator.cut_short(&mut out);
                break;
            };
            events.into_iter().for_each(|event| translator.translate(event, &mut out));
            if last {
                break;
            }
        }
        yield out.0.into();
    };
    (ids, sse::respond(app, slot, frames)).into_response()
}
