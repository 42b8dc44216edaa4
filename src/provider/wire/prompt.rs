//! A thread's messages in the shape that every protocol starts from.

use std::borrow::Cow;

use mime_guess::MimeGuess;
use serde_json::Value;

use crate::{
    domain::{Attachment, MessageBody, Part, ProviderState, Role, ToolCall, ToolSpec, media},
    provider::ModelRequest,
};

/// Who is being asked. State returns only to the model that made it, since behind one gateway two
/// models may be two vendors.
#[derive(Clone, Debug, Default)]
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
    /// The content is never empty.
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

/// An attachment whose `media_type` is its true one. Only a file behind a URL may have none.
#[derive(Clone, Copy)]
pub struct Media<'a>(pub &'a Attachment);

impl<'a> Prompt<'a> {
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
                Role::User => {
                    entries.push(PromptMessage::User(message.parts.iter().filter_map(Content::of).collect()))
                }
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
}

impl<'a> ToolResult<'a> {
    pub fn into_content(self) -> impl Iterator<Item = Content<'a>> {
        let text = (!self.text.is_empty()).then(|| Content::Text(self.text.into()));
        text.into_iter().chain(self.media.into_iter().map(Content::Media))
    }

    fn new(call: &'a ToolCall, message: &'a MessageBody) -> Self {
        let mut texts = Vec::new();
        let mut media = Vec::new();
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
            Part::Image(attachment) | Part::File(attachment) => Some(Self::Media(Media(attachment))),
            _ => None,
        }
    }
}

impl<'a> Media<'a> {
    /// A link of unknown type is most often a PDF.
    pub fn media_type(self) -> &'a str {
        self.0.media_type.as_deref().unwrap_or("application/pdf")
    }

    pub fn is_image(self) -> bool {
        self.media_type().starts_with("image/")
    }

    /// Whether it is an image in one of the formats that providers read.
    pub fn is_common_image(self) -> bool {
        media::COMMON_IMAGES.contains(&self.media_type())
    }

    pub fn is_pdf(self) -> bool {
        self.media_type() == "application/pdf"
    }

    /// OpenAI refuses inline files that have no name, and goes by its extension.
    pub fn filename(self) -> String {
        let fits = |guess: MimeGuess| guess.iter_raw().any(|it| it == self.media_type());
        let name = self.0.filename.as_deref().unwrap_or("document");
        let mut extensions = "pdf docx xlsx pptx doc xls ppt rtf odt".split(' ');
        match extensions.find(|extension| fits(MimeGuess::from_ext(extension))) {
            Some(extension) if !fits(MimeGuess::from_path(name)) => format!("{name}.{extension}"),
            _ => name.into(),
        }
    }

    /// Its own URL, or a `data:` URL.
    pub fn url(self) -> String {
        match &self.0.data {
            Some(data) => format!("data:{};base64,{data}", self.media_type()),
            None => self.0.url.clone().unwrap_or_default(),
        }
    }
}

/// A call's name as every API accepts it. A model may have made up one that they refuse to read back.
pub fn call_name(call: &ToolCall) -> Cow<'_, str> {
    if ToolSpec::is_name(&call.name) {
        return Cow::Borrowed(&call.name);
    }
    let safe = call.name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
    std::iter::once('_').chain(safe).take(64).collect()
}
