//! A stored chat as AG-UI's messages: what the client makes of the events of the same answers.

use serde_json::{Value, json};

use super::{
    events::subagent_calls,
    wire::{Assistant, Call, ContentPart, Message, Source, model_call_messages},
};
use crate::{
    domain::{Attachment, Part, ToolCall},
    http::protocols::attachment::url_of,
    service::chats::{Entry, History, StoredReply},
};

pub fn messages(history: &History) -> Vec<Value> {
    let mut messages = Vec::new();
    for entry in &history.entries {
        match entry {
            Entry::User { original: Some(original), .. } if !original["content"].is_null() => {
                messages.push(original.clone())
            }
            Entry::User { id, parts, .. } => messages.push(user_message(id, parts)),
            Entry::Reply(reply) => push_reply(reply, &mut messages),
        }
    }
    let Some(run) = &history.active_run else { return messages };
    for (id, call) in subagent_calls(run.id, history.pending()) {
        messages.extend(model_call_messages(&id, "", "", &[call]));
    }
    // A client that holds nothing of an answer, and runs just after it has ended, would be asking for another.
    if messages.last().is_some_and(|last| last["role"] == "user") {
        let id = &format!("{}-0-0", run.id);
        messages.push(json!(Message::Assistant(Assistant { id, content: Some(""), tool_calls: &[] })));
    }
    messages
}

pub fn user_message(id: &str, parts: &[Part]) -> Value {
    let content_part = |part: &Part| match part {
        Part::Text { text, .. } => Some(ContentPart::Text { text: text.clone() }),
        Part::Image(image) => Some(ContentPart::Image { source: source(image) }),
        Part::File(file) => {
            let metadata = file.filename.as_ref().map(|filename| json!({"filename": filename}));
            Some(ContentPart::Document { source: source(file), metadata })
        }
        _ => None,
    };
    let content = match parts {
        [Part::Text { text, .. }] => json!(text),
        _ => json!(Vec::from_iter(parts.iter().filter_map(content_part))),
    };
    json!(Message::User { id, content })
}

fn source(attachment: &Attachment) -> Source {
    let mime_type = attachment.media_type.clone();
    match attachment.data.clone() {
        Some(value) => Source::Data { value, mime_type: mime_type.unwrap_or_default() },
        None => Source::Url { value: url_of(attachment), mime_type },
    }
}

fn push_reply(reply: &StoredReply, messages: &mut Vec<Value>) {
    // As in a stream, a message's id has its iteration and how many model calls of that came before it.
    let mut iteration = 0;
    let mut model_calls = 0;
    let mut client_ids = reply.client_ids.iter().cloned();
    for body in &reply.messages {
        if let Some(tool_call_id) = &body.tool_call_id {
            let given = reply.given.iter().filter(|it| it.action.tool_call_id == *tool_call_id);
            let as_sent = given.filter_map(|it| it.message.clone()).next_back();
            let id = &format!("{}-{tool_call_id}", reply.id);
            let rebuilt = || json!(Message::Tool { id, tool_call_id, content: &body.text() });
            messages.push(as_sent.unwrap_or_else(rebuilt));
            continue;
        }
        let id = client_ids.next().unwrap_or_else(|| format!("{}-{iteration}-{model_calls}", reply.id));
        let reasoning = body.parts.iter().filter_map(|part| match part {
            Part::Reasoning { text, .. } => Some(text.as_str()),
            _ => None,
        });
        let calls =
            Vec::from_iter(body.tool_calls().map(|ToolCall { id, name, arguments, raw_arguments }| {
                Call::new(id, name, raw_arguments.clone().unwrap_or_else(|| json!(arguments).to_string()))
            }));
        messages.extend(model_call_messages(&id, &String::from_iter(reasoning), &body.text(), &calls));
        if calls.is_empty() {
            model_calls += 1;
        } else {
            iteration += 1;
            model_calls = 0;
        }
    }
}
