//! Streams a segment in a protocol's own frames.

use async_stream::stream;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::{
    http::{App, capacity::StreamSlot, headers::id_headers, stream::sse},
    service::segment::{Item, Segment},
};

/// The message for `Ending::CutShort`. Clients would take a stream that just stops for a whole answer.
pub const CUT_SHORT: &str =
    "the stream ended before its run did: the server is stopping, or the thread was deleted";

pub trait Translator: Send + 'static {
    fn start(&mut self, out: &mut Frames);
    fn translate(&mut self, item: Item, out: &mut Frames);
}

/// Server-Sent Events that have not been sent yet.
#[derive(Default)]
pub struct Frames(pub Vec<u8>);

impl Frames {
    pub fn push(&mut self, json: impl Serialize) {
        self.push_between("", json, "");
    }

    /// For a frame whose start and end are already serialized.
    pub fn push_between(&mut self, before: &str, json: impl Serialize, after: &str) {
        self.write(["data: ", before]);
        serde_json::to_writer(&mut self.0, &json).expect("frames serialize");
        self.write([after, "\n\n"]);
    }

    pub fn push_named(&mut self, name: &str, json: impl Serialize) {
        self.write(["event: ", name, "\n"]);
        self.push(json);
    }

    pub fn push_text(&mut self, line: &str) {
        self.write(["data: ", line, "\n\n"]);
    }

    pub fn push_retry_hint(&mut self) {
        self.0.extend_from_slice(sse::RETRY);
    }

    fn write<const N: usize>(&mut self, pieces: [&str; N]) {
        pieces.iter().for_each(|piece| self.0.extend_from_slice(piece.as_bytes()));
    }
}

pub fn respond(
    app: &App,
    slot: StreamSlot,
    mut segment: Segment,
    mut translator: impl Translator,
) -> Response {
    let ids = id_headers(&segment.run.address());
    let frames = stream! {
        let mut out = Frames::default();
        translator.start(&mut out);
        loop {
            if !out.0.is_empty() {
                yield std::mem::take(&mut out.0).into();
            }
            let Some(items) = segment.next().await else { break };
            items.into_iter().for_each(|item| translator.translate(item, &mut out));
        }
    };
    (ids, sse::respond(app, slot, frames)).into_response()
}

/// The JSON of each frame that `translator` makes of `items`. `[DONE]` comes as a string.
#[cfg(test)]
pub fn translated(translator: &mut impl Translator, items: Vec<Item>) -> Vec<serde_json::Value> {
    let mut out = Frames::default();
    translator.start(&mut out);
    items.into_iter().for_each(|item| translator.translate(item, &mut out));
    let text = String::from_utf8(out.0).unwrap();
    let data = text.lines().filter_map(|line| line.strip_prefix("data: "));
    data.map(|json| if json == "[DONE]" { json.into() } else { serde_json::from_str(json).unwrap() })
        .collect()
}
