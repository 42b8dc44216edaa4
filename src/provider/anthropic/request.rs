//! The body of a Messages request.

use serde_json::{Value, json};

use super::{conversation::Conversation, output_format};
use crate::{
    config::BuiltinTool,
    domain::{CallSettings, Effort, ToolChoice},
    provider::{
        ModelRequest,
        wire::{Lacks, Origin, Prompt, generation, non_empty, object, schema, string},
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
pub fn body(request: &ModelRequest<'_>, origin: &Origin, lacks: &mut Lacks) -> (Value, Option<String>) {
    let named = generation(request.model, "claude");
    let generation = named.unwrap_or((u8::MAX, 0));
    // The API demands a limit. These are the largest that every model of the generation allows.
    let usual = if generation < FIRST_WITH_THINKING { 4096 } else { 32_000 };
    let max_tokens = request.max_tokens.unwrap_or(usual.min(request.max_output_tokens.unwrap_or(usual)));
    let mut thinking = request.reasoning.and_then(|effort| thinking(effort, generation, max_tokens));
    if thinking.is_none() {
        lacks.leave_out("reasoning", request.reasoning.filter(|effort| *effort != Effort::None));
    }
    let is_forced = request.call.tool_choice.as_ref().is_some_and(ToolChoice::forces_a_call);
    if thinking.take_if(|thinking| is_forced && thinking["type"] == "enabled").is_some() {
        lacks.note("`reasoning` is left out of a forced call");
    }
    let thinks = thinking.as_ref().is_some_and(|thinking| thinking["type"] != "disabled");
    let samples = !thinks && named.is_none_or(|named| named < FIRST_WITHOUT_TEMPERATURE);
    let (temperature, top_p) = sampling(request, samples, lacks);
    if request.reasoning == Some(Effort::Xhigh)
        && (FIRST_ADAPTIVE..FIRST_WITHOUT_TEMPERATURE).contains(&generation)
    {
        lacks.note("`reasoning` is sent as high, and not as xhigh");
    }

    let effort = request.reasoning.and_then(|effort| self::effort(effort, generation));
    let format = request.response_schema.and_then(output_format::format);
    let in_words = if format.is_none() { request.response_schema.map(schema::instruction) } else { None };
    let output_config = object! {"effort": effort, "format": format};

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
    if let Some(block) = system.first_mut()
        && chosen.is_none_or(Value::is_object)
    {
        let ttl = chosen.and_then(|chosen| string(chosen, "ttl"));
        block["cache_control"] = object! {"type": "ephemeral", "ttl": ttl};
    }
    let body = object! {
        "model": request.model,
        "stream": true,
        "max_tokens": max_tokens,
        "cache_control": json!({"type": "ephemeral"}),
        "temperature": temperature,
        "top_p": top_p,
        "stop_sequences": stop_sequences(&request.call, lacks),
        "tool_choice": tool_choice(&request.call),
        "thinking": thinking,
        "output_config": (output_config != json!({})).then_some(output_config),
        "container": container(request, origin),
        "tools": non_empty(tools),
        "system": non_empty(system),
        "messages": messages,
    };
    (body, prefix)
}

/// Returns the temperature and `top_p`. The API takes at most one, and neither unless the model `samples`.
fn sampling(request: &ModelRequest<'_>, samples: bool, lacks: &mut Lacks) -> (Option<f64>, Option<f64>) {
    let mut temperature = request.temperature;
    let mut top_p = request.call.top_p;
    lacks.leave_out("temperature", temperature.take_if(|value| !samples && *value != 1.0));
    if !samples || temperature.is_some() {
        lacks.leave_out("top_p", top_p.take());
    }
    lacks.leave_out("seed", request.call.seed);
    lacks.leave_out("presence_penalty", request.call.presence_penalty);
    lacks.leave_out("frequency_penalty", request.call.frequency_penalty);
    if temperature > Some(1.0) {
        lacks.note("`temperature` is lowered to 1");
    }
    if samples { (temperature.map(|value| value.min(1.0)), top_p) } else { (None, None) }
}

fn stop_sequences(call: &CallSettings, lacks: &mut Lacks) -> Option<Vec<Value>> {
    let (blank, others): (Vec<_>, Vec<_>) =
        call.stop.as_ref()?.0.iter().partition(|text| text.trim().is_empty());
    if !blank.is_empty() {
        lacks.note("a `stop` that is only white space is left out");
    }
    non_empty(others.into_iter().map(|text| json!(text)).collect())
}

fn tool_choice(call: &CallSettings) -> Option<Value> {
    let one_at_a_time = call.parallel_tool_calls.map(|is_allowed| !is_allowed);
    let (kind, name) = match &call.tool_choice {
        Some(ToolChoice::None) => return Some(json!({"type": "none"})),
        Some(ToolChoice::Required) => ("any", None),
        Some(ToolChoice::Tool(name)) => ("tool", Some(name.as_str())),
        Some(ToolChoice::Auto) | None if one_at_a_time.is_some() => ("auto", None),
        Some(ToolChoice::Auto) | None => return None,
    };
    Some(object! {"type": kind, "name": name, "disable_parallel_tool_use": one_at_a_time})
}

/// The latest container that ran code for this thread, which holds its files.
fn container<'a>(request: &'a ModelRequest<'_>, origin: &Origin) -> Option<&'a str> {
    if !request.builtin_tools.contains(&BuiltinTool::CodeExecution) {
        return None;
    }
    let parts = request.messages.iter().flat_map(|message| &message.parts);
    parts.rev().find_map(|part| string(origin.state(part), "container"))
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
