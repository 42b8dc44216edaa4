//! `runs_per_minute`, per owner and node.

use std::{
    num::NonZeroU32,
    sync::atomic::{AtomicU32, Ordering},
};

use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};

use super::error::{ApiError, ApiResult, Code};
use crate::domain::Owner;

/// Owners who have been quiet are forgotten after this many checks, since a JWT issuer can mint any number.
const CHECKS_PER_SWEEP: u32 = 4096;

pub struct RunRate {
    limiter: DefaultKeyedRateLimiter<Owner>,
    limit: u32,
    checks: AtomicU32,
}

impl RunRate {
    pub fn new(limit: u32) -> Self {
        let quota = Quota::per_minute(NonZeroU32::new(limit).unwrap_or(NonZeroU32::MIN));
        Self { limiter: DefaultKeyedRateLimiter::keyed(quota), limit, checks: AtomicU32::new(0) }
    }

    pub fn admit(&self, owner: &Owner) -> ApiResult<()> {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(CHECKS_PER_SWEEP) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(owner).map_err(|refusal| {
            let seconds = refusal.wait_time_from(self.limiter.clock().now()).as_secs() + 1;
            let message = format!("runs_per_minute ({}) is reached; try again in {seconds} s", self.limit);
            ApiError::new(Code::RateLimited, message).retry_after(seconds)
        })
    }
}
