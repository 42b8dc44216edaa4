//! The messages that the client holds. AG-UI takes one back only by a snapshot of all the others.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::wire::Message;
use crate::http::protocols::translate::Frames;

/// The client fails on a frame of more than 10 MB.
const SNAPSHOT_BYTES: usize = 9_000_000;

#[derive(Default)]
pub struct Transcript {
    /// Each message's JSON and a comma. `None` once a snapshot would be too large.
    json: Option<String>,
    has_reasoning: bool,
    calls: HashSet<String>,
    /// The calls that have a result.
    results: HashSet<String>,
    /// The client holds messages that are not here, and must drop them.
    has_excess: bool,
    /// The id of the first reasoning message among those.
    excess_reasoning: Option<String>,
}

impl Transcript {
    /// The messages from `settled` on are to be taken back. `is_changed` says that some other was removed.
    pub fn new(messages: &[Value], settled: usize, is_changed: bool) -> Self {
        let (kept, excess) = messages.split_at(settled);
        let reasoning = excess.iter().find(|message| message["role"] == "reasoning");
        let mut transcript = Self {
            json: Some(String::new()),
            has_excess: is_changed || !excess.is_empty(),
            excess_reasoning: reasoning.and_then(|message| message["id"].as_str()).map(Into::into),
            ..Self::default()
        };
        kept.iter().for_each(|message| transcript.push(message));
        transcript.json.iter_mut().for_each(String::shrink_to_fit);
        transcript
    }

    pub fn bytes(&self) -> usize {
        let id_bytes: usize = self.calls.iter().chain(&self.results).map(String::len).sum();
        id_bytes + self.json.as_ref().map_or(0, String::len)
    }

    pub fn push(&mut self, message: &Value) {
        self.has_reasoning |= message["role"] == "reasoning";
        let calls = message["toolCalls"].as_array().into_iter().flatten();
        self.calls.extend(calls.filter_map(|call| call["id"].as_str().map(Into::into)));
        self.results.extend(message["toolCallId"].as_str().map(Into::into));
        if let Some(json) = &mut self.json {
            json.extend([&message.to_string(), ","]);
        }
        self.json.take_if(|json| json.len() > SNAPSHOT_BYTES);
    }

    pub fn has_call(&self, id: &str) -> bool {
        self.calls.contains(id)
    }

    pub fn has_result(&self, call_id: &str) -> bool {
        self.results.contains(call_id)
    }

    pub fn drop_excess(&self, out: &mut Frames) {
        if self.has_excess {
            self.restore(self.excess_reasoning.as_deref(), out);
        }
    }

    /// Makes the client drop every message that is not here. The client keeps all its reasoning unless the
    /// snapshot has some, so in that case the snapshot empties the message `reasoning_id`.
    pub fn restore(&self, reasoning_id: Option<&str>, out: &mut Frames) {
        let Some(mut messages) = self.json.clone() else { return };
        match reasoning_id {
            Some(id) if !self.has_reasoning => {
                messages += &json!(Message::Reasoning { id, content: "" }).to_string()
            }
            _ => messages.truncate(messages.trim_end_matches(',').len()),
        }
        out.push_text(&format!(r#"{{"type":"MESSAGES_SNAPSHOT","messages":[{messages}]}}"#));
    }
}
