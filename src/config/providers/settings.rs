//! Providers and models, as the rest of the server sees them.

use std::{collections::BTreeMap, time::Duration};

use crate::{
    config::Secret,
    domain::{Effort, Price},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    OpenaiChat,
    OpenaiResponses,
    Anthropic,
    Gemini,
}

#[derive(Clone, Debug)]
pub struct Provider {
    pub protocol: Protocol,
    /// Without a trailing slash. It may hold a secret in its query or user part.
    pub base_url: Secret,
    pub api_key: Option<Secret>,
    pub headers: BTreeMap<String, Secret>,
    pub max_retries: u32,
    pub max_concurrent: Option<usize>,
    pub idle_timeout: Duration,
    pub rate_limit_wait: Duration,
}

/// What is known of a model. `None` is a fact that is not.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub context_window: Option<u64>,
    pub max_output_tokens: Option<u32>,
    pub price: Option<Price>,
    /// What it takes beside text.
    pub input: Option<Vec<InputType>>,
    /// The levels that it has; none if it does not reason.
    pub reasoning: Option<Vec<Effort>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InputType {
    Image,
    Pdf,
    Audio,
    Video,
}
