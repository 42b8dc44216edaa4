//! Reads a Responses stream: deltas for display, and each finished item for replay.

use std::{borrow::Cow, collections::HashMap};

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use crate::{
    domain::{StopReason, to_stored},
    provider::{
        ModelError,
        wire::{Answer, Decoder, Failure, Flow, PartIndex, elements, object, openai, parse, string},
    },
};

/// Fields stay raw until `type` says what they are, so that no unknown event can fail to parse.
#[derive(Deserialize)]
struct Event<'a> {
    #[serde(rename = "type", borrow, default)]
    kind: Cow<'a, str>,
    output_index: Option<u64>,
    summary_index: Option<u64>,
    item_id: Option<&'a RawValue>,
    delta: Option<&'a RawValue>,
    item: Option<&'a RawValue>,
    annotation: Option<&'a RawValue>,
    response: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
    output: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Outcome {
    status: Value,
    output: Value,
    usage: Value,
    error: Value,
    incomplete_details: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Message,
    Reasoning,
    Call,
    Builtin,
}

/// How events name an item: by position or, from llama.cpp, only by id.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Index(u64),
    Id(String),
}

#[derive(Default)]
pub struct Items {
    max_tokens: Option<u64>,
    slots: HashMap<(Kind, Key), PartIndex>,
    refused: bool,
    stop: Option<StopReason>,
}

impl Decoder for Items {
    fn event(&mut self, json: &[u8], answer: &mut Answer) -> Result<Flow, ModelError> {
        let event: Event<'_> = serde_json::from_slice(json)?;
        match event.kind.strip_prefix("response.").unwrap_or(&event.kind) {
            "output_text.delta" => self.delta(Kind::Message, &event, answer)?,
            "refusal.delta" => {
                self.refused = true;
                self.delta(Kind::Message, &event, answer)?;
            }
            "reasoning_summary_text.delta" | "reasoning_text.delta" => {
                self.delta(Kind::Reasoning, &event, answer)?
            }
            "function_call_arguments.delta" => self.delta(Kind::Call, &event, answer)?,
            "reasoning_summary_part.added" if event.summary_index > Some(0) => {
                let slot = self.slot(Kind::Reasoning, event.key()?, &Value::Null, answer);
                answer.append(slot, "\n\n".into());
            }
            "output_text.annotation.added" => openai::cite(&parse(event.annotation)?, answer),
            "output_item.added" => drop(self.item(event.output_index, &parse(event.item)?, answer)),
            "output_item.done" => self.done(event.output_index, parse(event.item)?, answer),
            status @ ("completed" | "incomplete" | "failed") => {
                self.stop = Some(self.outcome(status, parse(event.response)?, answer)?);
                return Ok(Flow::Closed);
            }
            // The whole response, from a server that does not stream.
            "" if event.output.is_some() => {
                let outcome: Outcome = serde_json::from_slice(json)?;
                let status = outcome.status.as_str().unwrap_or_default().to_owned();
                self.stop = Some(self.outcome(&status, outcome, answer)?);
                return Ok(Flow::Closed);
            }
            kind if kind == "error" || (kind.is_empty() && event.error.is_some()) => {
                return Err(Failure::in_stream(&serde_json::from_slice(json)?));
            }
            _ => {}
        }
        Ok(Flow::More)
    }

    fn end(&mut self, _: bool, _: &mut Answer) -> Result<StopReason, ModelError> {
        self.stop.ok_or_else(ModelError::cut_off)
    }
}

impl Event<'_> {
    fn key(&self) -> serde_json::Result<Key> {
        self.output_index.map_or_else(|| parse(self.item_id).map(Key::Id), |index| Ok(Key::Index(index)))
    }
}

impl Items {
    pub fn new(max_tokens: Option<u32>) -> Self {
        Self { max_tokens: max_tokens.map(u64::from), ..Self::default() }
    }

    fn delta(&mut self, kind: Kind, event: &Event<'_>, answer: &mut Answer) -> serde_json::Result<()> {
        let slot = self.slot(kind, event.key()?, &Value::Null, answer);
        answer.append(slot, parse(event.delta)?);
        Ok(())
    }

