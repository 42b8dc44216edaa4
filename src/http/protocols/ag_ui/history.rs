//! A stored chat as AG-UI's messages: what the client makes of the events of the same answers.

use serde_json::{Value, json};

use super::events::subagent_message_id;
use crate::{
    domain::{Attachment, MessageBody, Part, Role, ToolCall},
    http::protocols::attachment::url_of,
    service::chats::{Answer, Entry, History, subagent_calls},
};

pub fn messages(history: &History) -> Vec<Value> {
    let mut messages = Vec::new();
    for entry in &history.entries {
        match entry {
            Entry::User { original: Some(original), .. } if !original["content"].is_null() => {
                messages.push(original.clone())
            }
            Entry::User { id, parts, .. } => messages.push(user_message(id, parts)),
            Entry::Answer(answer) => push_answer(answer, &mut messages),
        }
    }
    if let Some(run) = &history.active_run {
        for call in subagent_calls(history.pending()) {
            let id = subagent_message_id(run.id, &call.id);
            push_step(
                &id,
                &MessageBody::new(Role::Assistant, vec![Part::ToolCall { call, state: None }]),
                &mut messages,
            );
        }
    }
    // A client that holds nothing of an answer, and runs just after it has ended, would be asking for another.
    if let Some(run) = &history.active_run
        && messages.last().is_some_and(|last| last["role"] == "user")
    {
        messages.push(json!({"id": format!("{}-0-0", run.id), "role": "assistant", "content": ""}));
    }
    messages
}

pub fn user_message(id: &str, parts: &[Part]) -> Value {
    let part = |part: &Part| match part {
        Part::Text { text, .. } => Some(json!({"type": "text", "text": text})),
        Part::Image(image) => Some(json!({"type": "image", "source": source(image)})),
        Part::File(file) => {
            let mut json = json!({"type": "document", "source": source(file)});
            if let Some(filename) = &file.filename {
                json["metadata"] = json!({"filename": filename});
            }
            Some(json)
        }
        _ => None,
    };
    let content: Value = match parts {
        [Part::Text { text, .. }] => json!(text),
        _ => parts.iter().filter_map(part).collect(),
    };
    json!({"id": id, "role": "user", "content": content})
}

fn source(attachment: &Attachment) -> Value {
    let mut source = match &attachment.data {
        Some(data) => json!({"type": "data", "value": data}),
        None => json!({"type": "url", "value": url_of(attachment)}),
    };
    if let Some(media_type) = &attachment.media_type {
        source["mimeType"] = json!(media_type);
    }
    source
}

fn push_answer(answer: &Answer, messages: &mut Vec<Value>) {
    // As in a stream: the iteration, and how many answers of it came before.
    let (mut place, mut client_ids) = ((0, 0), answer.client_ids.iter());
    for body in &answer.messages {
        if let Some(call_id) = &body.tool_call_id {
            let given = answer.given.iter().filter(|it| it.action.tool_call_id == *call_id);
            let theirs = given.filter_map(|it| it.message.clone()).next_back();
            let id = format!("{}-{call_id}", answer.id);
            let ours = || json!({"id": id, "role": "tool", "toolCallId": call_id, "content": body.text()});
            messages.push(theirs.unwrap_or_else(ours));
            continue;
        }
        let id =
            client_ids.next().cloned().unwrap_or_else(|| format!("{}-{}-{}", answer.id, place.0, place.1));
        place = if body.tool_calls().next().is_some() { (place.0 + 1, 0) } else { (place.0, place.1 + 1) };
        push_step(&id, body, messages);
    }
}

fn push_step(id: &str, body: &MessageBody, messages: &mut Vec<Value>) {
    let thoughts = body.parts.iter().filter_map(|part| match part {
        Part::Reasoning { text, .. } => Some(text.as_str()),
        _ => None,
    });
    let (reasoning, text) = (thoughts.collect::<String>(), body.text());
    if !reasoning.is_empty() {
        messages.push(json!({"id": format!("{id}-reasoning"), "role": "reasoning", "content": reasoning}));
    }
    let describe = |ToolCall { id, name, arguments, raw_arguments }: &ToolCall| {
        let arguments = raw_arguments.clone().unwrap_or_else(|| json!(arguments).to_string());
        json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}})
    };
    let calls: Vec<Value> = body.tool_calls().map(describe).collect();
    if text.is_empty() && calls.is_empty() {
        return;
    }
    let mut message = json!({"id": id, "role": "assistant"});
    if !text.is_empty() {
        message["content"] = text.into();
    }
    if !calls.is_empty() {
        message["toolCalls"] = calls.into();
    }
    messages.push(message);
}
