//! Which model to try next after a failure, and when.

use std::time::Duration;

use super::{
    ModelError, Target,
    backoff::{backoff, total_backoff},
    gate::CallPermit,
};
use crate::domain::Owner;

/// Follows one question to the model through its retries and fallbacks.
pub struct Retries<'a> {
    /// The current model, then its fallbacks.
    targets: &'a [Target],
    failures: u32,
    /// How much longer the current model's rate limit may be waited for.
    allowance: Duration,
}

impl<'a> Retries<'a> {
    pub fn new(targets: &'a [Target]) -> Self {
        let Target { gate, max_retries, .. } = &targets[0];
        // With a model to fall back on, a rate limit gets no more time than any other failure.
        let allowance = if targets.len() > 1 { total_backoff(*max_retries) } else { gate.longest_wait };
        Self { targets, failures: 0, allowance: allowance.min(gate.longest_wait) }
    }

    pub fn target(&self) -> &'a Target {
        &self.targets[0]
    }

    /// Whether the current model has had all its retries.
    pub fn are_spent(&self) -> bool {
        self.failures >= self.target().max_retries
    }

    /// Waits until the current model may be called.
    pub async fn acquire(&mut self, owner: &Owner) -> Result<CallPermit, ModelError> {
        self.target().acquire(owner, &mut self.allowance).await
    }

    /// Returns the delay before the next attempt, which may go to a fallback, or `None` to give up.
    pub fn after(&mut self, error: &ModelError) -> Option<Duration> {
        let fallbacks = &self.targets[1..];
        let uses_a_retry = !error.rate_limited || !fallbacks.is_empty();
        if error.retryable && !(uses_a_retry && self.are_spent()) {
            self.failures += u32::from(uses_a_retry);
            let delay = backoff(error, self.failures);
            if !error.rate_limited {
                return Some(delay);
            }
            if let Some(left) = self.allowance.checked_sub(delay) {
                self.allowance = left;
                return Some(delay);
            }
        }
        if fallbacks.is_empty() || !(error.retryable || error.rate_limited) {
            return None;
        }
        *self = Self::new(fallbacks);
        Some(Duration::ZERO)
    }
}
