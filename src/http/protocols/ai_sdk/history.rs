//! A stored chat as `UIMessage`s: what the client makes of the chunks of the same answers.

use serde_json::{Value, json};

use super::chunks::{reasoning_id, structured};
use crate::{
    domain::{Action, ActionType, Part, PendingAction, Role, ToolCall},
    http::protocols::attachment::url_of,
    service::chats::{Answer, Entry, History, subagent_calls},
};

pub fn messages(history: &History) -> Vec<Value> {
    let message = |entry: &Entry| match entry {
        Entry::User { original: Some(original), .. } if original["parts"].is_array() => original.clone(),
        Entry::User { id, parts, .. } => user_message(id, parts),
        Entry::Answer(answer) => {
            let id = answer.client_ids.first().unwrap_or(&answer.id);
            json!({"id": id, "role": "assistant", "parts": answer_parts(answer, history.pending())})
        }
    };
    history.entries.iter().map(message).collect()
}

pub fn user_message(id: &str, parts: &[Part]) -> Value {
    let part = |part: &Part| match part {
        Part::Text { text, .. } => Some(json!({"type": "text", "text": text})),
        Part::Image(file) | Part::File(file) => {
            let unknown = if matches!(part, Part::Image(_)) { "image/*" } else { "application/octet-stream" };
            let media_type = file.media_type.as_deref().unwrap_or(unknown);
            let mut json = json!({"type": "file", "mediaType": media_type, "url": url_of(file)});
            if let Some(filename) = &file.filename {
                json["filename"] = json!(filename);
            }
            Some(json)
        }
        _ => None,
    };
    json!({"id": id, "role": "user", "parts": parts.iter().filter_map(part).collect::<Vec<_>>()})
}

fn answer_parts(answer: &Answer, pending: &[PendingAction]) -> Vec<Value> {
    let (mut parts, mut iteration, mut sources) = (Vec::<Value>::new(), 0, 0);
    for step in answer.messages.iter().filter(|message| message.role == Role::Assistant) {
        parts.push(json!({"type": "step-start"}));
        // In a stream, text goes on in the same part until reasoning comes between, and the other way round.
        let (mut open, mut thoughts) = (None::<usize>, 0);
        for part in &step.parts {
            let (kind, text) = match part {
                Part::Text { text, .. } if !text.is_empty() => ("text", text),
                Part::Reasoning { text, .. } if !text.is_empty() => ("reasoning", text),
                Part::ToolCall { call, .. } => {
                    parts.push(tool_part(call, answer, pending));
                    continue;
                }
                Part::BuiltinTool { tool, result, .. } => {
                    parts
                        .push(json!({"type": "data-builtin-tool", "data": {"tool": tool, "result": result}}));
                    continue;
                }
                _ => continue,
            };
            if let Some(index) = open.filter(|index| parts[*index]["type"] == kind)
                && let Value::String(so_far) = &mut parts[index]["text"]
            {
                so_far.push_str(text);
                continue;
            }
            let mut json = json!({"type": kind, "text": text, "state": "done"});
            if kind == "reasoning" {
                thoughts += 1;
                json["id"] = reasoning_id(iteration, thoughts).into();
            }
            open = Some(parts.len());
            parts.push(json);
        }
        for citation in &step.citations {
            let Some(url) = &citation.url else { continue };
            sources += 1;
            let (id, title) = (format!("source-{sources}"), citation.title.as_ref().unwrap_or(url));
            parts.push(json!({"type": "source-url", "sourceId": id, "url": url, "title": title}));
        }
        let is_open = step.tool_calls().any(|call| answer.result_of(&call.id).is_none());
        if is_open && subagent_calls(pending).next().is_some() {
            parts.push(json!({"type": "step-start"}));
            parts.extend(subagent_calls(pending).map(|call| tool_part(&call, answer, pending)));
        }
        iteration += u32::from(step.tool_calls().next().is_some());
        // Each response counts its sources anew, and a pause ends one.
        if step.tool_calls().any(|call| answer.given.iter().any(|it| it.action.tool_call_id == call.id)) {
            sources = 0;
        }
    }
    parts
}

fn tool_part(
    ToolCall { id, name, arguments, .. }: &ToolCall,
    answer: &Answer,
    pending: &[PendingAction],
) -> Value {
    let mut part = json!({
        "type": format!("tool-{name}"),
        "toolCallId": id,
        "state": "input-available",
        "input": arguments,
        "providerExecuted": true,
    });
    let mut given = answer.given.iter().map(|it| &it.action).filter(|action| action.tool_call_id == *id);
    let verdict = given.clone().find(|action| action.approved.is_some());
    if let Some(Action { approved, reason, .. }) = verdict {
        part["approval"] = json!({"id": id, "approved": approved});
        if let Some(reason) = reason {
            part["approval"]["reason"] = json!(reason);
        }
    }
    let result = answer.result_of(id);
    let waits_for = pending.iter().find(|action| action.tool_call_id == *id).map(|action| action.action_type);
    match (result, waits_for) {
        (Some(_), _) if verdict.is_some_and(|verdict| verdict.approved == Some(false)) => {
            part["state"] = "output-denied".into()
        }
        (Some(result), _) if result.is_error => {
            let text = result.text();
            part["state"] = "output-error".into();
            part["errorText"] = text.strip_prefix("Error: ").unwrap_or(&text).into();
        }
        (Some(result), _) => {
            part["state"] = "output-available".into();
            part["output"] =
                given.find_map(|it| it.result.clone()).unwrap_or_else(|| structured(result.text()));
        }
        (None, Some(ActionType::Approval)) => {
            part["state"] = "approval-requested".into();
            part["approval"] = json!({"id": id});
        }
        (None, Some(ActionType::ClientTool)) => part["providerExecuted"] = false.into(),
        (None, None) if verdict.is_some() => part["state"] = "approval-responded".into(),
        (None, None) => {}
    }
    part
}