    fn slot(&mut self, kind: Kind, key: Key, item: &Value, answer: &mut Answer) -> PartIndex {
        let field = |key| string(item, key).unwrap_or_default();
        *self.slots.entry((kind, key)).or_insert_with_key(|(_, key)| {
            if let Key::Id(id) = key {
                answer.charge(id.len());
            }
            match kind {
                Kind::Message => answer.open_text(),
                Kind::Reasoning => answer.open_reasoning(),
                Kind::Call => answer.open_call(field("call_id"), field("name")),
                Kind::Builtin => answer.open_builtin(field("type").trim_end_matches("_call")),
            }
        })
    }

    fn item(&mut self, index: Option<u64>, item: &Value, answer: &mut Answer) -> Option<(Kind, PartIndex)> {
        let kind = match string(item, "type")? {
            "message" => Kind::Message,
            "reasoning" => Kind::Reasoning,
            "function_call" => Kind::Call,
            other if other.ends_with("_call") => Kind::Builtin,
            _ => return None,
        };
        let id = || Key::Id(string(item, "id").or(string(item, "call_id")).unwrap_or_default().to_owned());
        Some((kind, self.slot(kind, index.map_or_else(id, Key::Index), item, answer)))
    }

    fn done(&mut self, index: Option<u64>, item: Value, answer: &mut Answer) {
        let Some((kind, slot)) = self.item(index, &item, answer) else { return };
        let field = |key| string(&item, key).unwrap_or_default();
        let content = elements(&item["content"]);
        match kind {
            Kind::Message => {
                catch_up(slot, &join(content, ""), answer);
                self.refused |= content.iter().any(|part| part["type"] == "refusal");
                let annotations = || content.iter().flat_map(|part| elements(&part["annotations"]));
                annotations().for_each(|annotation| openai::cite(annotation, answer));
                // Plain text is rebuilt from the part, so that it is not stored twice.
                let plain = content.len() <= 1 && !self.refused && annotations().next().is_none();
                let state = object! {
                    "id": string(&item, "id"),
                    "status": string(&item, "status"),
                    "phase": string(&item, "phase"),
                    "content": (!plain).then(|| content.to_vec()),
                };
                answer.keep(slot, state);
            }
            Kind::Reasoning => {
                let summary = elements(&item["summary"]);
                catch_up(slot, &join(if summary.is_empty() { content } else { summary }, "\n\n"), answer);
                // Nothing is stored at the provider, so an item that has only an id is of no use.
                if string(&item, "encrypted_content").or(string(&item, "signature")).is_some() {
                    answer.charge(to_stored(&item).len());
                    answer.keep_reasoning(slot, item);
                }
            }
            Kind::Call => {
                answer.identify_call(slot, field("call_id"), field("name"));
                catch_up(slot, field("arguments"), answer);
                if field("status") == "incomplete" {
                    answer.close_call(slot, false);
                }
                answer.keep(slot, object! {"id": string(&item, "id")});
            }
            Kind::Builtin => {
                answer.keep(slot, item.clone());
                answer.builtin_result(slot, item);
            }
        }
    }

    fn outcome(
        &mut self,
        status: &str,
        outcome: Outcome,
        answer: &mut Answer,
    ) -> Result<StopReason, ModelError> {
        let usage = openai::usage(&outcome.usage, ["input_tokens", "output_tokens"]);
        answer.usage(usage);
        if status == "failed" || !outcome.error.is_null() {
            return Err(Failure::in_stream(&outcome.error));
        }
        if let (true, Value::Array(output)) = (self.slots.is_empty(), outcome.output) {
            (0..).zip(output).for_each(|(index, item)| self.done(Some(index), item, answer));
        }
        Ok(match string(&outcome.incomplete_details, "reason") {
            Some("content_filter") => StopReason::ContentFilter,
            reason if reason.is_some() || status == "incomplete" => StopReason::Length,
            // llama.cpp says `completed` even when it stopped at the limit.
            _ if self.max_tokens.is_some() && self.max_tokens == usage.completion_tokens => {
                StopReason::Length
            }
            _ if self.refused => StopReason::Refusal,
            _ => StopReason::Stop,
        })
    }
}

/// Adds what a finished item holds beyond its deltas, of which some servers send none.
fn catch_up(slot: PartIndex, whole: &str, answer: &mut Answer) {
    if let Some(rest) = whole.strip_prefix(answer.written(slot)) {
        answer.append(slot, rest.to_owned());
    }
}

fn join(parts: &[Value], separator: &str) -> String {
    let texts: Vec<_> =
        parts.iter().filter_map(|part| string(part, "text").or(string(part, "refusal"))).collect();
    texts.join(separator)
}
