//! The body of a `streamGenerateContent` request.

use serde_json::{Value, json};

use crate::{
    config::BuiltinTool,
    domain::{Effort, MessageBody, Part},
    provider::{
        ModelRequest,
        wire::{
            Content, Origin, Prompt, PromptMessage, ToolResult, call_name, elements, generation, non_empty,
            object, schema, string,
        },
    },
};

/// What Google prescribes in place of a signature, on a call that another model made.
const UNSIGNED: &str = "skip_thought_signature_validator";

pub fn body(request: &ModelRequest<'_>, origin: &Origin) -> Value {
    let before_3 = generation(request.model, "gemini").is_some_and(|(major, _)| major < 3);
    let functions = request.tools.iter().map(|tool| {
        let parameters = schema::parameters(&tool.parameters);
        object! {"name": &*tool.name, "description": &*tool.description, "parametersJsonSchema": parameters}
    });
    let functions =
        non_empty(functions.collect()).map(|functions| object! {"functionDeclarations": functions});
    let mixed = functions.is_some() && !request.builtin_tools.is_empty();
    let builtins = request.builtin_tools.iter().map(|builtin| match builtin {
        BuiltinTool::WebSearch => json!({"googleSearch": {}}),
        BuiltinTool::CodeExecution => json!({"codeExecution": {}}),
    });
    let tools = non_empty(functions.into_iter().chain(builtins).collect());

    // Older models refuse structured output together with tools.
    let enforced = request.response_schema.filter(|_| !before_3 || tools.is_none());
    let in_words = request.response_schema.filter(|_| enforced.is_none()).map(schema::instruction);
    let prompt = Prompt::new(request);
    let system = prompt.system.into_iter().chain(in_words).map(|text| object! {"text": text});
    object! {
        "generationConfig": object! {
            "temperature": request.temperature,
            "maxOutputTokens": request.max_tokens,
            "thinkingConfig": request.reasoning.map(|effort| thinking(effort, before_3)),
            "responseMimeType": enforced.map(|_| "application/json"),
            "responseJsonSchema": enforced.map(response_schema),
        },
        "toolConfig": (mixed && !before_3).then(|| json!({"includeServerSideToolInvocations": true})),
        "tools": tools,
        "systemInstruction": non_empty(system.collect()).map(|parts| object! {"parts": parts}),
        "contents": contents(prompt.entries, origin, !before_3),
    }
}

fn thinking(effort: Effort, by_budget: bool) -> Value {
    let (level, budget) = match effort {
        Effort::None => ("minimal", 0),
        Effort::Minimal => ("minimal", 512),
        Effort::Low => ("low", 2048),
        Effort::Medium => ("medium", 8192),
        Effort::High | Effort::Xhigh | Effort::Max => ("high", 24_576),
    };
    object! {
        "includeThoughts": effort != Effort::None,
        "thinkingLevel": (!by_budget).then_some(level),
        "thinkingBudget": by_budget.then_some(budget),
    }
}

fn response_schema(original: &Value) -> Value {
    let mut fitted = original.clone();
    schema::walk(&mut fitted, &mut |schema| {
        for unsupported in ["$schema", "pattern"] {
            schema.shift_remove(unsupported);
        }
        if let Some(only) = schema.shift_remove("const") {
            schema.insert("enum".into(), json!([only]));
        }
    });
    fitted
}

fn contents(entries: Vec<PromptMessage<'_>>, origin: &Origin, signs_calls: bool) -> Vec<Value> {
    let mut contents: Vec<(&str, Vec<Value>)> = Vec::new();
    let mut add = |role, parts: Vec<Value>| match contents.last_mut() {
        _ if parts.is_empty() => {}
        // Calls must follow the user's turn directly, so two model turns become one.
        Some(("model", before)) if role == "model" => before.extend(parts),
        None if role == "model" => contents.extend([("user", vec![nudge()]), (role, parts)]),
        _ => contents.push((role, parts)),
    };
    for turn in entries {
        match turn {
            PromptMessage::System(text) => add("user", vec![part(PromptMessage::quote_system(&text))]),
            PromptMessage::User(content) => add("user", content.into_iter().map(part).collect()),
            PromptMessage::Assistant(message) => add("model", model_parts(message, origin, signs_calls)),
            PromptMessage::Results(results) => {
                let attachments = PromptMessage::attachments(&results);
                add("user", results.into_iter().map(response).collect());
                add("user", attachments.into_iter().map(part).collect());
            }
        }
    }
    if contents.last().is_none_or(|(role, _)| *role == "model") {
        contents.push(("user", vec![nudge()]));
    }
    contents.into_iter().map(|(role, parts)| object! {"role": role, "parts": parts}).collect()
}

fn nudge() -> Value {
    object! {"text": Prompt::CONTINUE}
}

fn part(content: Content<'_>) -> Value {
    match content {
        Content::Text(text) => object! {"text": text},
        Content::Media(media) => match &media.attachment.data {
            Some(data) => object! {"inlineData": object! {"mimeType": media.media_type(), "data": &**data}},
            None => object! {"fileData": object! {"mimeType": media.media_type(), "fileUri": media.url()}},
        },
    }
}

fn response(result: ToolResult<'_>) -> Value {
    let response = if result.is_error {
        object! {"error": result.text}
    } else {
        object! {"output": result.text}
    };
    object! {"functionResponse": object! {"id": result.call_id, "name": result.name, "response": response}}
}

fn model_parts(message: &MessageBody, origin: &Origin, mut needs_signature: bool) -> Vec<Value> {
    let mut parts = Vec::new();
    for part in &message.parts {
        let state = origin.state(part);
        let signature = string(state, "thoughtSignature");
        match part {
            Part::Text { text, .. } if !text.is_empty() || signature.is_some() => {
                parts.push(object! {"text": &**text, "thoughtSignature": signature});
            }
            Part::Reasoning { text, .. } if signature.is_some() => {
                parts.push(object! {"text": &**text, "thought": true, "thoughtSignature": signature});
            }
            Part::ToolCall { call, .. } => parts.push(object! {
                "functionCall": object! {"id": &*call.id, "name": call_name(call), "args": call.arguments.clone()},
                // Of parallel calls, only the first is signed.
                "thoughtSignature": signature.or(std::mem::take(&mut needs_signature).then_some(UNSIGNED)),
            }),
            Part::BuiltinTool { .. } => parts.extend_from_slice(elements(&state["parts"])),
            _ => {}
        }
    }
    parts
}
