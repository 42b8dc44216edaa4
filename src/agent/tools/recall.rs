//! The built-in tool that reads a parked block back.

use serde_json::{Value, json};

use crate::{
    agent::{Host, context::attachment},
    domain::{BlockId, Json, MessageBody, Owner, Part, ToolErrorCode, ToolSpec},
    tool::{CallResult, ToolFailure},
};

const PAGE_BYTES: usize = 8000;

pub fn spec(name: &str) -> ToolSpec {
    ToolSpec {
        name: name.into(),
        description: "Reads a parked message of this conversation.".into(),
        parameters: json!({
            "type": "object",
            "properties": {
                "block_id": {"type": "string", "description": "Such as m3"},
                "page": {"type": "integer", "minimum": 1},
            },
            "required": ["block_id"],
        }),
    }
}

/// About an eighth of the window, so that reading one page does not set off the next prune.
pub fn page_bytes(window: Option<u64>) -> usize {
    window.map_or(PAGE_BYTES, |window| (window as usize / 2).clamp(1, PAGE_BYTES))
}

pub async fn read(host: &impl Host, owner: &Owner, arguments: &Json, window: Option<u64>) -> CallResult {
    let invalid = |message: String| ToolFailure::new(ToolErrorCode::InvalidArguments, message);
    let id: BlockId =
        arguments.get("block_id").and_then(Value::as_str).unwrap_or_default().parse().map_err(invalid)?;
    let mut block =
        host.block(id).await.ok_or_else(|| invalid(format!("this conversation has no block {id}")))?;
    for part in &mut block.parts {
        if let Part::File(file) = part
            && let text @ Part::Text { .. } = attachment::open(host, owner, file.clone(), false).await
        {
            *part = text;
        }
    }
    let page = arguments.get("page").and_then(Value::as_f64).map_or(1, |page| page as usize);

    let page_bytes = page_bytes(window);
    let text = transcript(&block);
    let pages = text.len().div_ceil(page_bytes).max(1);
    if page > pages {
        return Err(invalid(format!("{id} has only {pages} page(s)")));
    }
    let end_of = |page: usize| text.floor_char_boundary(page * page_bytes);
    let mut shown = text[end_of(page - 1)..end_of(page)].to_owned();
    if pages > 1 {
        shown.push_str(&format!("\n[{id}, page {page} of {pages}]"));
    }
    let images = block.parts.into_iter().filter(|part| page == 1 && matches!(part, Part::Image(_)));
    Ok(std::iter::once(Part::text(shown)).chain(images).collect())
}

/// A message as plain text.
pub fn transcript(message: &MessageBody) -> String {
    let text = |part: &Part| match part {
        Part::Text { text, .. } => text.clone(),
        Part::Reasoning { .. } => String::new(),
        Part::Image(_) => "[an image]".into(),
        Part::File(file) => format!("[a file: {}]", file.filename.as_deref().unwrap_or("unnamed")),
        Part::ToolCall { call, .. } => format!("[called {} with {}]", call.name, json!(call.arguments)),
        Part::BuiltinTool { tool, result, .. } => format!("[{tool} gave {result}]"),
    };
    message.parts.iter().map(text).collect()
}
