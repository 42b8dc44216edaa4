//! What is sent to the AI SDK: the chunks of a stream, and the messages that they add up to.

use serde::Serialize;
use serde_json::Value;

use crate::domain::{Citation, Json, OutputFile, PendingAction, Role};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Chunk<'a> {
    Start { message_id: &'a str },
    StartStep,
    ResetStep,
    FinishStep,
    TextStart { id: &'a str },
    TextDelta { id: &'a str, delta: &'a str },
    TextEnd { id: &'a str },
    ReasoningStart { id: &'a str },
    ReasoningDelta { id: &'a str, delta: &'a str },
    ReasoningEnd { id: &'a str },
    ToolInputStart { tool_call_id: &'a str, tool_name: &'a str },
    ToolInputDelta { tool_call_id: &'a str, input_text_delta: &'a str },
    ToolInputAvailable { tool_call_id: &'a str, tool_name: &'a str, input: &'a Json },
    ToolInputError { tool_call_id: &'a str, tool_name: &'a str, input: Json, error_text: &'a str },
    ToolApprovalRequest { approval_id: &'a str, tool_call_id: &'a str },
    ToolOutputAvailable { tool_call_id: &'a str, output: Value },
    ToolOutputError { tool_call_id: &'a str, error_text: &'a str },
    ToolOutputDenied { tool_call_id: &'a str },
    DataBuiltinTool { data: ProviderTool<'a> },
    DataAction { id: &'a str, data: &'a PendingAction },
    File(File<'a>),
    DataCustom { data: Custom, transient: bool },
    Error { error_text: &'a str },
    Abort { reason: &'a str },
    Finish { finish_reason: &'a str },
}

/// A chunk about a call, which says whether the server runs that call.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CallChunk<'a> {
    #[serde(flatten)]
    pub chunk: Chunk<'a>,
    pub provider_executed: bool,
}

/// A chunk that ends a withdrawn part. The client sends the mark back with that part.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Withdrawn<T> {
    #[serde(flatten)]
    pub chunk: T,
    pub provider_metadata: Value,
}

/// It is the same as a chunk and as a part.
#[derive(Serialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum Source<'a> {
    #[serde(rename = "source-url")]
    Url {
        source_id: String,
        title: &'a str,
        url: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        provider_metadata: Option<SourceMetadata<'a>>,
    },
    #[serde(rename = "source-document")]
    Document {
        source_id: String,
        media_type: &'a str,
        title: &'a str,
        filename: &'a str,
        provider_metadata: SourceMetadata<'a>,
    },
}

/// The protocol has no other place for a passage and its page.
#[derive(Serialize)]
pub struct SourceMetadata<'a> {
    runwire: &'a Citation,
}

impl<'a> Source<'a> {
    /// `count` is the number of sources so far. A provider's citation without a URL is no source.
    pub fn next(citation: &'a Citation, count: &mut u32) -> Option<Self> {
        let metadata = citation.marker.as_ref().map(|_| SourceMetadata { runwire: citation });
        let title = citation.title.as_deref().or(citation.url.as_deref()).or(citation.marker.as_deref())?;
        let source_id = format!("source-{}", *count + 1);
        let source = match &citation.url {
            Some(url) => Self::Url { source_id, title, url, provider_metadata: metadata },
            None => {
                let media_type = mime_guess::from_path(title).first_raw().unwrap_or("text/plain");
                Self::Document { source_id, media_type, title, filename: title, provider_metadata: metadata? }
            }
        };
        *count += 1;
        Some(source)
    }
}

#[derive(Serialize)]
pub struct ProviderTool<'a> {
    pub tool: &'a str,
    pub result: &'a Value,
}

#[derive(Serialize)]
pub struct Custom {
    pub name: String,
    pub value: Value,
}

#[derive(Serialize)]
pub struct Message<'a> {
    pub id: &'a str,
    pub role: Role,
    pub parts: Vec<MessagePart<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum MessagePart<'a> {
    StepStart,
    Text(Text),
    Reasoning(Text),
    File(File<'a>),
    DataBuiltinTool {
        data: ProviderTool<'a>,
    },
    #[serde(untagged)]
    Source(Source<'a>),
    #[serde(untagged)]
    Tool(ToolPart<'a>),
}

#[derive(Serialize)]
pub struct Text {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct File<'a> {
    pub media_type: &'a str,
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filename: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolPart<'a> {
    /// `tool-` and the tool's name.
    pub r#type: String,
    pub tool_call_id: &'a str,
    #[serde(flatten)]
    pub state: ToolState,
    pub input: &'a Json,
    pub provider_executed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<Approval<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum ToolState {
    InputAvailable,
    ApprovalRequested,
    ApprovalResponded,
    OutputAvailable { output: Value },
    OutputError { error_text: String },
    OutputDenied,
}

#[derive(Serialize)]
pub struct Approval<'a> {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'a str>,
}

/// The client keeps a reasoning part's id, so it must be the same in every stream and in the history.
pub fn reasoning_id(iteration: u32, number: u32) -> String {
    format!("reasoning-{iteration}-{number}")
}

/// A page reads a tool's output by its fields, if it has any.
pub fn structured(result: String) -> Value {
    let json = serde_json::from_str(&result).ok().filter(|json: &Value| json.is_object() || json.is_array());
    json.unwrap_or(Value::String(result))
}

impl<'a> From<&'a OutputFile> for File<'a> {
    /// The SDK's chunk has no field for a name.
    fn from(file: &'a OutputFile) -> Self {
        Self { media_type: &file.media_type, url: file.url(), filename: None }
    }
}
