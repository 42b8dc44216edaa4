//! Reading AG-UI's messages, and the answers to its interrupts.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    history::user_message,
    wire::{Call, ContentPart, Function, Source},
};
use crate::{
    domain::{Attachment, InputPart, Json, split_approval_id},
    http::{
        error::{ApiError, ApiResult},
        protocols::{attachment::attachment, parse},
    },
    service::chats::{ClientCall, ClientStep, Conversation, Verdict, run_of},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = AgUiResumeEntry)]
pub struct ResumeEntry {
    interrupt_id: String,
    #[schema(inline)]
    status: Status,
    /// With `resolved`: `approved`, and optionally a `reason` or edited `arguments`.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    payload: Value,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Status {
    Resolved,
    Cancelled,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    id: String,
    role: Role,
    #[serde(default)]
    content: Value,
    tool_calls: Option<Vec<Call>>,
    tool_call_id: Option<String>,
    error: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Role {
    System,
    Developer,
    User,
    Assistant,
    Tool,
    Reasoning,
    Activity,
}

/// CopilotKit adds its answer to an interrupt as the call's result, where the true one belongs. Removes
/// those of the latest answer, and returns whether there were any.
pub fn remove_verdicts(messages: &mut Vec<Value>, resume: &[ResumeEntry]) -> bool {
    let start = messages.iter().rposition(|message| message["role"] == "user").unwrap_or(0);
    let is_verdict = |message: &mut Value| {
        message.get("toolCallId").is_some_and(|id| resume.iter().any(|entry| *id == *entry.interrupt_id))
    };
    messages.extract_if(start.., is_verdict).count() > 0
}

/// Also returns how many of the messages are settled. The rest is the start of an answer of ours that
/// nobody has reacted to, which may be cut off anywhere, and so is taken back and sent again.
pub fn conversation(messages: &[Value], resume: &[ResumeEntry]) -> ApiResult<(Conversation, usize)> {
    let mut verdicts = HashMap::new();
    for (index, entry) in resume.iter().enumerate() {
        let (call_id, expires_at) = split_approval_id(&entry.interrupt_id);
        verdicts.insert(call_id, Verdict { expires_at, ..entry.verdict(index)? });
    }
    let is_settled = |message: &Value| {
        let mut calls = message["toolCalls"].as_array().into_iter().flatten();
        message["role"] == "tool"
            || message["id"].as_str().and_then(run_of).is_none()
            || !(message["role"] == "assistant" || message["role"] == "reasoning")
            || calls.any(|call| call["id"].as_str().is_some_and(|id| verdicts.contains_key(id)))
    };
    let settled = messages.iter().rposition(is_settled).map_or(0, |last| last + 1);

    let mut conversation = Conversation::default();
    // The calls that results may follow: the step and place of each.
    let mut places: HashMap<String, (usize, usize)> = HashMap::new();
    for (index, message) in messages[..settled].iter().enumerate() {
        let Message { id, role, content, tool_calls, tool_call_id, error } =
            parse(&format!("messages[{index}]"), message)?;
        let field = format!("messages[{index}].content");
        match role {
            Role::System | Role::Developer => conversation.instructions.push(text(&field, content)?),
            Role::User => {
                let parts = parts(&field, content)?;
                conversation.push_user_message(field, &id, parts);
                conversation.keep_original(message, user_message);
                places = HashMap::new();
            }
            Role::Assistant => {
                let mut step = ClientStep { text: text(&field, content)?, calls: vec![] };
                for Call { id, function: Function { name, arguments } } in tool_calls.into_iter().flatten() {
                    places.insert(id.clone(), (conversation.reply.steps.len(), step.calls.len()));
                    let arguments = serde_json::from_str(&arguments).unwrap_or_default();
                    let verdict = verdicts.get(&*id).cloned();
                    step.calls.push(ClientCall { id, name, arguments, verdict, result: None });
                }
                conversation.reply.note_id(&id);
                conversation.reply.steps.push(step);
            }
            Role::Tool => {
                if let Some((step, call)) = tool_call_id.and_then(|id| places.remove(&id)) {
                    let result = error.map_or(Ok(text(&field, content)?.into()), Err);
                    let call = &mut conversation.reply.steps[step].calls[call];
                    call.result = Some(result);
                    conversation.reply.result_messages.insert(call.id.clone(), message.clone());
                }
            }
            Role::Reasoning | Role::Activity => {}
        }
    }
    Ok((conversation, settled))
}

fn parts(field: &str, content: Value) -> ApiResult<Vec<InputPart>> {
    let parts: Vec<ContentPart> = match content {
        Value::Null => vec![],
        Value::String(text) => vec![ContentPart::Text { text }],
        parts => parse(field, &parts)?,
    };
    let convert = |part| match part {
        ContentPart::Text { text } => InputPart::Text { text },
        ContentPart::Image { source } => attachment(source.into(), true),
        ContentPart::Document { source, metadata } => {
            let filename = metadata.and_then(|it| it["filename"].as_str().map(Into::into));
            attachment(Attachment { filename, ..source.into() }, false)
        }
    };
    Ok(parts.into_iter().map(convert).collect())
}

fn text(field: &str, content: Value) -> ApiResult<String> {
    Ok(parts(field, content)?.iter().filter_map(InputPart::text).collect())
}

impl From<Source> for Attachment {
    fn from(source: Source) -> Self {
        match source {
            Source::Data { value, mime_type } => {
                Self { data: Some(value), media_type: Some(mime_type), ..Self::default() }
            }
            Source::Url { value, mime_type } => {
                Self { url: Some(value), media_type: mime_type, ..Self::default() }
            }
        }
    }
}

impl ResumeEntry {
    fn verdict(&self, index: usize) -> ApiResult<Verdict> {
        #[derive(Deserialize)]
        struct Payload {
            approved: bool,
            reason: Option<String>,
            #[serde(alias = "editedArgs", alias = "content")]
            arguments: Option<Json>,
        }
        let field = format!("resume[{index}].payload");
        match (&self.status, &self.payload) {
            (Status::Cancelled, _) => Ok(Verdict::default()),
            (_, Value::Bool(approved)) => Ok(Verdict { approved: *approved, ..Verdict::default() }),
            (_, payload @ Value::Object(_)) => {
                parse(&field, payload).map(|Payload { approved, reason, arguments }| Verdict {
                    approved,
                    reason,
                    arguments,
                    expires_at: None,
                })
            }
            _ => Err(ApiError::invalid(format!(
                r#"{field}: must be {{"approved": true}} or {{"approved": false}}"#
            ))),
        }
    }
}
