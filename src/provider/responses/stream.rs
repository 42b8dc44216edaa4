//! Reads a Responses stream: deltas for display, and each finished item to send back later.

use std::{borrow::Cow, collections::HashMap};

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use crate::{
    domain::{StopReason, to_stored},
    provider::{
        ModelError,
        wire::{Decoder, Failure, Flow, PartIndex, ReplyBuilder, elements, object, openai, parse, string},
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
pub struct ResponsesDecoder {
    max_tokens: Option<u64>,
    parts: HashMap<(Kind, Key), PartIndex>,
    refused: bool,
    stop: Option<StopReason>,
}

impl Decoder for ResponsesDecoder {
    fn event(&mut self, json: &[u8], reply: &mut ReplyBuilder) -> Result<Flow, ModelError> {
        let event: Event<'_> = serde_json::from_slice(json)?;
        match event.kind.strip_prefix("response.").unwrap_or(&event.kind) {
            "output_text.delta" => self.delta(Kind::Message, &event, reply)?,
            "refusal.delta" => {
                self.refused = true;
                self.delta(Kind::Message, &event, reply)?;
            }
            "reasoning_summary_text.delta" | "reasoning_text.delta" => {
                self.delta(Kind::Reasoning, &event, reply)?
            }
            "function_call_arguments.delta" => self.delta(Kind::Call, &event, reply)?,
            "reasoning_summary_part.added" if event.summary_index > Some(0) => {
                let part = self.part(Kind::Reasoning, event.key()?, &Value::Null, reply);
                reply.append(part, "\n\n".into());
            }
            "output_text.annotation.added" => openai::cite(&parse(event.annotation)?, reply),
            "output_item.added" => drop(self.item(event.output_index, &parse(event.item)?, reply)),
            "output_item.done" => self.done(event.output_index, parse(event.item)?, reply),
            status @ ("completed" | "incomplete" | "failed") => {
                self.stop = Some(self.outcome(status, parse(event.response)?, reply)?);
                return Ok(Flow::Closed);
            }
            // The whole response, from a server that does not stream.
            "" if event.output.is_some() => {
                let outcome: Outcome = serde_json::from_slice(json)?;
                let status = outcome.status.as_str().unwrap_or_default().to_owned();
                self.stop = Some(self.outcome(&status, outcome, reply)?);
                return Ok(Flow::Closed);
            }
            kind if kind == "error" || (kind.is_empty() && event.error.is_some()) => {
                return Err(Failure::in_stream(&serde_json::from_slice(json)?));
            }
            _ => {}
        }
        Ok(Flow::More)
    }

    fn end(&mut self, _: bool, _: &mut ReplyBuilder) -> Result<StopReason, ModelError> {
        self.stop.ok_or_else(ModelError::cut_off)
    }
}

impl Event<'_> {
    fn key(&self) -> serde_json::Result<Key> {
        self.output_index.map_or_else(|| parse(self.item_id).map(Key::Id), |index| Ok(Key::Index(index)))
    }
}

impl ResponsesDecoder {
    pub fn new(max_tokens: Option<u32>) -> Self {
        Self { max_tokens: max_tokens.map(u64::from), ..Self::default() }
    }

    fn delta(&mut self, kind: Kind, event: &Event<'_>, reply: &mut ReplyBuilder) -> serde_json::Result<()> {
        let part = self.part(kind, event.key()?, &Value::Null, reply);
        reply.append(part, parse(event.delta)?);
        Ok(())
    }

    fn part(&mut self, kind: Kind, key: Key, item: &Value, reply: &mut ReplyBuilder) -> PartIndex {
        let field = |key| string(item, key).unwrap_or_default();
        *self.parts.entry((kind, key)).or_insert_with_key(|(_, key)| {
            if let Key::Id(id) = key {
                reply.charge(id.len());
            }
            match kind {
                Kind::Message => reply.open_text(),
                Kind::Reasoning => reply.open_reasoning(),
                Kind::Call => reply.open_call(field("call_id"), field("name")),
                Kind::Builtin => reply.open_builtin(field("type").trim_end_matches("_call")),
            }
        })
    }

    fn item(
        &mut self,
        index: Option<u64>,
        item: &Value,
        reply: &mut ReplyBuilder,
    ) -> Option<(Kind, PartIndex)> {
        let kind = match string(item, "type")? {
            "message" => Kind::Message,
            "reasoning" => Kind::Reasoning,
            "function_call" => Kind::Call,
            other if other.ends_with("_call") => Kind::Builtin,
            _ => return None,
        };
        let id = || Key::Id(string(item, "id").or(string(item, "call_id")).unwrap_or_default().to_owned());
        Some((kind, self.part(kind, index.map_or_else(id, Key::Index), item, reply)))
    }

    fn done(&mut self, index: Option<u64>, item: Value, reply: &mut ReplyBuilder) {
        let Some((kind, part)) = self.item(index, &item, reply) else { return };
        let field = |key| string(&item, key).unwrap_or_default();
        let content = elements(&item["content"]);
        match kind {
            Kind::Message => {
                catch_up(part, &join(content, ""), reply);
                self.refused |= content.iter().any(|part| part["type"] == "refusal");
                let annotations = || content.iter().flat_map(|part| elements(&part["annotations"]));
                annotations().for_each(|annotation| openai::cite(annotation, reply));
                // Plain text is rebuilt from the part, so that it is not stored twice.
                let plain = content.len() <= 1 && !self.refused && annotations().next().is_none();
                let state = object! {
                    "id": string(&item, "id"),
                    "status": string(&item, "status"),
                    "phase": string(&item, "phase"),
                    "content": (!plain).then(|| content.to_vec()),
                };
                reply.keep(part, state);
            }
            Kind::Reasoning => {
                let summary = elements(&item["summary"]);
                catch_up(part, &join(if summary.is_empty() { content } else { summary }, "\n\n"), reply);
                // Nothing is stored at the provider, so an item that has only an id is of no use.
                if string(&item, "encrypted_content").or(string(&item, "signature")).is_some() {
                    reply.charge(to_stored(&item).len());
                    reply.keep_reasoning(part, item);
                }
            }
            Kind::Call => {
                reply.identify_call(part, field("call_id"), field("name"));
                catch_up(part, field("arguments"), reply);
                if field("status") == "incomplete" {
                    reply.close_call(part, false);
                }
                reply.keep(part, object! {"id": string(&item, "id")});
            }
            Kind::Builtin => {
                reply.keep(part, item.clone());
                reply.builtin_result(part, item);
            }
        }
    }

    fn outcome(
        &mut self,
        status: &str,
        outcome: Outcome,
        reply: &mut ReplyBuilder,
    ) -> Result<StopReason, ModelError> {
        let usage = openai::usage(&outcome.usage, ["input_tokens", "output_tokens"]);
        reply.usage(usage);
        if status == "failed" || !outcome.error.is_null() {
            return Err(Failure::in_stream(&outcome.error));
        }
        if self.parts.is_empty()
            && let Value::Array(output) = outcome.output
        {
            for (index, item) in (0..).zip(output) {
                self.done(Some(index), item, reply);
            }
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
fn catch_up(part: PartIndex, whole: &str, reply: &mut ReplyBuilder) {
    if let Some(rest) = whole.strip_prefix(reply.written(part)) {
        reply.append(part, rest.to_owned());
    }
}

fn join(parts: &[Value], separator: &str) -> String {
    let texts: Vec<_> =
        parts.iter().filter_map(|part| string(part, "text").or(string(part, "refusal"))).collect();
    texts.join(separator)
}
