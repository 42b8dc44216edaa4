//! The messages that the client holds. AG-UI takes one back only by a snapshot of all the others.

use std::collections::HashSet;

use serde_json::Value;

use crate::http::protocols::translate::Frames;

/// The client fails on a frame of more than 10 MB.
const SNAPSHOT_BYTES: usize = 9_000_000;

pub struct Transcript {
    /// Each message's JSON and a comma. `None` once a snapshot would be too large.
    json: Option<String>,
    has_reasoning: bool,
    calls: HashSet<String>,
    /// The calls that have a result.
    results: HashSet<String>,
    /// The client holds more than this, and must drop it. `Some` has the ids of reasoning among it.
    excess: Option<Vec<Value>>,
}

impl Transcript {
    /// The messages from `settled` on are to be taken back. With `is_changed`, so is some other.
    pub fn new(messages: &[Value], settled: usize, is_changed: bool) -> Self {
        let (kept, excess) = messages.split_at(settled);
        let reasoning = excess.iter().filter(|message| message["role"] == "reasoning");
        let excess = (is_changed || !excess.is_empty())
            .then(|| reasoning.map(|message| message["id"].clone()).collect());
        let mut transcript = Self {
            json: Some(String::new()),
            has_reasoning: false,
            calls: HashSet::new(),
            results: HashSet::new(),
            excess,
        };
        kept.iter().for_each(|message| transcript.push(message));
        transcript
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

    pub fn drop_excess(&mut self, out: &mut Frames) {
        if let Some(reasoning) = self.excess.take() {
            self.restore(reasoning.first(), out);
        }
    }

    /// Makes the client drop every message that is not here. It keeps all its reasoning unless the snapshot
    /// has some, so `reasoning` is then emptied instead.
    pub fn restore(&self, reasoning: Option<&Value>, out: &mut Frames) {
        let Some(json) = &self.json else { return };
        let emptied = reasoning.filter(|_| !self.has_reasoning);
        let emptied = emptied.map(|id| format!(r#"{{"id":{id},"role":"reasoning","content":""}}"#));
        let messages = format!("{json}{}", emptied.unwrap_or_default());
        out.push_text(&format!(
            r#"{{"type":"MESSAGES_SNAPSHOT","messages":[{}]}}"#,
            messages.trim_end_matches(',')
        ));
    }
}
