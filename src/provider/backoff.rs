//! How long to wait before trying a model again.

use std::time::Duration;

use super::ModelError;

const FIRST_DELAY: Duration = Duration::from_millis(500);
const LONGEST_DELAY: Duration = Duration::from_secs(8);

/// The wait after a model's `failures`th failure in a row: what the provider asked for, else a doubling
/// delay, jittered so that runs that failed together do not return together.
pub fn backoff(error: &ModelError, failures: u32) -> Duration {
    error.retry_after.unwrap_or_else(|| usual_delay(failures).mul_f64(1.0 - 0.25 * fastrand::f64()))
}

/// About how long `retries` retries wait in all.
pub fn total_backoff(retries: u32) -> Duration {
    (1..=retries).map(usual_delay).sum()
}

fn usual_delay(failures: u32) -> Duration {
    FIRST_DELAY.saturating_mul(2u32.saturating_pow(failures.saturating_sub(1))).min(LONGEST_DELAY)
}
