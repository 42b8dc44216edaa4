//! Reading messages, of Chat Completions, and items, of Responses.

use serde::Deserialize;
use serde_json::Value;

use super::tools::{CUSTOM_INPUT, flat_name};
use crate::{
    domain::{Action, Attachment, Input, InputPart, Json, Role},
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

#[derive(Deserialize)]
struct Call {
    name: String,
    namespace: Option<String>,
    arguments: Option<String>,
    /// A call to a custom tool has this in place of `arguments`.
    input: Option<String>,
}

impl Inputs {
    /// Takes a message of Chat Completions or an item of Responses. They differ only in where calls stand.
    pub fn push(&mut self, field: &str, item: &Value) -> ApiResult<()> {
        let string = |key: &str| parse::<String>(&format!("{field}.{key}"), &item[key]);
        let content = |key: &str| content(&format!("{field}.{key}"), &item[key]);
        match (item["type"].as_str().unwrap_or("message"), item["role"].as_str()) {
            ("message", Some("system" | "developer")) => self.instructions.push(text_of(content("content")?)),
            ("message", Some("user")) => self.add(Role::User, content("content")?, None),
            ("message", Some("assistant")) => {
                let text = text_of(content("content")?);
                // A message that only makes calls has no text.
                if !text.is_empty() {
                    self.add(Role::Assistant, Some(Input::Text(text)), None);
                }
                for (index, call) in item["tool_calls"].as_array().into_iter().flatten().enumerate() {
                    let field = format!("{field}.tool_calls[{index}]");
                    let kind = if call["type"] == "custom" { "custom" } else { "function" };
                    let id = parse(&format!("{field}.id"), &call["id"])?;
                    self.add_call(id, parse(&format!("{field}.{kind}"), &call[kind])?);
                }
            }
            ("message", Some("tool")) => {
                self.add(Role::Tool, content("content")?, Some(string("tool_call_id")?))
            }
            ("message", _) => {
                let message = format!("{field}.role: must be system, developer, user, assistant or tool");
                return Err(ApiError::invalid(message));
            }
            ("function_call" | "custom_tool_call", _) => {
                self.add_call(string("call_id")?, parse(field, item)?)
            }
            ("function_call_output" | "custom_tool_call_output", _) => {
                self.add(Role::Tool, content("output")?, Some(string("call_id")?))
            }
            ("mcp_approval_request", _) => _ = self.answer(),
            ("mcp_approval_response", _) => {
                let approved: bool = parse(&format!("{field}.approve"), &item["approve"])?;
                let reason = if approved { None } else { item["reason"].as_str().map(Into::into) };
                let id = string("approval_request_id")?;
                let tool_call_id = id.strip_prefix(APPROVAL_PREFIX).unwrap_or(&id).into();
                let approved = Some(approved);
                self.approvals.push(Action { tool_call_id, approved, reason, ..Action::default() });
            }
            // The thread has the reasoning, and only the model that wrote it can read it.
            ("reasoning", _) => {}
            // These tools are read with the request's others.
            ("additional_tools", _) => {}
            // What another server's own tool has found is in the answer that follows it.
            ("web_search_call" | "file_search_call" | "code_interpreter_call", _) => {}
            (other, _) => return Err(ApiError::invalid(format!("{field}.type: `{other}` is not supported"))),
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

fn content(field: &str, content: &Value) -> ApiResult<Option<Input>> {
    let parts = match content {
        Value::Null => return Ok(None),
        Value::String(text) => return Ok(Some(Input::Text(text.clone()))),
        parts => parse::<Vec<Value>>(field, parts)?,
    };
    let parts = parts.iter().enumerate().map(|(index, it)| part(&format!("{field}[{index}]"), it));
    let parts: Vec<InputPart> = parts.collect::<ApiResult<_>>()?;
    // A client may send the same text in either form, and its history must still be recognised.
    Ok(match &parts[..] {
        [] => None,
        [InputPart::Text { text }] => Some(Input::Text(text.clone())),
        _ => Some(Input::Parts(parts)),
    })
}

fn part(field: &str, part: &Value) -> ApiResult<InputPart> {
    // Chat Completions nests what Responses has in the part itself.
    let inner = ["image_url", "file", "input_audio"]
        .iter()
        .find_map(|key| part.get(key).filter(|inner| inner.is_object()))
        .unwrap_or(part);
    let string = |keys: &[&str]| keys.iter().find_map(|key| inner[key].as_str()).map(String::from);
    let file_id = inner.get("file_id").map_or(Ok(None), |id| parse(&format!("{field}.file_id"), id))?;
    let mut file = Attachment {
        file_id,
        filename: string(&["filename"]),
        url: string(&["url", "image_url", "file_url", "file_data"]),
        ..Attachment::default()
    };
    Ok(match part["type"].as_str() {
        Some("text" | "input_text" | "output_text") => {
            InputPart::Text { text: parse(&format!("{field}.text"), &part["text"])? }
        }
        Some("refusal") => InputPart::Text { text: string(&["refusal"]).unwrap_or_default() },
        Some("image_url" | "input_image") => attachment(file, true),
        Some("file" | "input_file") => {
            // `file_data` is a `data:` URL, or bare base64.
            if let Some(data) = file.url.take_if(|url| !url.contains(':')) {
                file.data = Some(data);
                file.media_type = Some("application/octet-stream".into());
            }
            attachment(file, false)
        }
        Some("input_audio") => {
            let media_type = string(&["format"]).map(|format| format!("audio/{format}"));
            InputPart::File(Attachment { data: string(&["data"]), media_type, ..Attachment::default() })
        }
        _ => return Err(ApiError::invalid(format!("{field}.type: must be text, an image, a file or audio"))),
    })
}
