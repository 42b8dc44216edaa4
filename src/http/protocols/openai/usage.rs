//! Token counts, under each protocol's names. A figure that is not known is sent as 0.

use serde::Serialize;

use crate::domain::Usage;

#[derive(Serialize)]
pub struct ChatUsage {
    prompt_tokens: u64,
    completion_tokens: u64,
    total_tokens: u64,
    prompt_tokens_details: Details,
    completion_tokens_details: Details,
}

#[derive(Serialize)]
pub struct ResponseUsage {
    input_tokens: u64,
    input_tokens_details: Details,
    output_tokens: u64,
    output_tokens_details: Details,
    total_tokens: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Prompt { cached_tokens: u64 },
    Input { cached_tokens: u64, cache_write_tokens: u64 },
    Output { reasoning_tokens: u64 },
}

impl From<Usage> for ChatUsage {
    fn from(usage: Usage) -> Self {
        Self {
            prompt_tokens: usage.prompt_tokens.unwrap_or(0),
            completion_tokens: usage.completion_tokens.unwrap_or(0),
            total_tokens: usage.total_tokens.unwrap_or(0),
            prompt_tokens_details: Details::Prompt { cached_tokens: usage.cache_read_tokens.unwrap_or(0) },
            completion_tokens_details: Details::Output {
                reasoning_tokens: usage.reasoning_tokens.unwrap_or(0),
            },
        }
    }
}

impl From<Usage> for ResponseUsage {
    fn from(usage: Usage) -> Self {
        let cached_tokens = usage.cache_read_tokens.unwrap_or(0);
        let cache_write_tokens = usage.cache_write_tokens.unwrap_or(0);
        Self {
            input_tokens: usage.prompt_tokens.unwrap_or(0),
            input_tokens_details: Details::Input { cached_tokens, cache_write_tokens },
            output_tokens: usage.completion_tokens.unwrap_or(0),
            output_tokens_details: Details::Output { reasoning_tokens: usage.reasoning_tokens.unwrap_or(0) },
            total_tokens: usage.total_tokens.unwrap_or(0),
        }
    }
}
