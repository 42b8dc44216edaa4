//! What a client sends: the messages of Chat Completions, and the items of Responses.
//!
//! An item is read twice, first for its `type` and then as that type. In a tagged enum, serde could not say which
//! field is wrong.

use serde::Deserialize;

use crate::{domain::FileId, http::protocols::openai::text_or::TextOr};

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Item {
    pub r#type: Option<ItemType>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemType {
    #[default]
    Message,
    FunctionCall,
    CustomToolCall,
    FunctionCallOutput,
    CustomToolCallOutput,
    McpApprovalRequest,
    McpApprovalResponse,
    Reasoning,
    AdditionalTools,
    WebSearchCall,
    FileSearchCall,
    CodeInterpreterCall,
}

#[derive(Deserialize)]
pub struct Message {
    pub role: Author,
    pub content: Option<Content>,
    pub tool_calls: Option<Vec<ChatCall>>,
    pub tool_call_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    System,
    Developer,
    User,
    Assistant,
    Tool,
}

/// A call in a message of Chat Completions.
#[derive(Deserialize)]
pub struct ChatCall {
    pub id: String,
    pub function: Option<Call>,
    pub custom: Option<Call>,
}

/// A call as an item of Responses, which has the fields of [`Call`] beside this one.
#[derive(Deserialize)]
pub struct CallItem {
    pub call_id: String,
}

#[derive(Deserialize)]
pub struct Call {
    pub name: String,
    pub namespace: Option<String>,
    pub arguments: Option<String>,
    /// A call to a custom tool has this in place of `arguments`.
    pub input: Option<String>,
}

#[derive(Deserialize)]
pub struct CallOutput {
    pub call_id: String,
    pub output: Option<Content>,
}

#[derive(Deserialize)]
pub struct ApprovalResponse {
    pub approval_request_id: String,
    pub approve: bool,
    pub reason: Option<String>,
}

pub type Content = TextOr<Vec<Part>>;

/// The fields of every type of part. Chat Completions nests an attachment, and Responses does not.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Part {
    pub r#type: PartType,
    pub text: Option<String>,
    pub refusal: Option<String>,
    pub image_url: Option<TextOr<Source>>,
    pub file: Option<Source>,
    pub input_audio: Option<Source>,
    #[serde(flatten)]
    pub source: Source,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PartType {
    #[serde(alias = "input_text", alias = "output_text")]
    Text,
    Refusal,
    #[serde(alias = "input_image")]
    ImageUrl,
    #[serde(alias = "input_file")]
    File,
    InputAudio,
}

/// Where an attachment's bytes are.
#[derive(Deserialize)]
pub struct Source {
    pub file_id: Option<FileId>,
    pub filename: Option<String>,
    pub url: Option<String>,
    pub file_url: Option<String>,
    /// A `data:` URL, or bare base64.
    pub file_data: Option<String>,
    /// Audio, in base64.
    pub data: Option<String>,
    pub format: Option<String>,
}
