//! `active_runs`: how many runs this node works on at once.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use tokio::sync::{Mutex, MutexGuard};

pub(super) struct Slots {
    limit: usize,
    taken: Arc<AtomicUsize>,
    /// Held while slots are set aside for a claim that may find nothing.
    claiming: Mutex<()>,
}

pub(super) struct Slot(Arc<AtomicUsize>);

impl Slots {
    pub fn new(limit: usize) -> Self {
        Self { limit, taken: Arc::default(), claiming: Mutex::new(()) }
    }

    pub fn are_full(&self) -> bool {
        self.taken.load(SeqCst) >= self.limit
    }

    pub async fn take(&self) -> Option<Slot> {
        if let Some(slot) = self.try_take() {
            return Some(slot);
        }
        let _no_claim = self.claiming.lock().await;
        self.try_take()
    }

    /// Sets aside up to `most` slots. Drop the unused ones before the guard.
    pub async fn reserve(&self, most: usize) -> (MutexGuard<'_, ()>, Vec<Slot>) {
        (self.claiming.lock().await, std::iter::from_fn(|| self.try_take()).take(most).collect())
    }

    /// For a run that is already under way, and so cannot be refused.
    pub fn acquire_over_limit(&self) -> Slot {
        self.taken.fetch_add(1, SeqCst);
        Slot(self.taken.clone())
    }

    fn try_take(&self) -> Option<Slot> {
        self.taken.fetch_update(SeqCst, SeqCst, |taken| (taken < self.limit).then_some(taken + 1)).ok()?;
        Some(Slot(self.taken.clone()))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}
