//! What one node admits: `runs_per_minute` for each owner, and the memory of large inputs.

use std::{
    num::NonZeroU32,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Duration,
};

use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use crate::{
    config::Config,
    domain::{Input, InputPart, Owner, RunSpec},
    service::{Error, Result},
};

/// Owners who have been quiet are forgotten after this many checks, since a JWT issuer can mint any number.
const CHECKS_PER_SWEEP: u32 = 4096;
const SMALL_INPUT_BYTES: usize = 1 << 20;
/// How many runs with an input of the greatest size are under way at a time.
const LARGEST_INPUTS_AT_ONCE: usize = 4;

pub struct RunLimits {
    rate: DefaultKeyedRateLimiter<Owner>,
    per_minute: u32,
    checks: AtomicU32,
    input_kib: Arc<Semaphore>,
    input_timeout: Duration,
}

impl RunLimits {
    pub fn new(config: &Config) -> Self {
        let per_minute = config.limits.runs_per_minute;
        let quota = Quota::per_minute(NonZeroU32::new(per_minute).unwrap_or(NonZeroU32::MIN));
        Self {
            rate: DefaultKeyedRateLimiter::keyed(quota),
            per_minute,
            checks: AtomicU32::new(0),
            input_kib: Arc::new(Semaphore::new(config.limits.largest_body_kib() * LARGEST_INPUTS_AT_ONCE)),
            input_timeout: config.server.request_timeout,
        }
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

    /// Waits for memory for a large input. A run keeps its input, so `active_runs` alone would let large
    /// ones use it all up.
    pub async fn reserve_input(&self, spec: &RunSpec) -> Result<Option<OwnedSemaphorePermit>> {
        let bytes = input_bytes(spec);
        if bytes <= SMALL_INPUT_BYTES {
            return Ok(None);
        }
        let memory = self.input_kib.clone().acquire_many_owned((bytes / 1024) as u32);
        Ok(timeout(self.input_timeout, memory).await.map_err(|_| Error::NoMemory)?.ok())
    }
}

fn input_bytes(spec: &RunSpec) -> usize {
    let of_part = |part: &InputPart| match part {
        InputPart::Text { text } => text.len(),
        InputPart::Image(file) | InputPart::File(file) => {
            file.data.iter().chain(&file.url).map(String::len).sum()
        }
    };
    let input = match &spec.input {
        Some(Input::Text(text)) => text.len(),
        Some(Input::Parts(parts)) => parts.iter().map(of_part).sum(),
        None => 0,
    };
    input + spec.instructions.as_ref().map_or(0, String::len)
}
