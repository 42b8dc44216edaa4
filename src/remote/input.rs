//! What a remote agent is sent: AG-UI's `RunAgentInput`.

use std::{borrow::Cow, collections::HashMap};

use serde_json::{Value, json};

use super::{Remote, is_question};
use crate::domain::{
    Attachment, BlockId, CallSettings, Json, MessageBody, Overrides, Part, Role, RunSpec, ThreadId, ToolSpec,
};

const MISSING_ATTACHMENT: &str = "[an attachment is left out: it has been deleted, or does not fit]";

pub struct RemoteRequest<'a> {
    pub thread_id: ThreadId,
    /// This stays the same whenever the request is repeated.
    pub request_id: &'a str,
    pub spec: &'a RunSpec,
    /// These settings replace those of `spec`.
    pub call: CallSettings,
    pub instructions: Option<&'a str>,
    pub messages: Vec<(BlockId, Cow<'a, MessageBody>)>,
    pub tools: Vec<&'a ToolSpec>,
    /// The agent's state, if it is newer than the one that the messages hold.
    pub state: Option<&'a Value>,
    /// The id of each interrupt, and how it was resolved.
    pub resolutions: Vec<(&'a str, Resolution<'a>)>,
}

pub enum Resolution<'a> {
    Approved { edited: Option<&'a Json> },
    Denied(Option<&'a str>),
    Answered(&'a Value),
    Cancelled,
}

impl Remote {
    /// The body, and our id for each of the thread's calls by the id that the agent knows.
    pub fn body(&self, input: &RemoteRequest<'_>) -> (Json, HashMap<String, String>) {
        let mut messages = Vec::new();
        if let Some(text) = input.instructions {
            messages.push(json!({"id": "runwire-instructions", "role": "system", "content": text}));
        }
        let mut call_ids = Vec::new();
        for (block, message) in &input.messages {
            self.add_message(*block, message, &mut call_ids, &mut messages);
        }
        let messages = merge_by_id(messages);
        let mut parts = input.messages.iter().flat_map(|(_, message)| &message.parts);
        let state =
            input.state.or_else(|| parts.by_ref().rev().find_map(|part| self.state_field(part, "state")));
        let RunSpec { settings, context, .. } = input.spec;
        let Overrides { temperature, max_tokens, reasoning, response_schema, .. } = settings;
        let mut overrides = object(json!({
            "temperature": temperature,
            "max_tokens": max_tokens,
            "reasoning": reasoning,
            "response_schema": response_schema,
        }));
        overrides.extend(object(json!(input.call)));
        let resume = Vec::from_iter(input.resolutions.iter().map(resume_entry));
        let mut body = object(json!({
            "threadId": input.thread_id,
            "runId": input.request_id,
            "protocolVersion": "1.0",
            "state": state.unwrap_or(&json!({})),
            "tools": input.tools,
            "context": Vec::from_iter(context.iter().flatten().map(context_entry)),
            "forwardedProps": {"runwire": overrides},
            "resume": (!resume.is_empty()).then_some(resume),
        }));
        body.insert("messages".into(), messages.into());
        (body, call_ids.into_iter().collect())
    }

    /// An agent that keeps the thread itself knows a message by its id, so each has the same one every time.
    fn add_message(
        &self,
        block: BlockId,
        message: &MessageBody,
        call_ids: &mut Vec<(String, String)>,
        out: &mut Vec<Value>,
    ) {
        let mut id = None;
        let mut calls = Vec::new();
        for (index, part) in message.parts.iter().enumerate() {
            let encrypted = self.state_field(part, "encrypted");
            match part {
                Part::Reasoning { text, .. } if encrypted.is_some() => {
                    let id = self
                        .state_field(part, "id")
                        .cloned()
                        .unwrap_or_else(|| format!("runwire-{block}-{index}").into());
                    out.push(
                        json!({"id": id, "role": "reasoning", "content": text, "encryptedValue": encrypted}),
                    );
                }
                Part::Text { .. } => {
                    id = id.or(self.state_field(part, "id"));
                    if let Some(replaced) = self.state_field(part, "replaces") {
                        let of_turn = out.iter_mut().rev().take_while(|earlier| earlier["role"] != "user");
                        for earlier in of_turn.filter(|it| it["role"] == "assistant" && it["id"] == *replaced)
                        {
                            earlier["content"] = "".into();
                        }
                    }
                }
                Part::ToolCall { call, .. } if !is_question(&call.id) => {
                    id = self.state_field(part, "id").or(id);
                    let theirs =
                        self.state_field(part, "call_id").and_then(Value::as_str).unwrap_or(&call.id);
                    call_ids.push((theirs.into(), call.id.clone()));
                    let function = json!({"name": call.name, "arguments": json!(call.arguments).to_string()});
                    calls.push(object(json!({
                        "id": theirs, "type": "function", "function": function, "encryptedValue": encrypted,
                    })));
                }
                _ => {}
            }
        }
        let text = message.text();
        let our_call = message.tool_call_id.as_deref();
        if our_call.is_some_and(is_question)
            || (message.role == Role::Assistant && text.is_empty() && calls.is_empty())
        {
            return;
        }
        let their_call =
            our_call.map(|id| call_ids.iter().rfind(|(_, ours)| ours == id).map_or(id, |(theirs, _)| theirs));
        let has_attachments = message.role != Role::Assistant && message.attachments().next().is_some();
        let mut entry = object(json!({
            "id": id.unwrap_or(&format!("runwire-{block}").into()),
            "role": message.role,
            "toolCalls": (!calls.is_empty()).then_some(calls),
            "toolCallId": their_call,
            "error": message.is_error.then_some(&text),
        }));
        let content = if has_attachments {
            message.parts.iter().filter_map(content_part).collect()
        } else {
            text.into()
        };
        entry.insert("content".into(), content);
        out.push(entry.into());
    }
}

/// An agent may add to a message after others have followed it. The thread then holds it in several pieces.
fn merge_by_id(messages: Vec<Value>) -> Vec<Value> {
    let mut merged = Vec::<Value>::new();
    let mut places = HashMap::new();
    for message in messages {
        // Some agents number their messages afresh in each turn.
        if message["role"] == "user" {
            places.clear();
        }
        let place = *places.entry((message["role"].clone(), message["id"].clone())).or_insert(merged.len());
        if place == merged.len() || message["role"] != "assistant" {
            merged.push(message);
            continue;
        }
        let first = &mut merged[place];
        if let (Value::String(text), Some(more)) = (&mut first["content"], message["content"].as_str()) {
            text.push_str(more);
        }
        if let Some(more) = message["toolCalls"].as_array() {
            first["toolCalls"] =
                first["toolCalls"].as_array().into_iter().flatten().chain(more).cloned().collect();
        }
    }
    merged
}

fn content_part(part: &Part) -> Option<Value> {
    match part {
        Part::Text { text, .. } => Some(json!({"type": "text", "text": text})),
        Part::Image(attachment) | Part::File(attachment) => Some(attachment_part(attachment)),
        _ => None,
    }
}

fn attachment_part(Attachment { media_type, data, url, filename, .. }: &Attachment) -> Value {
    let (source, value) = match (data, url) {
        (Some(data), _) => ("data", data),
        (None, Some(url)) => ("url", url),
        (None, None) => return json!({"type": "text", "text": MISSING_ATTACHMENT}),
    };
    let family = media_type.as_deref().and_then(|it| it.split('/').next());
    let part = json!({
        "type": family.filter(|it| ["image", "audio", "video"].contains(it)).unwrap_or("document"),
        "source": object(json!({"type": source, "value": value, "mimeType": media_type})),
        "metadata": filename.as_ref().map(|name| json!({"filename": name})),
    });
    object(part).into()
}

fn context_entry((name, value): (&String, &Value)) -> Value {
    let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
    json!({"description": name, "value": text})
}

fn resume_entry((id, resolution): &(&str, Resolution<'_>)) -> Value {
    let payload = match resolution {
        Resolution::Approved { edited } => object(json!({"approved": true, "editedArgs": edited})).into(),
        Resolution::Denied(reason) => object(json!({"approved": false, "reason": reason})).into(),
        Resolution::Answered(result) => (*result).clone(),
        Resolution::Cancelled => return json!({"interruptId": id, "status": "cancelled"}),
    };
    json!({"interruptId": id, "status": "resolved", "payload": payload})
}

/// Returns the object without its null fields, which some of the protocol's libraries refuse.
fn object(value: Value) -> Json {
    let Value::Object(mut fields) = value else { unreachable!("every caller writes an object") };
    fields.retain(|_, value| !value.is_null());
    fields
}
