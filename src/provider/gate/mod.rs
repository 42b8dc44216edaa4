//! When this node may call a provider: within `max_concurrent`, and at the pace that its 429s ask for.

mod fair;
mod pace;

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until, timeout_at};

use self::{
    fair::{FairSemaphore, Permit},
    pace::Pace,
};
use super::ModelError;
use crate::{
    domain::Owner,
    shares::{Share, Shares},
};

pub struct Gate {
    slots: Option<(FairSemaphore, Shares)>,
    /// The longest that a call waits for the provider's rate limit.
    pub longest_wait: Duration,
    /// By model, for those that have been refused lately.
    throttles: Mutex<HashMap<String, Arc<Throttle>>>,
}

struct Throttle {
    pace: Mutex<Pace>,
    /// Held by the call that goes next.
    next: FairSemaphore,
}

/// The right to make one call. Keep it until the call has ended.
pub struct Admission {
    began: Instant,
    _slot: Option<(Share, Permit)>,
}

impl Gate {
    pub fn new(max_concurrent: Option<usize>, longest_wait: Duration) -> Self {
        let slots = max_concurrent.map(|most| (FairSemaphore::new(most), Shares::new((most / 2).max(1))));
        Self { slots, longest_wait, throttles: Mutex::default() }
    }

    /// Waits for the call's turn. Time spent on the rate limit comes out of `allowance`, and the call fails
    /// once that cannot cover it.
    pub async fn admit(
        &self,
        owner: &Owner,
        model: &str,
        allowance: &mut Duration,
    ) -> Result<Admission, ModelError> {
        loop {
            if let Some(throttle) = self.throttle(model) {
                let began = Instant::now();
                let in_time = throttle.wait(owner, began + *allowance).await;
                *allowance = allowance.saturating_sub(began.elapsed());
                if !in_time {
                    let reason = &throttle.pace.lock().reason;
                    return Err(ModelError::waited_too_long(reason));
                }
            }
            let slot = match &self.slots {
                Some((slots, shares)) => Some((shares.take(owner).await, slots.acquire(owner).await)),
                None => None,
            };
            // A 429 may have come while this call waited for its slot.
            let began = Instant::now();
            if self.throttle(model).is_none_or(|throttle| throttle.pace.lock().paused_until <= began) {
                return Ok(Admission { began, _slot: slot });
            }
        }
    }

    /// Tells the gate how a call ended. After a 429, `retry_after` becomes the pause that all calls now keep.
    pub fn report(&self, model: &str, admission: Admission, error: Option<&mut ModelError>) {
        let Some(error) = error.filter(|error| error.rate_limited) else {
            self.throttle(model).inspect(|throttle| throttle.pace.lock().note_accepted());
            return;
        };
        let (now, mut throttles) = (Instant::now(), self.throttles.lock());
        throttles.retain(|_, throttle| !throttle.pace.lock().is_stale(now));
        let throttle = throttles.entry(model.into()).or_insert_with(|| {
            Arc::new(Throttle { pace: Mutex::new(Pace::new(now)), next: FairSemaphore::new(1) })
        });
        error.retry_after =
            Some(throttle.pace.lock().note_refused(admission.began, error, self.longest_wait));
    }

    fn throttle(&self, model: &str) -> Option<Arc<Throttle>> {
        self.throttles
            .lock()
            .get(model)
            .filter(|throttle| !throttle.pace.lock().is_stale(Instant::now()))
            .cloned()
    }
}

impl Throttle {
    /// Returns `false`, as soon as that is known, if the call cannot go by `deadline`.
    async fn wait(&self, owner: &Owner, deadline: Instant) -> bool {
        // A call that need not wait is always in time.
        let is_late = || self.pace.lock().next_call > deadline.max(Instant::now());
        if is_late() {
            return false;
        }
        let Ok(_next) = timeout_at(deadline, self.next.acquire(owner)).await else { return false };
        while !is_late() {
            let (now, next_call) = (Instant::now(), self.pace.lock().next_call);
            if next_call <= now {
                self.pace.lock().note_call(now);
                return true;
            }
            sleep_until(next_call).await;
        }
        false
    }
}
