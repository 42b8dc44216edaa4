//! A chunk as it is on the wire. What comes with every token is typed; what is rare stays a `Value`.

use serde::Deserialize;
use serde_json::Value;

use crate::domain::{Json, Usage};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Chunk {
    pub candidates: Option<Vec<Candidate>>,
    pub usage_metadata: Option<Counts>,
    pub prompt_feedback: Option<Value>,
    pub error: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    pub index: Option<u64>,
    pub content: Option<Content>,
    pub finish_reason: Option<String>,
    pub continuation_token: Option<String>,
    pub grounding_metadata: Option<Json>,
    pub url_context_metadata: Option<Json>,
    pub citation_metadata: Option<Value>,
}

#[derive(Deserialize)]
pub struct Content {
    pub parts: Option<Vec<WirePart>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WirePart {
    pub text: Option<String>,
    pub thought: Option<bool>,
    pub thought_signature: Option<String>,
    pub function_call: Option<Box<Value>>,
    pub inline_data: Option<Box<Value>>,
    pub executable_code: Option<Box<Value>>,
    pub code_execution_result: Option<Box<Value>>,
    pub tool_call: Option<Box<Value>>,
    pub tool_response: Option<Box<Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    prompt_token_count: Option<u64>,
    tool_use_prompt_token_count: Option<u64>,
    cached_content_token_count: Option<u64>,
    candidates_token_count: Option<u64>,
    thoughts_token_count: Option<u64>,
}

impl From<Counts> for Usage {
    fn from(counts: Counts) -> Self {
        let sum = |figures: [Option<u64>; 2]| figures.into_iter().flatten().reduce(u64::saturating_add);
        let prompt_tokens = sum([counts.prompt_token_count, counts.tool_use_prompt_token_count]);
        Self {
            prompt_tokens,
            // This API leaves out a count that is zero.
            completion_tokens: sum([counts.candidates_token_count, counts.thoughts_token_count])
                .or(prompt_tokens.map(|_| 0)),
            reasoning_tokens: counts.thoughts_token_count,
            cache_read_tokens: counts.cached_content_token_count,
            ..Self::default()
        }
    }
}
