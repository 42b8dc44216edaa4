//! A stored chat as `UIMessage`s: what the client makes of the chunks of the same answers.

use serde_json::{Value, json};

use super::wire::{
    Approval, File, Message, MessagePart, ProviderTool, Source, Text, ToolPart, ToolState, reasoning_id,
    structured,
};
use crate::{
    domain::{ActionType, Json, MessageBody, Part, PendingAction, Role},
    http::protocols::attachment::url_of,
    service::chats::{Entry, History, StoredReply},
};

pub fn messages(history: &History) -> Vec<Value> {
    let message = |entry: &Entry| match entry {
        Entry::User { original: Some(original), .. } if original["parts"].is_array() => original.clone(),
        Entry::User { id, parts, .. } => user_message(id, parts),
        Entry::Reply(reply) => {
            let id = reply.client_ids.first().unwrap_or(&reply.id);
            json!(Message { id, role: Role::Assistant, parts: reply_parts(reply, history.pending()) })
        }
    };
    history.entries.iter().map(message).collect()
}

pub fn user_message(id: &str, parts: &[Part]) -> Value {
    let parts = parts.iter().filter_map(|part| match part {
        Part::Text { text, .. } => {
            Some(MessagePart::Text(Text { text: text.clone(), state: None, id: None }))
        }
        Part::Image(file) | Part::File(file) => {
            let unknown = if matches!(part, Part::Image(_)) { "image/*" } else { "application/octet-stream" };
            let media_type = file.media_type.as_deref().unwrap_or(unknown);
            Some(MessagePart::File(File {
                media_type,
                url: url_of(file),
                filename: file.filename.as_deref(),
            }))
        }
        _ => None,
    });
    json!(Message { id, role: Role::User, parts: parts.collect() })
}

fn reply_parts<'a>(reply: &'a StoredReply, pending: &'a [PendingAction]) -> Vec<MessagePart<'a>> {
    let mut parts = Vec::new();
    let mut iteration = 0;
    let mut source_count = 0;
    for step in reply.messages.iter().filter(|message| message.role == Role::Assistant) {
        parts.extend(step_parts(step, iteration, reply, pending));
        let sources = step.citations.iter().filter_map(|it| Source::next(it, &mut source_count));
        parts.extend(sources.map(MessagePart::Source));
        let results = step.tool_calls().filter_map(|call| reply.result_of(&call.id));
        parts.extend(results.flat_map(|result| &result.files).map(|file| MessagePart::File(file.into())));
        let is_open = step.tool_calls().any(|call| reply.result_of(&call.id).is_none());
        let of_subagents = pending.iter().filter(|action| action.run_id.is_some());
        if is_open && of_subagents.clone().next().is_some() {
            parts.push(MessagePart::StepStart);
            parts.extend(
                of_subagents
                    .map(|it| tool_part(&it.tool_call_id, &it.tool_name, &it.arguments, reply, pending)),
            );
        }
        iteration += u32::from(step.tool_calls().next().is_some());
        // Each segment counts its sources anew, and a pause ends a segment.
        if step.tool_calls().any(|call| reply.given.iter().any(|it| it.action.tool_call_id == call.id)) {
            source_count = 0;
        }
    }
    parts
}

/// As in a stream, text goes on in the same part until reasoning comes between, and the other way round.
fn step_parts<'a>(
    step: &'a MessageBody,
    iteration: u32,
    reply: &'a StoredReply,
    pending: &[PendingAction],
) -> Vec<MessagePart<'a>> {
    let mut parts = vec![MessagePart::StepStart];
    let mut reasoning_count = 0;
    for part in &step.parts {
        let open =
            parts.iter_mut().rfind(|it| matches!(it, MessagePart::Text(_) | MessagePart::Reasoning(_)));
        match (part, open) {
            (Part::Text { text, .. } | Part::Reasoning { text, .. }, _) if text.is_empty() => {}
            (Part::Text { text, .. }, Some(MessagePart::Text(open)))
            | (Part::Reasoning { text, .. }, Some(MessagePart::Reasoning(open))) => open.text += text,
            (Part::Text { text, .. }, _) => {
                parts.push(MessagePart::Text(Text { text: text.clone(), state: Some("done"), id: None }))
            }
            (Part::Reasoning { text, .. }, _) => {
                reasoning_count += 1;
                let id = Some(reasoning_id(iteration, reasoning_count));
                parts.push(MessagePart::Reasoning(Text { text: text.clone(), state: Some("done"), id }));
            }
            (Part::ToolCall { call, .. }, _) => {
                parts.push(tool_part(&call.id, &call.name, &call.arguments, reply, pending))
            }
            (Part::BuiltinTool { tool, result, .. }, _) => {
                parts.push(MessagePart::DataBuiltinTool { data: ProviderTool { tool, result } })
            }
            _ => {}
        }
    }
    parts
}

fn tool_part<'a>(
    id: &'a str,
    name: &str,
    input: &'a Json,
    reply: &'a StoredReply,
    pending: &[PendingAction],
) -> MessagePart<'a> {
    let mut given = reply.given.iter().map(|it| &it.action).filter(|action| action.tool_call_id == id);
    let verdict = given.clone().find(|action| action.approved.is_some());
    let mut approval =
        verdict.map(|it| Approval { id: id.into(), approved: it.approved, reason: it.reason.as_deref() });
    let result = reply.result_of(id);
    let waits_for = pending.iter().find(|action| action.tool_call_id == id);
    let state = match (result, waits_for) {
        (Some(_), _) if verdict.is_some_and(|it| it.approved == Some(false)) => ToolState::OutputDenied,
        (Some(result), _) if result.is_error => {
            let text = result.text();
            ToolState::OutputError { error_text: text.strip_prefix("Error: ").unwrap_or(&text).into() }
        }
        (Some(result), _) => {
            let output = given.find_map(|it| it.result.clone()).unwrap_or_else(|| structured(result.text()));
            ToolState::OutputAvailable { output }
        }
        (None, Some(action)) if action.action_type != ActionType::ClientTool => {
            approval = Some(Approval { id: action.approval_id(), approved: None, reason: None });
            ToolState::ApprovalRequested
        }
        (None, None) if verdict.is_some() => ToolState::ApprovalResponded,
        (None, _) => ToolState::InputAvailable,
    };
    let provider_executed =
        result.is_some() || waits_for.is_none_or(|action| action.action_type != ActionType::ClientTool);
    let r#type = format!("tool-{name}");
    MessagePart::Tool(ToolPart { r#type, tool_call_id: id, state, input, provider_executed, approval })
}
