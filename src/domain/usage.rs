//! Token counts and what they cost. A figure that is not known is `None`, never 0.

use std::ops::{Add, AddAssign};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Owner;

/// The tokens of one model call, or of a whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Usage {
    /// Includes cached tokens.
    pub prompt_tokens: Option<u64>,
    /// Includes reasoning.
    pub completion_tokens: Option<u64>,
    pub total_tokens: Option<u64>,
    pub reasoning_tokens: Option<u64>,
    pub cache_read_tokens: Option<u64>,
    pub cache_write_tokens: Option<u64>,
    /// The provider's own figure, else computed from the model's `price`.
    pub cost_usd: Option<f64>,
    /// Some of the figures are Runwire's estimate, because the provider gave none or the call was cut off. Left out
    /// unless it is true.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub estimated: bool,
}

fn sum<T>(a: Option<T>, b: Option<T>, add: fn(T, T) -> T) -> Option<T> {
    match (a, b) {
        (Some(a), Some(b)) => Some(add(a, b)),
        (a, b) => a.or(b),
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        let tokens = |a, b| sum(a, b, u64::saturating_add);
        *self = Self {
            prompt_tokens: tokens(self.prompt_tokens, other.prompt_tokens),
            completion_tokens: tokens(self.completion_tokens, other.completion_tokens),
            total_tokens: tokens(self.total_tokens, other.total_tokens),
            reasoning_tokens: tokens(self.reasoning_tokens, other.reasoning_tokens),
            cache_read_tokens: tokens(self.cache_read_tokens, other.cache_read_tokens),
            cache_write_tokens: tokens(self.cache_write_tokens, other.cache_write_tokens),
            cost_usd: sum(self.cost_usd, other.cost_usd, f64::add),
            estimated: self.estimated || other.estimated,
        };
    }
}

/// The short form of a call's usage.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Tokens {
    pub prompt_tokens: Option<u64>,
    pub completion_tokens: Option<u64>,
    pub total_tokens: Option<u64>,
}

impl From<Usage> for Tokens {
    fn from(Usage { prompt_tokens, completion_tokens, total_tokens, .. }: Usage) -> Self {
        Self { prompt_tokens, completion_tokens, total_tokens }
    }
}

/// A sum of `usage` events. It has only those of `tenant`, `owner`, `agent`, `model` and `day` that it is grouped by.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct UsageRow {
    /// Also in a row of an owner. Left out for those who have no tenant.
    #[serde(skip_serializing_if = "Option::is_none")]
    tenant: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<Owner>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    day: Option<NaiveDate>,
    /// Model calls.
    calls: i64,
    /// Those of them whose figures are estimated.
    estimated_calls: i64,
    prompt_tokens: i64,
    completion_tokens: i64,
    total_tokens: i64,
    reasoning_tokens: i64,
    cache_read_tokens: i64,
    cache_write_tokens: i64,
    /// Of the calls whose cost is known; null if there are none.
    cost_usd: Option<f64>,
}

/// USD per million tokens. Cached tokens cost as much as `input` unless they have a price of their own.
/// The catalogue's rows have the fields in this order.
#[derive(Clone, Debug, Deserialize)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    pub cache_read: Option<f64>,
    pub cache_write: Option<f64>,
    /// Rising thresholds. A call whose prompt has more tokens than one pays its price for all of them.
    pub tiers: Vec<(u64, Price)>,
}

impl Price {
    pub fn of(&self, usage: &Usage) -> Option<f64> {
        let prompt = usage.prompt_tokens?;
        if let Some((_, dearer)) = self.tiers.iter().rfind(|(threshold, _)| prompt > *threshold) {
            return dearer.of(usage);
        }
        let read = usage.cache_read_tokens.unwrap_or(0);
        let written = usage.cache_write_tokens.unwrap_or(0);
        let fresh = prompt.saturating_sub(read).saturating_sub(written);
        let micros = fresh as f64 * self.input
            + read as f64 * self.cache_read.unwrap_or(self.input)
            + written as f64 * self.cache_write.unwrap_or(self.input)
            + usage.completion_tokens? as f64 * self.output;
        Some(micros / 1e6)
    }
}
