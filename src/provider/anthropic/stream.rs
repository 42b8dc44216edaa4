//! Reads a Messages stream.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
};

use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use crate::{
    domain::{StopReason, Usage, to_stored},
    provider::{
        ModelError,
        wire::{
            Decoder, Failure, Flow, PartIndex, ReplyBuilder, elements, elements_mut, non_empty, object,
            parse, remove, string,
        },
    },
};

/// Fields stay raw until `type` says what they are, so that no unknown event can fail to parse.
#[derive(Deserialize)]
struct Event<'a> {
    #[serde(rename = "type", borrow, default)]
    kind: Cow<'a, str>,
    index: Option<u64>,
    delta: Option<&'a RawValue>,
    content_block: Option<&'a RawValue>,
    message: Option<&'a RawValue>,
    usage: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
struct Delta {
    text: Option<String>,
    thinking: Option<String>,
    partial_json: Option<String>,
    signature: Option<String>,
    citation: Option<Box<Value>>,
    stop_reason: Option<String>,
    container: Option<Box<Value>>,
}

/// A block that has started and not yet stopped.
enum Open {
    Text { part: PartIndex, citations: Vec<Value> },
    Thinking { part: PartIndex, signature: String },
    Call { part: PartIndex, input: Value },
    ServerCall { part: PartIndex, block: Value, input: String },
}

#[derive(Default)]
pub struct MessagesDecoder {
    /// The digest of the prompt, to which this answer's thinking is bound.
    prefix: Option<String>,
    open: BTreeMap<Option<u64>, Open>,
    /// Server calls that await their result, by id.
    server_calls: HashMap<String, (PartIndex, Value)>,
    usage: Usage,
    uncached_tokens: Option<u64>,
    stop_reason: Option<String>,
    container: Option<String>,
    stopped: bool,
}

impl Decoder for MessagesDecoder {
    fn event(&mut self, json: &[u8], reply: &mut ReplyBuilder) -> Result<Flow, ModelError> {
        let event: Event<'_> = serde_json::from_slice(json)?;
        match &*event.kind {
            "content_block_delta" => self.delta(event.index, parse(event.delta)?, reply),
            "content_block_start" => {
                self.close(event.index, reply);
                let open = self.start(parse(event.content_block)?, reply);
                self.open.extend(open.map(|open| (event.index, open)));
            }
            "content_block_stop" => self.close(event.index, reply),
            "message_start" => self.message(&parse(event.message)?, reply),
            // The whole answer, from a server that does not stream.
            "message" => {
                self.message(&serde_json::from_slice(json)?, reply);
                self.stopped = true;
            }
            "message_delta" => {
                let delta: Delta = parse(event.delta)?;
                self.stop_reason = delta.stop_reason.or(self.stop_reason.take());
                self.note_container(&delta.container.unwrap_or_default());
                self.count(&parse(event.usage)?, reply);
            }
            "message_stop" => self.stopped = true,
            kind if kind == "error" || event.error.is_some() => {
                return Err(Failure::in_stream(&serde_json::from_slice(json)?));
            }
            _ => {}
        }
        Ok(if self.stopped { Flow::Closed } else { Flow::More })
    }

    fn end(&mut self, _: bool, reply: &mut ReplyBuilder) -> Result<StopReason, ModelError> {
        if !self.stopped {
            return Err(ModelError::cut_off());
        }
        while let Some(&index) = self.open.keys().next() {
            self.close(index, reply);
        }
        if let Some(container) = self.container.take() {
            let part = reply.open_text();
            reply.keep(part, object! {"container": container});
        }
        Ok(match self.stop_reason.as_deref() {
            Some("max_tokens" | "model_context_window_exceeded") => StopReason::Length,
            Some("refusal") => StopReason::Refusal,
            Some("pause_turn") => {
                // The next request must end with this message, as no other may.
                let part = reply.open_text();
                reply.keep(part, json!({"paused": true}));
                StopReason::Pause
            }
            Some(reason @ "schema_enforcement_failed") => return Err(ModelError::broken_off(reason)),
            _ => StopReason::Stop,
        })
    }
}

impl MessagesDecoder {
    pub fn new(prefix: Option<String>) -> Self {
        Self { prefix, ..Self::default() }
    }

    fn message(&mut self, message: &Value, reply: &mut ReplyBuilder) {
        for block in elements(&message["content"]) {
            let open = self.start(block.clone(), reply);
            self.open.extend(open.map(|open| (None, open)));
            self.close(None, reply);
        }
        self.stop_reason = string(message, "stop_reason").map(str::to_owned);
        self.note_container(&message["container"]);
        self.count(&message["usage"], reply);
    }

    fn note_container(&mut self, container: &Value) {
        self.container = string(container, "id").map(str::to_owned).or(self.container.take());
    }

