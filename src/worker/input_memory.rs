//! Memory for large inputs. A run keeps its input, so `active_runs` alone would let large ones use it all up.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{config::Limits, cpu};

/// How many runs with an input of the greatest size are under way at a time.
const LARGEST_INPUTS_AT_ONCE: usize = 4;

pub(super) struct InputMemory {
    free_kib: Arc<Semaphore>,
    largest_kib: usize,
}

/// Empty for a small input.
pub(super) type Reserved = Option<OwnedSemaphorePermit>;

impl InputMemory {
    pub fn new(limits: &Limits) -> Self {
        let largest_kib = limits.largest_body_kib();
        Self { free_kib: Arc::new(Semaphore::new(largest_kib * LARGEST_INPUTS_AT_ONCE)), largest_kib }
    }

    pub fn try_reserve(&self, bytes: usize) -> Option<Reserved> {
        let Some(kib) = self.charge(bytes) else { return Some(None) };
        self.free_kib.clone().try_acquire_many_owned(kib).ok().map(Some)
    }

    pub async fn reserve(&self, bytes: usize) -> Reserved {
        self.free_kib.clone().acquire_many_owned(self.charge(bytes)?).await.ok()
    }

    fn charge(&self, bytes: usize) -> Option<u32> {
        (bytes >= cpu::LARGE_BYTES).then(|| (bytes / 1024).min(self.largest_kib) as u32)
    }
}
