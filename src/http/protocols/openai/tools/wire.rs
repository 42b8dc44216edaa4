//! Tools and `tool_choice`, as a client sends them. Chat Completions nests a tool under its type, and Responses does not.

use serde::Deserialize;
use serde_json::Value;

use crate::domain::{Json, ToolChoice};

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Tool {
    /// Any other type than those that are known here gets a warning.
    pub r#type: Option<String>,
    pub function: Option<Definition>,
    pub custom: Option<Definition>,
    pub server_label: Option<String>,
}

#[derive(Deserialize)]
pub struct Definition {
    pub name: String,
    pub description: Option<String>,
    pub parameters: Option<Json>,
    pub format: Option<Format>,
}

#[derive(Deserialize)]
pub struct Namespace {
    pub name: String,
    pub description: Option<String>,
    #[serde(default)]
    pub tools: Value,
}

/// What the input of a custom tool must look like.
#[derive(Deserialize)]
pub struct Format {
    pub grammar: Option<Grammar>,
    #[serde(flatten)]
    pub inline: Grammar,
}

#[derive(Deserialize)]
pub struct Grammar {
    pub syntax: Option<String>,
    pub definition: Option<String>,
}

/// A `tool_choice` that is an object, or one of its allowed tools.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Choice {
    pub r#type: Option<String>,
    pub name: Option<String>,
    pub namespace: Option<String>,
    pub function: Option<Box<Choice>>,
    pub custom: Option<Box<Choice>>,
    pub allowed_tools: Option<AllowedTools>,
}

#[derive(Deserialize)]
pub struct AllowedTools {
    pub mode: ToolChoice,
    pub tools: Vec<Choice>,
}