    fn start(&mut self, block: Value, reply: &mut ReplyBuilder) -> Option<Open> {
        let field = |key| string(&block, key).unwrap_or_default();
        match field("type") {
            "text" => {
                let part = reply.open_text();
                reply.append(part, field("text").to_owned());
                let citations = elements(&block["citations"]).to_vec();
                return Some(Open::Text { part, citations });
            }
            "thinking" => {
                let part = reply.open_reasoning();
                reply.append(part, field("thinking").to_owned());
                return Some(Open::Thinking { part, signature: field("signature").to_owned() });
            }
            "tool_use" => {
                let part = reply.open_call(field("id"), field("name"));
                return Some(Open::Call { part, input: block["input"].clone() });
            }
            "server_tool_use" | "mcp_tool_use" => {
                reply.charge(to_stored(&block).len());
                let part = reply.open_builtin(field("name"));
                return Some(Open::ServerCall { part, block, input: String::new() });
            }
            "redacted_thinking" => {
                reply.charge(field("data").len());
                let part = reply.open_reasoning();
                self.keep_thinking(part, block, reply);
            }
            kind if kind.ends_with("_tool_result") => self.server_result(block, reply),
            _ => {}
        }
        None
    }

    fn delta(&mut self, index: Option<u64>, delta: Delta, reply: &mut ReplyBuilder) {
        match self.open.get_mut(&index) {
            Some(Open::Text { part, citations }) => {
                reply.append(*part, delta.text.unwrap_or_default());
                if let Some(citation) = delta.citation {
                    reply.charge(to_stored(&citation).len());
                    citations.push(*citation);
                }
            }
            Some(Open::Thinking { part, signature }) => {
                reply.append(*part, delta.thinking.unwrap_or_default());
                reply.hold(signature, delta.signature);
            }
            Some(Open::Call { part, .. }) => reply.append(*part, delta.partial_json.unwrap_or_default()),
            Some(Open::ServerCall { input, .. }) => reply.hold(input, delta.partial_json),
            None => reply.text(delta.text.unwrap_or_default()),
        }
    }

    fn close(&mut self, index: Option<u64>, reply: &mut ReplyBuilder) {
        match self.open.remove(&index) {
            Some(Open::Text { part, citations }) => {
                for citation in &citations {
                    let title = string(citation, "title").or(string(citation, "document_title"));
                    reply.cite(string(citation, "url"), title, string(citation, "cited_text"));
                }
                if let Some(citations) = non_empty(citations) {
                    reply.keep(part, object! {"citations": citations});
                }
            }
            Some(Open::Thinking { part, signature }) if !signature.is_empty() => {
                let block =
                    object! {"type": "thinking", "thinking": reply.written(part), "signature": signature};
                self.keep_thinking(part, block, reply);
            }
            // The input may come whole, in place of deltas.
            Some(Open::Call { part, input: Value::Object(input) })
                if !input.is_empty() && reply.written(part).is_empty() =>
            {
                reply.append(part, Value::from(input).to_string());
            }
            Some(Open::ServerCall { part, mut block, input }) => {
                if let Ok(input) = serde_json::from_str(&input) {
                    block["input"] = input;
                }
                reply.keep(part, json!({"blocks": [block]}));
                self.server_calls.insert(string(&block, "id").unwrap_or_default().to_owned(), (part, block));
            }
            _ => {}
        }
    }

    fn keep_thinking(&self, part: PartIndex, block: Value, reply: &mut ReplyBuilder) {
        reply.keep_reasoning(part, object! {"block": block, "prefix": self.prefix.as_deref()});
    }

    fn server_result(&mut self, block: Value, reply: &mut ReplyBuilder) {
        reply.charge(to_stored(&block).len());
        let call = string(&block, "tool_use_id").and_then(|id| self.server_calls.remove(id));
        let mut content = block["content"].clone();
        for found in elements_mut(Some(&mut content)) {
            remove(found, "encrypted_content");
        }
        let result =
            object! {"input": call.as_ref().map(|(_, call)| call["input"].clone()), "content": content};
        // A call shares a part with its result unless something came between them, since order must hold.
        let (part, blocks) = match call {
            Some((part, call)) if reply.last() == Some(part) => (part, vec![call, block]),
            call => {
                let by_type = string(&block, "type").unwrap_or_default().trim_end_matches("_tool_result");
                let name = call.as_ref().and_then(|(_, call)| string(call, "name")).unwrap_or(by_type);
                (reply.open_builtin(name), vec![block])
            }
        };
        reply.keep(part, object! {"blocks": blocks});
        reply.builtin_result(part, result);
    }

    /// Each report replaces the figures that it has, and leaves the others.
    fn count(&mut self, report: &Value, reply: &mut ReplyBuilder) {
        let usage = &mut self.usage;
        for (figure, reported) in [
            (&mut self.uncached_tokens, &report["input_tokens"]),
            (&mut usage.cache_read_tokens, &report["cache_read_input_tokens"]),
            (&mut usage.cache_write_tokens, &report["cache_creation_input_tokens"]),
            (&mut usage.completion_tokens, &report["output_tokens"]),
            (&mut usage.reasoning_tokens, &report["output_tokens_details"]["thinking_tokens"]),
        ] {
            *figure = reported.as_u64().or(*figure);
        }
        let prompt = [self.uncached_tokens, usage.cache_read_tokens, usage.cache_write_tokens];
        usage.prompt_tokens = prompt.into_iter().flatten().reduce(u64::saturating_add);
        usage.cost_usd = report["cost"].as_f64().or(usage.cost_usd);
        reply.usage(*usage);
    }
}
