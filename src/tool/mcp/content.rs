//! Turns a tool's result into what a model can take: text and images.

use base64::{Engine, prelude::BASE64_STANDARD};
use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};
use serde_json::Value;

use crate::{
    domain::{Attachment, Part},
    tool::cut_to_limit,
};

/// Providers refuse other types, and a refused message would stay in the thread's every later request.
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

pub struct Content {
    pub text: String,
    images: Vec<Attachment>,
}

impl Content {
    pub fn into_parts(self) -> Vec<Part> {
        let text = (!self.text.is_empty() || self.images.is_empty()).then(|| Part::text(self.text));
        text.into_iter().chain(self.images.into_iter().map(Part::Image)).collect()
    }
}

/// Text and images share `limit`, and the text comes first. What is left out is named in the text.
pub fn read(result: CallToolResult, limit: usize) -> Content {
    let structured =
        result.structured_content.filter(|value| !value.is_null() && !repeats(value, &result.content));
    let mut lines = Vec::new();
    let mut binaries = Vec::new();
    for block in result.content {
        match block {
            ContentBlock::Text(block) => lines.push(block.text),
            ContentBlock::Image(block) => binaries.push((block.mime_type, block.data)),
            ContentBlock::Audio(block) => binaries.push((block.mime_type, block.data)),
            ContentBlock::ResourceLink(link) => lines.push(format!("[resource {}: {}]", link.name, link.uri)),
            ContentBlock::Resource(block) => match block.resource {
                ResourceContents::TextResourceContents { uri, text, .. } => {
                    lines.push(format!("[resource {uri}]\n{text}"));
                }
                ResourceContents::BlobResourceContents { uri, mime_type, blob, .. } => {
                    lines.push(format!("[resource {uri}]"));
                    binaries.push((mime_type.unwrap_or_else(|| "application/octet-stream".into()), blob));
                }
                _ => lines.push("[left out: a resource of an unknown kind]".into()),
            },
            _ => lines.push("[left out: content of an unknown kind]".into()),
        }
    }
    lines.extend(structured.map(|value| value.to_string()));

    let mut room = limit.saturating_sub(lines.iter().map(String::len).sum());
    let mut images = Vec::new();
    for (media_type, data) in binaries {
        if !IMAGE_TYPES.contains(&media_type.as_str()) {
            lines.push(format!("[left out: {media_type}, which a model cannot take from a tool]"));
        } else if data.len() > room {
            lines.push(format!("[left out: an image that does not fit in tool_result_bytes, {limit} bytes]"));
        } else if data.is_empty() || BASE64_STANDARD.decode(&data).is_err() {
            lines.push("[left out: an image that is not valid base64]".into());
        } else {
            room -= data.len();
            images.push(Attachment {
                media_type: Some(media_type),
                data: Some(data),
                ..Attachment::default()
            });
        }
    }
    Content { text: cut_to_limit(lines.join("\n"), limit), images }
}

/// Most servers send a structured result twice, the second time as content. Some wrap it in one field.
fn repeats(structured: &Value, content: &[ContentBlock]) -> bool {
    let is_content = |value: &Value| {
        let mut texts = content.iter().filter_map(ContentBlock::as_text).map(|block| block.text.as_str());
        texts
            .any(|text| value == text || serde_json::from_str::<Value>(text).is_ok_and(|json| json == *value))
            || !content.is_empty() && serde_json::to_value(content).is_ok_and(|blocks| blocks == *value)
    };
    let wrapped = structured.as_object().filter(|fields| fields.len() == 1);
    is_content(structured) || wrapped.is_some_and(|fields| fields.values().any(is_content))
}
