//! The body of a Chat Completions request.

use serde_json::{Value, json};

use super::Chat;
use crate::{
    config::BuiltinTool,
    domain::{MessageBody, Part, ToolChoice, ToolSpec},
    provider::{
        ModelRequest,
        wire::{
            Content, Lacks, Media, Origin, Prompt, PromptMessage, call_name, non_empty, object, openai,
            schema,
        },
    },
};

pub fn body(dialect: Chat, request: &ModelRequest<'_>, origin: &Origin, lacks: &mut Lacks) -> Value {
    let mut tools: Vec<Value> = request.tools.iter().map(|tool| function(tool)).collect();
    let mut plugins = None;
    let mut web_search_options = None;
    for builtin in request.builtin_tools {
        match (builtin, dialect) {
            (BuiltinTool::WebSearch, Chat::Groq) => tools.push(json!({"type": "browser_search"})),
            (BuiltinTool::CodeExecution, Chat::Groq) => tools.push(json!({"type": "code_interpreter"})),
            (BuiltinTool::WebSearch, Chat::Openrouter) => plugins = Some(json!([{"id": "web"}])),
            (BuiltinTool::WebSearch, _) => web_search_options = Some(json!({})),
            (BuiltinTool::CodeExecution, _) => lacks.note("`code_execution` is left out"),
        }
    }
    let effort = request.reasoning.map(|effort| json!(effort));
    let (reasoning, reasoning_effort) = match dialect {
        Chat::Openrouter => (effort.map(|effort| object! {"effort": effort}), None),
        _ => (None, effort),
    };
    // Several servers ignore the newer name in silence, whereas those that need it say so.
    let (max_tokens, max_completion_tokens) = match dialect {
        Chat::Openai => (None, request.max_tokens),
        _ => (request.max_tokens, None),
    };
    object! {
        "model": request.model,
        "stream": true,
        "stream_options": json!({"include_usage": true}),
        "temperature": request.temperature,
        "top_p": request.call.top_p,
        "seed": request.call.seed,
        "presence_penalty": request.call.presence_penalty,
        "frequency_penalty": request.call.frequency_penalty,
        "stop": request.call.stop.clone().map(|stop| stop.0),
        "max_tokens": max_tokens,
        "max_completion_tokens": max_completion_tokens,
        "reasoning": reasoning,
        "reasoning_effort": reasoning_effort,
        "response_format": request.response_schema.map(|schema| json!({
            "type": "json_schema",
            "json_schema": {"name": "response", "schema": schema, "strict": schema::is_strict(schema)},
        })),
        // Claude caches a prompt only when asked to.
        "cache_control": (dialect == Chat::Openrouter && request.model.contains("claude"))
            .then(|| json!({"type": "ephemeral"})),
        "plugins": plugins,
        "web_search_options": web_search_options,
        "tool_choice": request.call.tool_choice.clone().map(|choice| match choice {
            ToolChoice::Tool(name) => json!({"type": "function", "function": {"name": name}}),
            word => word.into(),
        }),
        "parallel_tool_calls": request.call.parallel_tool_calls,
        "tools": non_empty(tools),
        "messages": messages(Prompt::new(request), origin),
    }
}

fn function(tool: &ToolSpec) -> Value {
    let parameters = tool.parameters.clone();
    let function = object! {"name": &*tool.name, "description": &*tool.description, "parameters": parameters};
    object! {"type": "function", "function": function}
}

fn messages(prompt: Prompt<'_>, origin: &Origin) -> Vec<Value> {
    let mut messages = Vec::new();
    if let Some(text) = prompt.system {
        let content =
            openai::cached_instructions(&origin.model, "text", &text).unwrap_or_else(|| text.into());
        messages.push(object! {"role": "system", "content": content});
    }
    for entry in prompt.entries {
        match entry {
            PromptMessage::System(text) => messages.push(object! {"role": "system", "content": text}),
            PromptMessage::User(content) => messages.push(user(content)),
            PromptMessage::Assistant(message) => messages.extend(assistant(message, origin)),
            PromptMessage::Results(results) => {
                messages.extend(results.into_iter().map(|result| {
                    object! {"role": "tool", "tool_call_id": result.call_id, "content": result.text}
                }));
            }
        }
    }
    messages
}

fn user(content: Vec<Content<'_>>) -> Value {
    let texts = content.iter().map(|content| match content {
        Content::Text(text) => Some(&**text),
        Content::Media(_) => None,
    });
    let content: Value = match texts.collect::<Option<Vec<_>>>() {
        // A plain string is the one form that every server takes.
        Some(texts) => texts.join("\n\n").into(),
        None => content.into_iter().map(part).collect(),
    };
    object! {"role": "user", "content": content}
}

pub fn audio_format(media: Media<'_>) -> Option<&'static str> {
    match media.media_type() {
        "audio/wav" => Some("wav"),
        "audio/mpeg" | "audio/mp3" => Some("mp3"),
        _ => None,
    }
}

fn part(content: Content<'_>) -> Value {
    match content {
        Content::Text(text) => object! {"type": "text", "text": text},
        Content::Media(image) if image.is_image() => {
            object! {"type": "image_url", "image_url": object! {"url": image.url()}}
        }
        Content::Media(audio) if audio_format(audio).is_some() => object! {
            "type": "input_audio",
            "input_audio": object! {"data": audio.0.data.as_deref(), "format": audio_format(audio)},
        },
        Content::Media(file) => {
            object! {"type": "file", "file": object! {"filename": file.filename(), "file_data": file.url()}}
        }
    }
}

fn assistant(message: &MessageBody, origin: &Origin) -> Option<Value> {
    let mut calls = Vec::new();
    let mut reasoning = &Value::Null;
    for part in &message.parts {
        match (part, origin.state(part)) {
            (Part::ToolCall { call, .. }, state) => calls.push(object! {
                "id": &*call.id,
                "type": "function",
                "function": object! {"name": call_name(call), "arguments": json!(call.arguments).to_string()},
                "extra_content": state["extra_content"].clone(),
            }),
            (Part::Reasoning { .. }, state) if !state.is_null() => reasoning = state,
            _ => {}
        }
    }
    let text = Some(message.text()).filter(|text| !text.is_empty());
    (text.is_some() || !calls.is_empty()).then(|| {
        object! {
            "role": "assistant",
            "content": text,
            "reasoning_content": reasoning["reasoning_content"].clone(),
            "reasoning_details": reasoning["reasoning_details"].clone(),
            "tool_calls": non_empty(calls),
        }
    })
}
