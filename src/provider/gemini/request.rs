//! The body of a `streamGenerateContent` request.

use serde_json::{Value, json};

use crate::{
    config::BuiltinTool,
    domain::{Effort, MessageBody, Part, ToolChoice, ToolSpec},
    provider::{
        ModelRequest,
        wire::{
            Content, Lacks, Media, Origin, Prompt, PromptMessage, ToolResult, call_name, elements,
            generation, non_empty, object, schema, string,
        },
    },
};

/// What Google prescribes in place of a signature, on a call that another model made.
const UNSIGNED: &str = "skip_thought_signature_validator";

pub fn body(request: &ModelRequest<'_>, origin: &Origin, lacks: &mut Lacks) -> Value {
    let major = generation(request.model, "gemini").map_or(u8::MAX, |(major, _)| major);
    let before_3 = major < 3;
    let call = &request.call;
    let seed = call.seed.and_then(|seed| i32::try_from(seed).ok());
    if call.seed.is_some() && seed.is_none() {
        lacks.note("a `seed` of more than 32 bits is left out");
    }
    lacks.leave_out("parallel_tool_calls", call.parallel_tool_calls);

    let functions = request.tools.iter().map(|tool| {
        object! {
            "name": wire_name(&tool.name),
            "description": &*tool.description,
            "parametersJsonSchema": tool.parameters.clone(),
        }
    });
    let functions =
        non_empty(functions.collect()).map(|functions| object! {"functionDeclarations": functions});
    let mixed = functions.is_some() && !request.builtin_tools.is_empty();
    let builtins = request.builtin_tools.iter().map(|builtin| match builtin {
        BuiltinTool::WebSearch => json!({"googleSearch": {}}),
        BuiltinTool::CodeExecution => json!({"codeExecution": {}}),
    });
    let tools = non_empty(functions.into_iter().chain(builtins).collect());

    // No model takes structured output beside a forced call, and older ones take it beside no tool at all.
    let is_forced = call.tool_choice.as_ref().is_some_and(ToolChoice::forces_a_call);
    let (enforced, in_words) = if is_forced || (before_3 && tools.is_some()) {
        (None, request.response_schema.map(schema::instruction))
    } else {
        (request.response_schema, None)
    };
    let tool_config = object! {
        "functionCallingConfig": call.tool_choice.as_ref().map(calling_config),
        "includeServerSideToolInvocations": (mixed && !before_3).then_some(true),
    };
    let prompt = Prompt::new(request);
    let system = prompt.system.into_iter().chain(in_words).map(|text| object! {"text": text});
    object! {
        "generationConfig": object! {
            "temperature": request.temperature,
            "topP": call.top_p,
            "seed": seed,
            "presencePenalty": call.presence_penalty,
            "frequencyPenalty": call.frequency_penalty,
            "stopSequences": call.stop.clone().map(|stop| stop.0),
            "maxOutputTokens": request.max_tokens,
            "thinkingConfig": request.reasoning.map(|effort| thinking(effort, major, lacks)),
            "responseMimeType": enforced.map(|_| "application/json"),
            "responseJsonSchema": enforced.map(response_schema),
        },
        "toolConfig": Some(tool_config).filter(|config| *config != json!({})),
        "tools": tools,
        "systemInstruction": non_empty(system.collect()).map(|parts| object! {"parts": parts}),
        "contents": contents(prompt.entries, origin, !before_3),
    }
}

/// A function's name cannot start with a digit or `-` here. The loop takes the prefix off again.
fn wire_name(name: &str) -> String {
    if ToolSpec::is_portable_name(name) { name.into() } else { format!("_{name}") }
}

fn calling_config(choice: &ToolChoice) -> Value {
    match choice {
        ToolChoice::Auto => json!({"mode": "AUTO"}),
        ToolChoice::None => json!({"mode": "NONE"}),
        ToolChoice::Required => json!({"mode": "ANY"}),
        ToolChoice::Tool(name) => json!({"mode": "ANY", "allowedFunctionNames": [wire_name(name)]}),
    }
}

