//! Reading messages, of Chat Completions, and items, of Responses.

mod wire;

use serde_json::Value;

use self::wire::{
    ApprovalResponse, Author, Call, CallItem, CallOutput, Content, Item, ItemType, Message, Part, PartType,
};
use super::{
    text_or::TextOr,
    tools::{CUSTOM_INPUT, flat_name},
};
use crate::{
    domain::{Action, Attachment, Input, InputPart, Json, Role, split_approval_id},
    http::{
        error::{ApiError, ApiResult},
        protocols::{attachment::attachment, parse},
    },
    service::{ImportedCall, ImportedMessage},
};

#[derive(Default)]
pub struct Inputs {
    /// System and developer messages.
    pub instructions: Vec<String>,
    pub messages: Vec<ImportedMessage>,
    /// The approvals after the last message of the user or the assistant. Earlier ones have been acted on.
    pub approvals: Vec<Action>,
}

impl Inputs {
    /// Takes a message of Chat Completions or an item of Responses. They differ only in where calls stand.
    pub fn push(&mut self, field: &str, item: &Value) -> ApiResult<()> {
        match parse::<Item>(field, item)?.r#type.unwrap_or_default() {
            ItemType::Message => self.push_message(field, parse(field, item)?)?,
            ItemType::FunctionCall | ItemType::CustomToolCall => {
                let CallItem { call_id } = parse(field, item)?;
                self.add_call(call_id, parse(field, item)?);
            }
            ItemType::FunctionCallOutput | ItemType::CustomToolCallOutput => {
                let CallOutput { call_id, output } = parse(field, item)?;
                self.add(Role::Tool, read_content(&format!("{field}.output"), output)?, Some(call_id));
            }
            ItemType::McpApprovalRequest => _ = self.answer(),
            ItemType::McpApprovalResponse => self.approvals.push(approval(parse(field, item)?)),
            // The thread has the reasoning, and only the model that wrote it can read it.
            ItemType::Reasoning => {}
            // These tools are read with the request's others.
            ItemType::AdditionalTools => {}
            // What another server's own tool has found is in the answer that follows it.
            ItemType::WebSearchCall | ItemType::FileSearchCall | ItemType::CodeInterpreterCall => {}
        }
        Ok(())
    }

    fn push_message(&mut self, field: &str, message: Message) -> ApiResult<()> {
        let content = read_content(&format!("{field}.content"), message.content)?;
        match message.role {
            Author::System | Author::Developer => self.instructions.push(text_of(content)),
            Author::User => self.add(Role::User, content, None),
            Author::Assistant => {
                let text = text_of(content);
                // A message that only makes calls has no text.
                if !text.is_empty() {
                    self.add(Role::Assistant, Some(Input::Text(text)), None);
                }
                for (index, call) in message.tool_calls.into_iter().flatten().enumerate() {
                    let absent = || missing(&format!("{field}.tool_calls[{index}].function"));
                    self.add_call(call.id, call.function.or(call.custom).ok_or_else(absent)?);
                }
            }
            Author::Tool => {
                let call_id =
                    message.tool_call_id.ok_or_else(|| missing(&format!("{field}.tool_call_id")))?;
                self.add(Role::Tool, content, Some(call_id));
            }
        }
        Ok(())
    }

    fn add(&mut self, role: Role, content: Option<Input>, tool_call_id: Option<String>) {
        if role != Role::Tool {
            self.approvals.clear();
            self.messages.pop_if(|last| {
                last.role == Role::Assistant && last.content.is_none() && last.tool_calls.is_none()
            });
        }
        self.messages.push(ImportedMessage { tool_call_id, ..ImportedMessage::new(role, content) });
    }

    /// The assistant's message that a call or an approval request belongs to.
    fn answer(&mut self) -> &mut ImportedMessage {
        self.approvals.clear();
        if self.messages.last().is_none_or(|last| last.role != Role::Assistant) {
            self.add(Role::Assistant, None, None);
        }
        self.messages.last_mut().expect("there is one now")
    }

    fn add_call(&mut self, id: String, Call { name, namespace, arguments, input }: Call) {
        let arguments = match input {
            Some(text) => Json::from_iter([(CUSTOM_INPUT.into(), text.into())]),
            None => serde_json::from_str(&arguments.unwrap_or_default()).unwrap_or_default(),
        };
        let call = ImportedCall { id, name: flat_name(namespace.as_deref(), &name), arguments };
        self.answer().tool_calls.get_or_insert_default().push(call);
    }

    /// `first`, and then the system messages.
    pub fn joined_instructions(&self, first: Option<&str>) -> Option<String> {
        let all = first.into_iter().chain(self.instructions.iter().map(String::as_str));
        let texts = Vec::from_iter(all.filter(|text| !text.trim().is_empty()));
        (!texts.is_empty()).then(|| texts.join("\n\n"))
    }
}

pub const APPROVAL_PREFIX: &str = "mcpr_";

fn text_of(content: Option<Input>) -> String {
    content.as_ref().map(Input::text).unwrap_or_default()
}

fn missing(field: &str) -> ApiError {
    ApiError::invalid(format!("{field}: is required"))
}

fn approval(ApprovalResponse { approval_request_id: id, approve, reason }: ApprovalResponse) -> Action {
    let (call_id, expires_at) = split_approval_id(id.strip_prefix(APPROVAL_PREFIX).unwrap_or(&id));
    Action {
        tool_call_id: call_id.into(),
        expires_at,
        approved: Some(approve),
        reason: if approve { None } else { reason },
        ..Action::default()
    }
}

fn read_content(field: &str, content: Option<Content>) -> ApiResult<Option<Input>> {
    let parts = match content {
        None => return Ok(None),
        Some(TextOr::Text(text)) => return Ok(Some(Input::Text(text))),
        Some(TextOr::Other(parts)) => parts,
    };
    let parts =
        parts.into_iter().enumerate().map(|(index, part)| read_part(&format!("{field}[{index}]"), part));
    let parts: Vec<InputPart> = parts.collect::<ApiResult<_>>()?;
    // A client may send the same text in either form, and its history must still be recognised.
    Ok(match &parts[..] {
        [] => None,
        [InputPart::Text { text }] => Some(Input::Text(text.clone())),
        _ => Some(Input::Parts(parts)),
    })
}

fn read_part(field: &str, part: Part) -> ApiResult<InputPart> {
    let (source, image_url) = match part.image_url {
        Some(TextOr::Other(source)) => (source, None),
        Some(TextOr::Text(url)) => (part.source, Some(url)),
        None => (part.file.or(part.input_audio).unwrap_or(part.source), None),
    };
    let mut file = Attachment {
        file_id: source.file_id,
        filename: source.filename,
        url: source.url.or(image_url).or(source.file_url).or(source.file_data),
        ..Attachment::default()
    };
    Ok(match part.r#type {
        PartType::Text => {
            InputPart::Text { text: part.text.ok_or_else(|| missing(&format!("{field}.text")))? }
        }
        PartType::Refusal => InputPart::Text { text: part.refusal.unwrap_or_default() },
        PartType::ImageUrl => attachment(file, true),
        PartType::File => {
            if let Some(base64) = file.url.take_if(|url| !url.contains(':')) {
                file.data = Some(base64);
                file.media_type = Some("application/octet-stream".into());
            }
            attachment(file, false)
        }
        PartType::InputAudio => {
            let media_type = source.format.map(|format| format!("audio/{format}"));
            InputPart::File(Attachment { data: source.data, media_type, ..Attachment::default() })
        }
    })
}
