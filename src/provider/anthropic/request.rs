//! The body of a Messages request.

use serde_json::{Value, json};

use super::{conversation::Conversation, output_format};
use crate::{
    config::BuiltinTool,
    domain::Effort,
    provider::{
        ModelRequest,
        wire::{Origin, Prompt, generation, non_empty, object, schema, string},
    },
};

type Generation = (u8, u8);

const FIRST_WITH_THINKING: Generation = (3, 7);
const FIRST_ADAPTIVE: Generation = (4, 6);
/// From here on there is no temperature, there is `xhigh`, and thinking is hidden unless asked for.
const FIRST_WITHOUT_TEMPERATURE: Generation = (4, 7);
const FIRST_WITH_BOUND_THINKING: Generation = (5, 1);

const SMALLEST_BUDGET: u32 = 1024;

/// Returns the body, and the digest of the prompt if the answer's thinking will be bound to it.
pub fn body(request: &ModelRequest<'_>, origin: &Origin) -> (Value, Option<String>) {
    let named = generation(request.model, "claude");
    let generation = named.unwrap_or((u8::MAX, 0));
    // The API demands a limit. These are the largest that every model of the generation allows.
    let usual = if generation < FIRST_WITH_THINKING { 4096 } else { 32_000 };
    let max_tokens = request.max_tokens.unwrap_or(usual.min(request.max_output_tokens.unwrap_or(usual)));
    let thinking = request.reasoning.and_then(|effort| thinking(effort, generation, max_tokens));
    let thinks = thinking.as_ref().is_some_and(|thinking| thinking["type"] != "disabled");
    let takes_temperature = !thinks && named.is_none_or(|named| named < FIRST_WITHOUT_TEMPERATURE);

    let effort = request.reasoning.and_then(|effort| self::effort(effort, generation));
    let format = request.response_schema.and_then(output_format::format);
    let in_words = request.response_schema.filter(|_| format.is_none()).map(schema::instruction);

    let prompt = Prompt::new(request);
    let mut system: Vec<Value> = prompt
        .system
        .into_iter()
        .chain(in_words)
        .map(|text| object! {"type": "text", "text": text})
        .collect();
    let tools = tools(request);
    let head = (generation >= FIRST_WITH_BOUND_THINKING).then(|| json!([system, tools]));
    let (messages, prefix) = Conversation::render(prompt.entries, origin, head);

    // The top-level marker follows the thread as it grows; this one lets all of an agent's threads share
    // its tools and instructions. The two must agree on `ttl`.
    let chosen = request.provider_options.and_then(|options| options.get("cache_control"));
    if let Some(block) = system.first_mut().filter(|_| chosen.is_none_or(Value::is_object)) {
        let ttl = chosen.and_then(|chosen| string(chosen, "ttl"));
        block["cache_control"] = object! {"type": "ephemeral", "ttl": ttl};
    }
    let body = object! {
        "model": request.model,
        "stream": true,
        "max_tokens": max_tokens,
        "cache_control": json!({"type": "ephemeral"}),
        "temperature": request.temperature.filter(|_| takes_temperature).map(|value| value.min(1.0)),
        "thinking": thinking,
        "output_config": (effort.is_some() || format.is_some()).then(|| object! {"effort": effort, "format": format}),
        "container": container(request, origin),
        "tools": non_empty(tools),
        "system": non_empty(system),
        "messages": messages,
    };
    (body, prefix)
}

/// The latest container that ran code for this thread, which holds its files.
fn container<'a>(request: &'a ModelRequest<'_>, origin: &Origin) -> Option<&'a str> {
    let mut parts = request.messages.iter().flat_map(|message| &message.parts).rev();
    let runs_code = request.builtin_tools.contains(&BuiltinTool::CodeExecution);
    runs_code.then(|| parts.find_map(|part| string(origin.state(part), "container")))?
}

fn tools(request: &ModelRequest<'_>) -> Vec<Value> {
    let functions = request.tools.iter().map(|tool| {
        let input_schema = tool.parameters.clone();
        object! {"name": &*tool.name, "description": &*tool.description, "input_schema": input_schema}
    });
    let builtins = request.builtin_tools.iter().map(|builtin| match builtin {
        BuiltinTool::WebSearch => json!({"type": "web_search_20250305", "name": "web_search"}),
        BuiltinTool::CodeExecution => json!({"type": "code_execution_20250825", "name": "code_execution"}),
    });
    functions.chain(builtins).collect()
}

fn thinking(effort: Effort, generation: Generation, max_tokens: u32) -> Option<Value> {
    let budget = match effort {
        _ if generation < FIRST_WITH_THINKING => return None,
        Effort::None => return Some(json!({"type": "disabled"})),
        _ if generation >= FIRST_ADAPTIVE => {
            return Some(json!({"type": "adaptive", "display": "summarized"}));
        }
        Effort::Minimal => SMALLEST_BUDGET,
        Effort::Low => 2048,
        Effort::Medium => 8192,
        Effort::High => 16_384,
        Effort::Xhigh | Effort::Max => 24_000,
    };
    // The budget counts toward `max_tokens`, and must leave room for the answer.
    let budget = budget.min(max_tokens / 4 * 3).max(SMALLEST_BUDGET);
    (budget < max_tokens).then(|| json!({"type": "enabled", "budget_tokens": budget}))
}

fn effort(effort: Effort, generation: Generation) -> Option<Value> {
    match effort {
        _ if generation < FIRST_ADAPTIVE => None,
        Effort::None => None,
        Effort::Minimal => Some(json!(Effort::Low)),
        Effort::Xhigh if generation < FIRST_WITHOUT_TEMPERATURE => Some(json!(Effort::High)),
        same => Some(json!(same)),
    }
}
