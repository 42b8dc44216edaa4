//! When this node may call a provider: within `max_concurrent`, and at the rate that its 429s ask for.

mod rate_limiter;

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until, timeout_at};

use self::rate_limiter::RateLimiter;
use super::ModelError;
use crate::{
    domain::Owner,
    shares::{FairSemaphore, Permit, Share, Shares},
};

pub struct Gate {
    /// Enforces `max_concurrent`, of which an end user gets at most half.
    concurrency: Option<(FairSemaphore, Shares)>,
    /// The longest that a call waits for the provider's rate limit.
    pub longest_wait: Duration,
    /// The throttle of each model and key that has answered with a 429 lately.
    throttles: Mutex<HashMap<String, Arc<Throttle>>>,
}

struct Throttle {
    limiter: Mutex<RateLimiter>,
    /// The call that goes next holds this.
    next: FairSemaphore,
}

/// The right to make one call. Keep it until the call has ended.
pub struct CallPermit {
    began: Instant,
    limited: String,
    _concurrency: Option<(Share, Permit)>,
}

impl Gate {
    pub fn new(max_concurrent: Option<usize>, longest_wait: Duration) -> Self {
        let concurrency =
            max_concurrent.map(|most| (FairSemaphore::new(most), Shares::new((most / 2).max(1))));
        Self { concurrency, longest_wait, throttles: Mutex::default() }
    }

    /// A gate for a model that has no provider behind it.
    pub fn without_limits() -> Arc<Self> {
        Arc::new(Self::new(None, Duration::ZERO))
    }

    /// Waits for the call's turn. Time spent on the rate limit comes out of `allowance`, and the call fails
    /// once that cannot cover it. `limited` names what the provider's rate limit holds for.
    pub async fn acquire(
        &self,
        owner: &Owner,
        limited: String,
        allowance: &mut Duration,
    ) -> Result<CallPermit, ModelError> {
        loop {
            if let Some(throttle) = self.throttle(&limited) {
                let began = Instant::now();
                let waited = throttle.wait(owner, began + *allowance).await;
                *allowance = allowance.saturating_sub(began.elapsed());
                waited?;
            }
            let concurrency = match &self.concurrency {
                Some((all, shares)) => Some((shares.take(owner).await, all.acquire(owner).await)),
                None => None,
            };
            // A 429 may have come while this call waited for others to end.
            let began = Instant::now();
            if self.throttle(&limited).is_none_or(|throttle| throttle.limiter.lock().paused_until <= began) {
                return Ok(CallPermit { began, limited, _concurrency: concurrency });
            }
        }
    }

    /// Tells the gate how a call ended. After a 429, `retry_after` becomes the pause that all calls now keep.
    pub fn report(&self, permit: CallPermit, error: Option<&mut ModelError>) {
        let Some(error) = error.filter(|error| error.rate_limited) else {
            if let Some(throttle) = self.throttle(&permit.limited) {
                throttle.limiter.lock().note_accepted();
            }
            return;
        };
        let now = Instant::now();
        let mut throttles = self.throttles.lock();
        throttles.retain(|_, throttle| !throttle.limiter.lock().is_stale(now));
        let throttle = throttles.entry(permit.limited).or_insert_with(|| {
            Arc::new(Throttle { limiter: Mutex::new(RateLimiter::new(now)), next: FairSemaphore::new(1) })
        });
        let pause = throttle.limiter.lock().note_refused(permit.began, error, self.longest_wait);
        error.retry_after = Some(pause);
    }

    fn throttle(&self, limited: &str) -> Option<Arc<Throttle>> {
        let throttle = self.throttles.lock().get(limited).cloned();
        throttle.filter(|throttle| !throttle.limiter.lock().is_stale(Instant::now()))
    }
}

impl Throttle {
    /// Fails as soon as it is known that the call cannot go by `deadline`.
    async fn wait(&self, owner: &Owner, deadline: Instant) -> Result<(), ModelError> {
        // A call that need not wait is always in time.
        let is_late = || self.limiter.lock().next_call > deadline.max(Instant::now());
        let too_late = || ModelError::waited_too_long(&self.limiter.lock().reason);
        if is_late() {
            return Err(too_late());
        }
        let _next = timeout_at(deadline, self.next.acquire(owner)).await.map_err(|_| too_late())?;
        while !is_late() {
            let now = Instant::now();
            let next_call = self.limiter.lock().next_call;
            if next_call <= now {
                self.limiter.lock().note_call(now);
                return Ok(());
            }
            sleep_until(next_call).await;
        }
        Err(too_late())
    }
}
