//! Counting tokens without a tokenizer: a guess from bytes, corrected by the provider's last report.

use serde_json::json;

use crate::{
    agent::history::History,
    domain::{Attachment, Draft, Gauge, Part},
    provider::ModelRequest,
};

const BYTES_PER_TOKEN: usize = 4;
const TOKENS_PER_MESSAGE: u64 = 4;
const TOKENS_PER_IMAGE: u64 = 1000;
/// Base64 of a PDF, at some 1,500 tokens for a page of 50 kB.
const FILE_BYTES_PER_TOKEN: usize = 40;
pub(super) const TOKENS_PER_STUB: u64 = 16;

fn tokens(bytes: usize) -> u64 {
    bytes.div_ceil(BYTES_PER_TOKEN) as u64
}

pub fn weigh(message: &Draft) -> u64 {
    let weight = |part: &Part| match part {
        Part::Text { text, .. } | Part::Reasoning { text, state: Some(_) } => tokens(text.len()),
        Part::Reasoning { state: None, .. } => 0,
        Part::File(Attachment { data: Some(data), .. }) => (data.len() / FILE_BYTES_PER_TOKEN) as u64,
        Part::Image(_) | Part::File(_) => TOKENS_PER_IMAGE,
        Part::ToolCall { call, .. } => tokens(call.name.len() + json!(call.arguments).to_string().len()),
        Part::BuiltinTool { result, .. } => tokens(result.to_string().len()),
    };
    TOKENS_PER_MESSAGE + message.parts.iter().map(weight).sum::<u64>()
}

/// The size of a prompt made of `request`'s instructions and tools, and the history.
pub fn guess_tokens(request: &ModelRequest<'_>, history: &History) -> u64 {
    let tools = request
        .tools
        .iter()
        .map(|tool| tool.name.len() + tool.description.len() + tool.parameters.to_string().len());
    tokens(request.instructions.map_or(0, str::len) + tools.sum::<usize>())
        + history.blocks().iter().map(|block| block.weight).sum::<u64>()
        + history.stubs() as u64 * TOKENS_PER_STUB
}

/// Converts between guesses and tokens. Up to the size that was last reported they are proportional;
/// what has been added since counts as guessed.
pub(super) struct Scale(pub Option<Gauge>);

impl Scale {
    pub fn tokens(&self, guess: u64) -> u64 {
        self.0.map_or(guess, |gauge| convert(guess, gauge.guessed, gauge.reported))
    }

    pub fn guess(&self, tokens: u64) -> u64 {
        self.0.map_or(tokens, |gauge| convert(tokens, gauge.reported, gauge.guessed))
    }
}

fn convert(value: u64, from: u64, to: u64) -> u64 {
    // No real prompt comes near this, and it keeps the arithmetic safe from a provider's wild figure.
    let [value, from, to] = [value, from, to].map(|figure| figure.min(u32::MAX.into()));
    if value >= from { to + (value - from) } else { value * to / from }
}
