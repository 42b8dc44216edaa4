//! `runs_per_minute`, for each owner and node.

use std::{
    num::NonZeroU32,
    sync::atomic::{AtomicU32, Ordering},
};

use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};

use crate::{
    config::Config,
    domain::Owner,
    service::{Error, Result},
};

/// Owners who have been quiet are forgotten after this many checks, since a JWT issuer can mint any number.
const CHECKS_PER_SWEEP: u32 = 4096;

pub struct RunRate {
    rate: DefaultKeyedRateLimiter<Owner>,
    per_minute: u32,
    checks: AtomicU32,
}

impl RunRate {
    pub fn new(config: &Config) -> Self {
        let per_minute = config.limits.runs_per_minute;
        let quota = Quota::per_minute(NonZeroU32::new(per_minute).unwrap_or(NonZeroU32::MIN));
        Self { rate: DefaultKeyedRateLimiter::keyed(quota), per_minute, checks: AtomicU32::new(0) }
    }

    pub fn count_run(&self, owner: &Owner) -> Result<()> {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(CHECKS_PER_SWEEP) {
            self.rate.retain_recent();
        }
        self.rate.check_key(owner).map_err(|refusal| {
            let seconds = refusal.wait_time_from(self.rate.clock().now()).as_secs() + 1;
            Error::RateLimited { limit: self.per_minute, seconds }
        })
    }
}
