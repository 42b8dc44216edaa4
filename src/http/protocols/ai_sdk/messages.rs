//! Reading `UIMessage`s. One assistant's message is a whole run, with a step for each model call.

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::history::user_message;
use crate::{
    domain::{Attachment, InputPart, split_approval_id},
    http::{
        error::{ApiError, ApiResult, Code},
        protocols::{attachment::attachment, parse},
    },
    service::chats::{ClientCall, ClientReply, ClientStep, Conversation, Verdict},
};

#[derive(Deserialize, ToSchema)]
#[schema(as = AiSdkMessage)]
pub struct UiMessage {
    id: String,
    #[schema(inline)]
    role: UiRole,
    #[schema(value_type = Vec<Object>)]
    parts: Vec<UiPart>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum UiRole {
    System,
    User,
    Assistant,
}

/// The fields of every kind of part. A tool's `type` holds its name, so the kinds are no enum.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UiPart {
    #[serde(rename = "type")]
    kind: String,
    text: Option<String>,
    state: Option<String>,
    #[serde(default)]
    provider_metadata: Value,
    #[serde(default)]
    result_provider_metadata: Value,
    url: Option<String>,
    media_type: Option<String>,
    filename: Option<String>,
    tool_call_id: Option<String>,
    tool_name: Option<String>,
    #[serde(default)]
    input: Value,
    #[serde(default)]
    output: Value,
    error_text: Option<String>,
    approval: Option<Approval>,
}

#[derive(Deserialize)]
struct Approval {
    #[serde(default)]
    id: String,
    approved: Option<bool>,
    reason: Option<String>,
}

/// `field_of` gives a message's path in the request.
pub fn conversation(messages: &[Value], field_of: impl Fn(usize) -> String) -> ApiResult<Conversation> {
    let mut conversation = Conversation::default();
    for (index, message) in messages.iter().enumerate() {
        let field = field_of(index);
        let UiMessage { id, role, parts } = parse(&field, message)?;
        match role {
            UiRole::System => {
                conversation.instructions.extend(parts.into_iter().filter_map(|part| part.text))
            }
            UiRole::User => {
                let parts = parts.into_iter().filter_map(UiPart::into_input).collect();
                conversation.push_user_message(field + ".parts", &id, parts);
                conversation.keep_original(message, user_message);
            }
            UiRole::Assistant => {
                conversation.reply.note_id(&id);
                add_steps(&mut conversation.reply, parts);
            }
        }
    }
    Ok(conversation)
}

fn add_steps(reply: &mut ClientReply, parts: Vec<UiPart>) {
    let mut open: Option<ClientStep> = None;
    for part in parts.into_iter().filter(|part| !part.is_withdrawn()) {
        match part.kind.as_str() {
            "step-start" => reply.steps.extend(open.take()),
            "text" => open.get_or_insert_default().text += &part.text.unwrap_or_default(),
            "reasoning" => _ = open.get_or_insert_default(),
            _ if part.tool_call_id.is_some() => open.get_or_insert_default().calls.extend(part.into_call()),
            _ => {}
        }
    }
    reply.steps.extend(open);
}

/// The client appends to the message that it continues, so a step that it has begun cannot be sent again.
pub fn ends_in_mid_answer(reply: &ClientReply) -> bool {
    reply.steps.last().is_some_and(|step| step.calls.is_empty())
}

/// The id of the message that the client will append to, if it has made that id up and must keep it.
/// `named` is the request's `messageId`.
pub fn continued(messages: &[Value], named: Option<&str>) -> ApiResult<Option<String>> {
    let Some((last, earlier)) = messages.split_last() else { return Ok(None) };
    if earlier.iter().any(|message| message["role"] == "assistant" && message["id"].as_str() == named) {
        let message =
            "messageId: later messages have ended that answer, so its calls can no longer be answered";
        return Err(ApiError::new(Code::NotPaused, message));
    }
    let is_continued = last["role"] == "assistant" && !last["parts"][0].is_null();
    Ok(if is_continued { last["id"].as_str().map(Into::into) } else { None })
}

impl UiPart {
    fn is_withdrawn(&self) -> bool {
        [&self.provider_metadata, &self.result_provider_metadata]
            .iter()
            .any(|marks| marks["runwire"]["withdrawn"] == true)
    }

    fn into_input(self) -> Option<InputPart> {
        let Self { kind, text, url, media_type, filename, .. } = self;
        match kind.as_str() {
            "text" => Some(InputPart::Text { text: text? }),
            "file" => {
                Some(attachment(Attachment { media_type, url, filename, ..Attachment::default() }, false))
            }
            _ => None,
        }
    }

    fn into_call(self) -> Option<ClientCall> {
        let result = match self.state.as_deref() {
            Some("input-streaming") => return None,
            Some("output-available") => Some(Ok(self.output)),
            Some("output-error") => Some(Err(self.error_text.unwrap_or_default())),
            _ => None,
        };
        let verdict = |Approval { id, approved, reason }| {
            Some(Verdict {
                expires_at: split_approval_id(&id).1,
                approved: approved?,
                reason,
                arguments: None,
            })
        };
        Some(ClientCall {
            id: self.tool_call_id?,
            name: self.kind.strip_prefix("tool-").map(Into::into).or(self.tool_name)?,
            arguments: serde_json::from_value(self.input).unwrap_or_default(),
            verdict: self.approval.and_then(verdict),
            result,
        })
    }
}
