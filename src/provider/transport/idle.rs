//! Gives up on a provider that has gone silent, or sends only signs of life.

use std::{pin::Pin, time::Duration};

use tokio::time::{Instant, Sleep};

use crate::provider::ModelError;

/// A model that thinks in silence may send nothing but signs of life for this many times the limit.
const THINKING_ALLOWANCE: u32 = 6;

/// One timer for a whole call. It is moved only when it fires, since doing so on every read would take
/// the timer wheel's lock for every token.
pub struct IdleTimer {
    limit: Duration,
    sleep: Pin<Box<Sleep>>,
    answer_bytes: usize,
    last_grown: Instant,
}

impl IdleTimer {
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            sleep: Box::pin(tokio::time::sleep(limit)),
            answer_bytes: 0,
            last_grown: Instant::now(),
        }
    }

    /// Call it after each read. Comments and empty deltas keep a connection open, but are no answer.
    pub fn ensure_progress(&mut self, answer_bytes: usize, may_be_thinking: bool) -> Result<(), ModelError> {
        if answer_bytes > self.answer_bytes {
            self.answer_bytes = answer_bytes;
            self.last_grown = Instant::now();
            return Ok(());
        }
        let limit = if may_be_thinking { self.limit * THINKING_ALLOWANCE } else { self.limit };
        if self.last_grown.elapsed() <= limit {
            return Ok(());
        }
        let seconds = limit.as_secs_f64();
        Err(ModelError::transient(format!(
            "the provider sent no content for {seconds} s (`idle_timeout_secs`)"
        )))
    }

    /// For a time in which we did not read.
    pub fn excuse(&mut self, time: Duration) {
        self.last_grown += time;
    }

    pub async fn wait<T>(&mut self, io: impl Future<Output = reqwest::Result<T>>) -> Result<T, ModelError> {
        let since = Instant::now();
        tokio::pin!(io);
        loop {
            tokio::select! {
                biased;
                result = &mut io => return result.map_err(broken),
                () = &mut self.sleep => match self.limit.checked_sub(since.elapsed()) {
                    Some(left) => self.sleep.set(tokio::time::sleep(left)),
                    None => break,
                },
            }
        }
        let seconds = self.limit.as_secs_f64();
        Err(ModelError::transient(format!("the provider sent nothing for {seconds} s (`idle_timeout_secs`)")))
    }
}

fn broken(error: reqwest::Error) -> ModelError {
    let is_free = error.is_connect();
    let what = if is_free { "cannot connect to the provider" } else { "the provider's connection broke" };
    let error = anyhow::Error::new(error.without_url());
    let message = format!("{what}: {}", error.root_cause());
    ModelError { causes: Some(format!("{error:#}")), is_free, ..ModelError::transient(message) }
}
