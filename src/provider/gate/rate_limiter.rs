//! Spaces one model's calls after a 429. Like TCP, it starts slowly, speeds up until it is refused, and
//! then stays a little below that rate.

use std::time::Duration;

use tokio::time::Instant;

use crate::provider::{ModelError, backoff::backoff};

/// Rates are in calls a second.
const FIRST_RATE: f64 = 5.0;
const LOWEST_RATE: f64 = 0.5;
/// What each call adds to the rate: before the limit has been found, and after.
const FAST_GROWTH: f64 = 1.0;
const SLOW_GROWTH: f64 = 0.06;
/// A refusal multiplies the rate by this.
const CUT: f64 = 0.75;
/// Keeps a provider that always says `Retry-After: 0` from being called in a tight loop.
const PAUSE_PER_REFUSAL: Duration = Duration::from_millis(25);
/// This long after the last pause, calls are no longer spaced.
const FORGET_AFTER: Duration = Duration::from_secs(30);

pub struct RateLimiter {
    rate: f64,
    growth: f64,
    pub next_call: Instant,
    pub paused_until: Instant,
    /// Calls that began before this were sent at a rate that has already been corrected.
    cut_at: Instant,
    /// How often the rate has been cut since the last call that was not refused.
    refusals: u32,
    /// The latest refusal, in the provider's own words.
    pub reason: String,
}

impl RateLimiter {
    pub fn new(now: Instant) -> Self {
        Self {
            rate: FIRST_RATE,
            growth: FAST_GROWTH,
            next_call: now,
            paused_until: now,
            cut_at: now,
            refusals: 1,
            reason: String::new(),
        }
    }

    pub fn is_stale(&self, now: Instant) -> bool {
        now > self.paused_until + FORGET_AFTER
    }

    pub fn note_call(&mut self, now: Instant) {
        // The gap counts from the planned time, since timers fire late. But time spent idle earns no burst.
        let gap = Duration::from_secs_f64(1.0 / self.rate);
        self.next_call = now.max(self.next_call + gap).max(now + gap / 2);
        self.rate += self.growth;
    }

    pub fn note_accepted(&mut self) {
        self.refusals = 0;
    }

    /// Returns how long the refused call should wait.
    pub fn note_refused(&mut self, began: Instant, error: &ModelError, longest: Duration) -> Duration {
        let now = Instant::now();
        if began > self.cut_at {
            // The first call after a pause says nothing of the rate: the provider has just not recovered.
            if self.rate > FIRST_RATE + FAST_GROWTH || self.growth == SLOW_GROWTH {
                self.rate = (self.rate * CUT).max(LOWEST_RATE);
                self.growth = SLOW_GROWTH;
            } else {
                self.rate = FIRST_RATE;
            }
            self.cut_at = now;
            self.refusals += 1;
        }
        let least = PAUSE_PER_REFUSAL * self.refusals.saturating_sub(1).min(200);
        let pause = backoff(error, self.refusals).max(least);
        self.paused_until = self.paused_until.max(now + pause.min(longest));
        self.next_call = self.paused_until;
        self.reason.clone_from(&error.message);
        pause
    }
}
