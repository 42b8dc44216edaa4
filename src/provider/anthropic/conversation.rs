//! A thread as Anthropic's `messages`.

use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::is_thinking;
use crate::{
    domain::{MessageBody, Part, to_stored},
    provider::wire::{Content, Origin, PromptMessage, ToolResult, call_name, elements, object, string},
};

const USER: &str = "user";
const ASSISTANT: &str = "assistant";

pub struct Conversation<'a> {
    origin: &'a Origin,
    messages: Vec<(&'static str, Vec<Value>)>,
    /// The digest of all that has been written. Newer models refuse thinking if anything before it has
    /// changed, as after pruning. So each thinking block stores this digest, and is left out once it differs.
    prefix: Option<Sha256>,
    /// The server tools whose call and result may be sent. Either is refused without the other.
    server_calls: HashSet<&'a str>,
}

impl<'a> Conversation<'a> {
    /// `head` is what precedes the messages, for a model that binds its thinking. Returns the messages
    /// and, for such a model, the digest of it all.
    pub fn render(
        entries: Vec<PromptMessage<'a>>,
        origin: &'a Origin,
        head: Option<Value>,
    ) -> (Value, Option<String>) {
        let paused = matches!(entries.last(), Some(PromptMessage::Assistant(message))
            if message.parts.iter().any(|part| origin.state(part)["paused"] == true));
        let mut conversation = Self {
            origin,
            messages: Vec::new(),
            prefix: head.map(|head| Sha256::new_with_prefix(to_stored(&head))),
            server_calls: server_calls(&entries, origin, paused),
        };
        for entry in entries {
            match entry {
                PromptMessage::System(text) => {
                    conversation.add(USER, [block(PromptMessage::quote_system(&text))])
                }
                PromptMessage::User(content) => conversation.add(USER, content.into_iter().map(block)),
                PromptMessage::Results(results) => conversation.add(USER, results.into_iter().map(result)),
                PromptMessage::Assistant(message) => {
                    conversation.add(ASSISTANT, conversation.assistant(message))
                }
            }
        }
        let digest = conversation.digest();
        let messages = conversation.messages.into_iter();
        (messages.map(|(role, content)| object! {"role": role, "content": content}).collect(), digest)
    }

    fn add(&mut self, role: &'static str, blocks: impl IntoIterator<Item = Value>) {
        for block in blocks {
            if let Some(prefix) = &mut self.prefix {
                prefix.update(role);
                prefix.update(to_stored(&block));
            }
            match self.messages.last_mut() {
                Some((last, content)) if *last == role => content.push(block),
                _ => self.messages.push((role, vec![block])),
            }
        }
    }

    fn digest(&self) -> Option<String> {
        Some(BASE64_STANDARD_NO_PAD.encode(&self.prefix.clone()?.finalize()[..12]))
    }

    fn assistant(&self, message: &MessageBody) -> Vec<Value> {
        let digest = self.digest();
        let mut blocks: Vec<Value> = Vec::new();
        for part in &message.parts {
            let state = self.origin.state(part);
            match part {
                // A blank block is refused, and they do come, between two cited passages.
                Part::Text { text, .. } if text.trim().is_empty() => {
                    let before = blocks.last_mut().and_then(|last| last.get_mut("text"));
                    if let Some(Value::String(before)) = before {
                        before.push_str(text);
                    }
                }
                Part::Text { text, .. } => {
                    // A citation points into search results, and is refused once they are gone.
                    let citations = if self.server_calls.is_empty() { None } else { state.get("citations") };
                    blocks.push(object! {"type": "text", "text": &**text, "citations": citations.cloned()});
                }
                Part::ToolCall { call, .. } => blocks.push(object! {
                    "type": "tool_use",
                    "id": &*call.id,
                    "name": call_name(call),
                    "input": call.arguments.clone(),
                }),
                Part::Reasoning { .. }
                    if !state.is_null() && string(state, "prefix") == digest.as_deref() =>
                {
                    blocks.push(state["block"].clone());
                }
                Part::BuiltinTool { .. } => {
                    let sendable =
                        |block: &&Value| server_call(block).is_none_or(|id| self.server_calls.contains(id));
                    blocks.extend(elements(&state["blocks"]).iter().filter(sendable).cloned());
                }
                _ => {}
            }
        }
        // Thinking that led to nothing, as at a length stop, is refused.
        while blocks.pop_if(|block| is_thinking(block)).is_some() {}
        blocks
    }
}

fn server_call(block: &Value) -> Option<&str> {
    string(block, "tool_use_id").or(string(block, "id"))
}

/// The calls that have their result, and those that the provider is about to finish: after a pause, or
/// after the tools that the same message asked us for.
fn server_calls<'a>(entries: &[PromptMessage<'a>], origin: &Origin, paused: bool) -> HashSet<&'a str> {
    let resumed = match entries.last() {
        Some(PromptMessage::Results(_)) => entries.len().checked_sub(2),
        _ if paused => entries.len().checked_sub(1),
        _ => None,
    };
    let mut called = HashSet::new();
    let mut sendable = HashSet::new();
    for (position, entry) in entries.iter().enumerate() {
        let PromptMessage::Assistant(message) = entry else { continue };
        for block in message.parts.iter().flat_map(|part| elements(&origin.state(part)["blocks"])) {
            if let Some(id) = server_call(block)
                && (!called.insert(id) || (resumed == Some(position) && block["tool_use_id"].is_null()))
            {
                sendable.insert(id);
            }
        }
    }
    sendable
}

fn block(content: Content<'_>) -> Value {
    match content {
        Content::Text(text) => object! {"type": "text", "text": text},
        Content::Media(media) => {
            let source = match &media.0.data {
                Some(data) => object! {"type": "base64", "media_type": media.media_type(), "data": &**data},
                None => object! {"type": "url", "url": media.url()},
            };
            object! {"type": if media.is_image() { "image" } else { "document" }, "source": source}
        }
    }
}

fn result(result: ToolResult<'_>) -> Value {
    let id = result.call_id;
    let is_error = result.is_error.then_some(true);
    let content: Value =
        if result.media.is_empty() { result.text.into() } else { result.into_content().map(block).collect() };
    object! {"type": "tool_result", "tool_use_id": id, "content": content, "is_error": is_error}
}
