//! What OpenAI's two protocols, and their imitators, report alike.

use serde_json::Value;

use super::{Answer, string};
use crate::domain::Usage;

/// xAI counts cost in these.
const TICKS_PER_USD: f64 = 1e10;

/// Reads a `usage` object, whose two sides each protocol names in its own way.
pub fn usage(usage: &Value, [input, output]: [&str; 2]) -> Usage {
    let details = |side: &str, key: &str| usage[format!("{side}_details")][key].as_u64();
    let (prompt, mut completion) = (usage[input].as_u64(), usage[output].as_u64());
    let (reasoning, total) = (details(output, "reasoning_tokens"), usage["total_tokens"].as_u64());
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
pub fn cite(annotation: &Value, answer: &mut Answer) {
    let source = annotation.get("url_citation").unwrap_or(annotation);
    let title = string(source, "title").or(string(source, "filename"));
    answer.cite(string(source, "url"), title, string(source, "content"));
}
