//! What particular servers demand of a Chat Completions request.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::provider::wire::{Workaround, remove};

pub const ALL: &[Workaround] = &[
    Workaround { signs: &["max_tokens", "max_completion_tokens"], apply: rename_max_tokens },
    Workaround::NO_TEMPERATURE,
    Workaround { signs: &["stream_options"], apply: |body| remove(body, "stream_options").is_some() },
    Workaround { signs: &["reasoning_content", "passed back"], apply: fill_reasoning },
    Workaround { signs: &["missing", "reasoning_content"], apply: fill_reasoning },
    Workaround { signs: &["tool call id", "length of 9"], apply: shorten_call_ids },
    Workaround { signs: &["role 'user' after role 'tool'"], apply: separate_user_from_tool },
];

fn messages(body: &mut Value) -> impl Iterator<Item = &mut Value> {
    body["messages"].as_array_mut().into_iter().flatten().filter(|message| message.is_object())
}

/// OpenAI's reasoning models.
fn rename_max_tokens(body: &mut Value) -> bool {
    remove(body, "max_tokens").map(|limit| body["max_completion_tokens"] = limit).is_some()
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
        for call in message.get_mut("tool_calls").and_then(Value::as_array_mut).into_iter().flatten() {
            shorten(call.get_mut("id"));
        }
    }
    changed
}

/// Mistral wants the model to speak between a result and the user, which after a cancel it has not.
fn separate_user_from_tool(body: &mut Value) -> bool {
    let Some(messages) = body["messages"].as_array_mut() else { return false };
    let before = messages.len();
    for message in std::mem::take(messages) {
        if message["role"] == "user" && messages.last().is_some_and(|last| last["role"] == "tool") {
            messages.push(json!({"role": "assistant", "content": "Noted."}));
        }
        messages.push(message);
    }
    messages.len() > before
}
