//! What particular servers demand of a Chat Completions request.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::provider::wire::{Loss, Workaround, elements_mut, openai, remove, without};

pub const ALL: &[Workaround] = &[
    // OpenAI's reasoning models take only the newer name.
    Workaround::lossless(&["max_tokens", "max_completion_tokens"], |body| {
        rename(body, "max_tokens", "max_completion_tokens")
    }),
    Workaround::NO_TEMPERATURE,
    Workaround {
        signs: &["stream_options"],
        apply: |body| remove(body, "stream_options").is_some(),
        loss: Loss::Setting("usage is not asked for, and is estimated unless it comes anyway"),
    },
    Workaround::lossless(&["reasoning_content", "passed back"], fill_reasoning),
    Workaround::lossless(&["missing", "reasoning_content"], fill_reasoning),
    Workaround::lossless(&["tool call id", "length of 9"], shorten_call_ids),
    Workaround {
        signs: &["reasoning_effort", "function tools", "/v1/responses"],
        apply: stop_reasoning,
        loss: Loss::Setting(
            "`reasoning` is turned off, since only the protocol `openai-responses` has it beside tools",
        ),
    },
    // Mistral has a name of its own for the seed.
    Workaround::lossless(&["seed", "extra inputs"], |body| rename(body, "seed", "random_seed")),
    openai::NO_BREAKPOINT,
    openai::NO_TOOL_CHOICE,
    without!("parallel_tool_calls"),
    without!("stop"),
    without!("top_p"),
    without!("seed"),
    without!("presence_penalty"),
    without!("frequency_penalty"),
];

fn messages(body: &mut Value) -> impl Iterator<Item = &mut Value> {
    elements_mut(body.get_mut("messages")).filter(|message| message.is_object())
}

fn rename(body: &mut Value, from: &str, to: &str) -> bool {
    let Some(value) = remove(body, from) else { return false };
    body[to] = value;
    true
}

/// From GPT-5.6 a model reasons unless it is told not to, and this protocol then takes no tools.
fn stop_reasoning(body: &mut Value) -> bool {
    let reasons =
        body.get("tools").is_some() && body.get("reasoning_effort").is_none_or(|effort| effort != "none");
    if reasons {
        body["reasoning_effort"] = "none".into();
    }
    reasons
}

/// DeepSeek wants the field even on messages that had no reasoning, or that another model wrote.
fn fill_reasoning(body: &mut Value) -> bool {
    let lacking = messages(body).filter(|m| m["role"] == "assistant" && m.get("reasoning_content").is_none());
    lacking.map(|message| message["reasoning_content"] = "".into()).count() > 0
}

/// Mistral takes only nine letters and digits. A hash keeps calls paired, and the same in every request.
fn shorten_call_ids(body: &mut Value) -> bool {
    let mut changed = false;
    let mut shorten = |id: Option<&mut Value>| {
        if let Some(Value::String(id)) = id
            && (id.len() != 9 || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        {
            *id = Sha256::digest(&*id).iter().take(9).map(|byte| char::from(b'a' + byte % 26)).collect();
            changed = true;
        }
    };
    for message in messages(body) {
        shorten(message.get_mut("tool_call_id"));
        for call in elements_mut(message.get_mut("tool_calls")) {
            shorten(call.get_mut("id"));
        }
    }
    changed
}
