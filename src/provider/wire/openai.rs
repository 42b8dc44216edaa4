//! What OpenAI's two protocols, and their imitators, have alike.

use serde_json::{Value, json};

use super::{Loss, NO_SUCH_SETTING, ReplyBuilder, Workaround, remove, string};
use crate::domain::Usage;

/// xAI counts cost in ticks.
const TICKS_PER_USD: f64 = 1e10;

/// Reads a `usage` object, whose two sides each protocol names in its own way.
pub fn usage(usage: &Value, [input, output]: [&str; 2]) -> Usage {
    let details = |side: &str, key: &str| usage[format!("{side}_details")][key].as_u64();
    let prompt = usage[input].as_u64();
    let mut completion = usage[output].as_u64();
    let reasoning = details(output, "reasoning_tokens");
    let total = usage["total_tokens"].as_u64();
    // Some servers leave reasoning out of the completion, which only the total gives away.
    let with_reasoning = completion.zip(reasoning).and_then(|(a, b)| a.checked_add(b));
    if with_reasoning.is_some() && with_reasoning == total.zip(prompt).and_then(|(a, b)| a.checked_sub(b)) {
        completion = with_reasoning;
    }
    Usage {
        prompt_tokens: prompt,
        completion_tokens: completion,
        total_tokens: total,
        reasoning_tokens: reasoning,
        cache_read_tokens: details(input, "cached_tokens").or(usage["prompt_cache_hit_tokens"].as_u64()),
        cache_write_tokens: details(input, "cache_write_tokens"),
        cost_usd: (usage["cost"].as_f64())
            .or_else(|| Some(usage["cost_in_usd_ticks"].as_f64()? / TICKS_PER_USD)),
        estimated: false,
    }
}

/// Chat nests an annotation's fields under its type, and Responses does not.
pub fn cite(annotation: &Value, reply: &mut ReplyBuilder) {
    let source = annotation.get("url_citation").unwrap_or(annotation);
    let title = string(source, "title").or(string(source, "filename"));
    reply.cite(string(source, "url"), title, string(source, "content"));
}

/// From GPT-5.6, a thread reuses another's cached instructions only up to an explicit breakpoint.
pub fn cached_instructions(model: &str, text_type: &str, instructions: &str) -> Option<Value> {
    let version = model.split_once("gpt-")?.1.split('-').next()?;
    let (major, minor) = version.split_once('.').unwrap_or((version, "0"));
    let generation: (u8, u8) = (major.parse().ok()?, minor.parse().ok()?);
    // Azure writes GPT-3.5 as `gpt-35`.
    ((5, 6)..(35, 0)).contains(&generation).then(|| {
        json!([{"type": text_type, "text": instructions, "prompt_cache_breakpoint": {"mode": "explicit"}}])
    })
}

/// Not every gateway to those models passes a breakpoint on.
pub const NO_BREAKPOINT: Workaround = Workaround::lossless(&["prompt_cache_breakpoint"], |body| {
    let mut parts = ["/input/0/content/0", "/messages/0/content/0"].into_iter();
    parts
        .any(|part| body.pointer_mut(part).and_then(|part| remove(part, "prompt_cache_breakpoint")).is_some())
});

/// Some models take no forced call while they think.
pub const NO_TOOL_CHOICE: Workaround = Workaround {
    signs: &["tool_choice|tool choice", NO_SUCH_SETTING],
    apply: |body| remove(body, "tool_choice").is_some(),
    loss: Loss::Setting("`tool_choice` is left out"),
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_current_models_get_a_breakpoint() {
        for model in ["gpt-5.6", "gpt-6-luna", "openai/gpt-6.3-astra", "gpt-5.6-sol-2026-07-01"] {
            assert!(cached_instructions(model, "text", "Hi").is_some(), "{model}");
        }
        for model in ["gpt-5.5", "gpt-4o-2024-08-06", "gpt-35-turbo", "gpt-oss-120b", "o3", "gpt-5-mini"] {
            assert!(cached_instructions(model, "text", "Hi").is_none(), "{model}");
        }
    }
}
