//! The body of a Responses request.

use serde_json::{Value, json};

use crate::{
    config::BuiltinTool,
    domain::{Effort, MessageBody, Part, ToolChoice, ToolSpec},
    provider::{
        ModelRequest,
        wire::{
            Content, Lacks, Origin, Prompt, PromptMessage, ToolResult, call_name, non_empty, object, openai,
            schema,
        },
    },
};

pub fn body(request: &ModelRequest<'_>, origin: &Origin, lacks: &mut Lacks) -> Value {
    let call = &request.call;
    lacks.leave_out("stop", call.stop.as_ref());
    lacks.leave_out("seed", call.seed);
    lacks.leave_out("presence_penalty", call.presence_penalty);
    lacks.leave_out("frequency_penalty", call.frequency_penalty);

    let mut tools: Vec<Value> = request.tools.iter().map(|tool| function(tool)).collect();
    let mut include = vec!["reasoning.encrypted_content"];
    for builtin in request.builtin_tools {
        let (tool, results) = match builtin {
            BuiltinTool::WebSearch => (json!({"type": "web_search"}), "web_search_call.action.sources"),
            BuiltinTool::CodeExecution => (
                json!({"type": "code_interpreter", "container": {"type": "auto"}}),
                "code_interpreter_call.outputs",
            ),
        };
        tools.push(tool);
        include.push(results);
    }
    let prompt = Prompt::new(request);
    // Current models cache nothing of the field `instructions`.
    let cached = prompt
        .system
        .as_deref()
        .and_then(|text| openai::cached_instructions(request.model, "input_text", text));
    let instructions = if cached.is_some() { None } else { prompt.system };
    let mut input = Vec::from_iter(cached.map(|content| object! {"role": "developer", "content": content}));
    for entry in prompt.entries {
        match entry {
            PromptMessage::System(text) => input.push(object! {"role": "system", "content": text}),
            PromptMessage::User(content) => input.push(object! {"role": "user", "content": parts(content)}),
            PromptMessage::Assistant(message) => input.extend(output(message, origin)),
            PromptMessage::Results(results) => input.extend(results.into_iter().map(result)),
        }
    }
    object! {
        "model": request.model,
        "stream": true,
        "store": false,
        "include": include,
        "temperature": request.temperature,
        "top_p": call.top_p,
        "max_output_tokens": request.max_tokens,
        "reasoning": request.reasoning.map(|effort| {
            object! {"effort": json!(effort), "summary": (effort != Effort::None).then_some("auto")}
        }),
        "text": request.response_schema.map(|schema| json!({"format": {
            "type": "json_schema", "name": "response", "schema": schema, "strict": schema::is_strict(schema),
        }})),
        "tool_choice": call.tool_choice.clone().map(|choice| match choice {
            ToolChoice::Tool(name) => json!({"type": "function", "name": name}),
            word => word.into(),
        }),
        "parallel_tool_calls": call.parallel_tool_calls,
        "tools": non_empty(tools),
        "instructions": instructions,
        "input": input,
    }
}

fn function(tool: &ToolSpec) -> Value {
    object! {
        "type": "function",
        "name": &*tool.name,
        "description": &*tool.description,
        "parameters": tool.parameters.clone(),
        // Without this, the API makes every optional parameter required.
        "strict": false,
    }
}

fn parts<'a>(content: impl IntoIterator<Item = Content<'a>>) -> Value {
    let part = |content| match content {
        Content::Text(text) => object! {"type": "input_text", "text": text},
        Content::Media(image) if image.is_image() => {
            object! {"type": "input_image", "image_url": image.url()}
        }
        Content::Media(file) if file.0.data.is_none() => {
            object! {"type": "input_file", "file_url": file.url()}
        }
        Content::Media(file) => {
            object! {"type": "input_file", "filename": file.filename(), "file_data": file.url()}
        }
    };
    content.into_iter().map(part).collect()
}

fn result(result: ToolResult<'_>) -> Value {
    let call_id = result.call_id;
    let output = if result.media.is_empty() { result.text.into() } else { parts(result.into_content()) };
    object! {"type": "function_call_output", "call_id": call_id, "output": output}
}

/// An assistant message as the items that it came from.
fn output(message: &MessageBody, origin: &Origin) -> Vec<Value> {
    // An item's id ties it to the reasoning before it, and is refused if that cannot be sent too.
    let tied = (message.parts.iter())
        .all(|part| !matches!(part, Part::Reasoning { .. }) || !origin.state(part).is_null());
    let mut items = Vec::new();
    for part in &message.parts {
        let state = origin.state(part);
        let id = if tied { state["id"].clone() } else { Value::Null };
        match part {
            Part::Text { text, .. } if !text.is_empty() => items.push(object! {
                "type": "message",
                "id": id,
                "role": "assistant",
                "status": state["status"].clone(),
                "phase": state["phase"].clone(),
                "content": state.get("content").cloned().unwrap_or_else(|| plain_content(text)),
            }),
            Part::ToolCall { call, .. } => items.push(object! {
                "type": "function_call",
                "id": id,
                "call_id": &*call.id,
                "name": call_name(call),
                "arguments": json!(call.arguments).to_string(),
            }),
            Part::Reasoning { .. } | Part::BuiltinTool { .. } if tied && !state.is_null() => {
                items.push(state.clone());
            }
            _ => {}
        }
    }
    // Reasoning that led to nothing, as at a length stop, is refused.
    while items.pop_if(|item| item["type"] == "reasoning").is_some() {}
    items
}

fn plain_content(text: &str) -> Value {
    json!([{"type": "output_text", "text": text, "annotations": []}])
}
