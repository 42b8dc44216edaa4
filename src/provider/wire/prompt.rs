//! A thread's messages in the shape that every protocol starts from.

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

use crate::{
    domain::{Attachment, MessageBody, Part, ProviderState, Role, ToolCall, ToolSpec},
    provider::ModelRequest,
};

/// Who is being asked. State returns only to the model that made it, since behind one gateway two
/// models may be two vendors.
#[derive(Clone, Debug)]
pub struct Origin {
    pub provider: String,
    pub protocol: &'static str,
    pub model: String,
}

impl Origin {
    pub fn tag(&self, data: Value) -> ProviderState {
        ProviderState {
            provider: self.provider.clone(),
            protocol: self.protocol.to_owned(),
            model: self.model.clone(),
            data,
        }
    }

    /// A part's state if it is this model's own, and otherwise null.
    pub fn state<'a>(&self, part: &'a Part) -> &'a Value {
        match part {
            Part::Text { state: Some(state), .. }
            | Part::Reasoning { state: Some(state), .. }
            | Part::ToolCall { state: Some(state), .. }
            | Part::BuiltinTool { state: Some(state), .. }
                if state.provider == self.provider
                    && state.protocol == self.protocol
                    && state.model == self.model =>
            {
                &state.data
            }
            _ => &Value::Null,
        }
    }
}

pub struct Prompt<'a> {
    /// The instructions, and the system messages that open the thread.
    pub system: Option<String>,
    pub entries: Vec<PromptMessage<'a>>,
}

pub enum PromptMessage<'a> {
    /// A system message in mid-thread.
    System(String),
    /// Never empty.
    User(Vec<Content<'a>>),
    Assistant(&'a MessageBody),
    /// The answers to all of one message's calls.
    Results(Vec<ToolResult<'a>>),
}

pub struct ToolResult<'a> {
    pub call_id: &'a str,
    pub name: Cow<'a, str>,
    pub is_error: bool,
    pub text: String,
    pub media: Vec<Media<'a>>,
}

pub enum Content<'a> {
    Text(Cow<'a, str>),
    Media(Media<'a>),
}

#[derive(Clone, Copy)]
pub struct Media<'a> {
    pub is_image: bool,
    pub attachment: &'a Attachment,
}

impl<'a> Prompt<'a> {
    /// Stands in for the user where an API refuses a conversation that ends with the model.
    pub const CONTINUE: &'static str = "Continue.";

    pub fn new(request: &'a ModelRequest<'_>) -> Self {
        let opening = request.messages.iter().take_while(|message| message.role == Role::System).count();
        let (opening, rest) = request.messages.split_at(opening);
        let texts =
            request.instructions.map(str::to_owned).into_iter().chain(opening.iter().map(|m| m.text()));
        let system: Vec<String> = texts.filter(|text| !text.trim().is_empty()).collect();

        let mut entries = Vec::new();
        let mut calls = Vec::new().into_iter();
        for message in rest {
            match message.role {
                Role::System => entries.push(PromptMessage::System(message.text())),
                Role::User => entries.push(PromptMessage::User(user_content(message))),
                Role::Assistant => {
                    calls = message.tool_calls().collect::<Vec<_>>().into_iter();
                    entries.push(PromptMessage::Assistant(message));
                }
                Role::Tool => {
                    let Some(call) = calls.next() else { continue };
                    let result = ToolResult::new(call, message);
                    match entries.last_mut() {
                        Some(PromptMessage::Results(results)) => results.push(result),
                        _ => entries.push(PromptMessage::Results(vec![result])),
                    }
                }
            }
        }
        Self { system: (!system.is_empty()).then(|| system.join("\n\n")), entries }
    }
}

impl<'a> PromptMessage<'a> {
    /// A system message as the user's, for APIs that have no such role in mid-conversation.
    pub fn quote_system(text: &str) -> Content<'a> {
        Content::Text(format!("<system>\n{text}\n</system>").into())
    }

    /// The results' attachments as a user message, for APIs whose results hold only text.
    pub fn attachments(results: &[ToolResult<'a>]) -> Vec<Content<'a>> {
        let mut content = Vec::new();
        for result in results.iter().filter(|result| !result.media.is_empty()) {
            content.push(Content::Text(format!("Attached to the result of call {}:", result.call_id).into()));
            content.extend(result.media.iter().copied().map(Content::Media));
        }
        content
    }
}

impl<'a> ToolResult<'a> {
    pub fn into_content(self) -> impl Iterator<Item = Content<'a>> {
        let text = (!self.text.is_empty()).then(|| Content::Text(self.text.into()));
        text.into_iter().chain(self.media.into_iter().map(Content::Media))
    }

    fn new(call: &'a ToolCall, message: &'a MessageBody) -> Self {
        let (mut texts, mut media) = (Vec::new(), Vec::new());
        for content in message.parts.iter().filter_map(Content::of) {
            match content {
                Content::Text(text) => texts.push(text),
                Content::Media(item) => media.push(item),
            }
        }
        Self {
            call_id: &call.id,
            name: call_name(call),
            is_error: message.is_error,
            text: texts.join("\n"),
            media,
        }
    }
}

impl<'a> Content<'a> {
    fn of(part: &'a Part) -> Option<Self> {
        match part {
            Part::Text { text, .. } if !text.trim().is_empty() => Some(Self::Text(text.into())),
            Part::Image(attachment) => Some(Self::Media(Media { is_image: true, attachment })),
            Part::File(attachment) => Some(Self::file(attachment)),
            _ => None,
        }
    }

    /// Most APIs take no file but a PDF, so a text file goes as text and a picture as an image.
    fn file(attachment: &'a Attachment) -> Self {
        let media_type = attachment.media_type.as_deref().unwrap_or_default();
        if (media_type.starts_with("text/") || media_type == "application/json")
            && let Some(Ok(bytes)) = attachment.data.as_ref().map(|data| BASE64_STANDARD.decode(data))
            && let Ok(text) = String::from_utf8(bytes)
        {
            let name = attachment.filename.as_deref().unwrap_or(media_type);
            return Self::Text(format!("File {name}:\n{text}").into());
        }
        Self::Media(Media { is_image: media_type.starts_with("image/"), attachment })
    }
}

impl<'a> Media<'a> {
    pub fn media_type(self) -> &'a str {
        self.attachment.media_type.as_deref().unwrap_or(if self.is_image {
            "image/jpeg"
        } else {
            "application/pdf"
        })
    }

    /// OpenAI refuses inline files that have no name.
    pub fn filename(self) -> &'a str {
        self.attachment.filename.as_deref().unwrap_or("document.pdf")
    }

    /// Its own URL, or a `data:` URL.
    pub fn url(self) -> String {
        match &self.attachment.data {
            Some(data) => format!("data:{};base64,{data}", self.media_type()),
            None => self.attachment.url.clone().unwrap_or_default(),
        }
    }
}

/// APIs refuse a blank message, and a stored one would then fail every later run of its thread.
fn user_content(message: &MessageBody) -> Vec<Content<'_>> {
    let content: Vec<_> = message.parts.iter().filter_map(Content::of).collect();
    if content.is_empty() { vec![Content::Text("(empty)".into())] } else { content }
}

/// A call's name as every API accepts it. A model may have made up one that they refuse to read back.
pub fn call_name(call: &ToolCall) -> Cow<'_, str> {
    if ToolSpec::is_portable_name(&call.name) {
        return Cow::Borrowed(&call.name);
    }
    let safe = call.name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
    std::iter::once('_').chain(safe).take(64).collect()
}