fn thinking(effort: Effort, major: u8, lacks: &mut Lacks) -> Value {
    let by_budget = major < 3;
    let (level, budget) = match effort {
        Effort::None => ("minimal", 0),
        Effort::Minimal => ("minimal", 512),
        Effort::Low => ("low", 2048),
        Effort::Medium => ("medium", 8192),
        Effort::Xhigh | Effort::Max if major >= 4 => ("xhigh", 24_576),
        Effort::High | Effort::Xhigh | Effort::Max => ("high", 24_576),
    };
    if !by_budget && level != effort.to_string() {
        lacks.note(format!("`reasoning` is sent as {level}, and not as {effort}"));
    }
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

/// From Gemini 3 on, calls have ids and signatures. Older models refuse the ids.
fn contents(entries: Vec<PromptMessage<'_>>, origin: &Origin, from_3: bool) -> Vec<Value> {
    let mut contents: Vec<(&str, Vec<Value>)> = Vec::new();
    for entry in entries {
        let (role, parts) = match entry {
            PromptMessage::System(text) => ("user", vec![part(PromptMessage::quote_system(&text))]),
            PromptMessage::User(content) => ("user", content.into_iter().map(part).collect()),
            PromptMessage::Assistant(message) => ("model", model_parts(message, origin, from_3)),
            PromptMessage::Results(results) => {
                ("user", results.into_iter().map(|result| response(result, from_3)).collect())
            }
        };
        match contents.last_mut() {
            _ if parts.is_empty() => {}
            // The responses to a message's calls stand by themselves.
            Some((last, before)) if *last == role && before[0].get("functionResponse").is_none() => {
                before.extend(parts);
            }
            _ => contents.push((role, parts)),
        }
    }
    contents.into_iter().map(|(role, parts)| object! {"role": role, "parts": parts}).collect()
}

fn part(content: Content<'_>) -> Value {
    match content {
        Content::Text(text) => object! {"text": text},
        Content::Media(media) => match &media.0.data {
            Some(data) => object! {"inlineData": object! {"mimeType": media.media_type(), "data": &**data}},
            None => object! {"fileData": object! {"mimeType": media.media_type(), "fileUri": media.url()}},
        },
    }
}

fn response(result: ToolResult<'_>, with_id: bool) -> Value {
    let response = if result.is_error {
        object! {"error": result.text}
    } else {
        object! {"output": result.text}
    };
    let id = with_id.then_some(result.call_id);
    object! {"functionResponse": object! {"id": id, "name": wire_name(&result.name), "response": response}}
}

fn model_parts(message: &MessageBody, origin: &Origin, from_3: bool) -> Vec<Value> {
    let mut parts = Vec::<Value>::new();
    let mut needs_signature = from_3;
    for part in &message.parts {
        let state = origin.state(part);
        let signature = string(state, "thoughtSignature");
        let unsigned_media = parts
            .last_mut()
            .filter(|last| last.get("inlineData").is_some() && last.get("thoughtSignature").is_none());
        match part {
            Part::Image(media) | Part::File(media) => parts.push(self::part(Content::Media(Media(media)))),
            // A stored attachment has no state, so its signature is on an empty text after it.
            Part::Text { text, .. } if text.is_empty() && unsigned_media.is_some() => {
                if let Some((media, signature)) = unsigned_media.zip(signature) {
                    media["thoughtSignature"] = signature.into();
                }
            }
            Part::Text { text, .. } if !text.is_empty() || signature.is_some() => {
                parts.push(object! {"text": &**text, "thoughtSignature": signature});
            }
            Part::Reasoning { text, .. } if signature.is_some() => {
                parts.push(object! {"text": &**text, "thought": true, "thoughtSignature": signature});
            }
            Part::ToolCall { call, .. } => parts.push(object! {
                "functionCall": object! {
                    "id": from_3.then_some(&*call.id),
                    "name": wire_name(&call_name(call)),
                    "args": call.arguments.clone(),
                },
                // Of parallel calls, only the first is signed.
                "thoughtSignature": signature.or(std::mem::take(&mut needs_signature).then_some(UNSIGNED)),
            }),
            Part::BuiltinTool { .. } => parts.extend_from_slice(elements(&state["parts"])),
            _ => {}
        }
    }
    parts
}
