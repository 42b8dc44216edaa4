//! `active_runs`: how many runs this node works on at once.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use tokio::sync::{Mutex, MutexGuard};

pub(super) struct Seats {
    limit: usize,
    taken: Arc<AtomicUsize>,
    /// Held while seats are set aside for a claim that may find nothing.
    claiming: Mutex<()>,
}

pub(super) struct Seat(Arc<AtomicUsize>);

impl Seats {
    pub fn new(limit: usize) -> Self {
        Self { limit, taken: Arc::default(), claiming: Mutex::new(()) }
    }

    pub fn are_full(&self) -> bool {
        self.taken.load(SeqCst) >= self.limit
    }

    pub async fn take(&self) -> Option<Seat> {
        if let Some(seat) = self.try_take() {
            return Some(seat);
        }
        let _no_claim = self.claiming.lock().await;
        self.try_take()
    }

    /// Sets aside up to `most` seats. Drop the unused ones before the guard.
    pub async fn reserve(&self, most: usize) -> (MutexGuard<'_, ()>, Vec<Seat>) {
        (self.claiming.lock().await, std::iter::from_fn(|| self.try_take()).take(most).collect())
    }

    /// For a run that is already under way, and so cannot be refused.
    pub fn squeeze_in(&self) -> Seat {
        self.taken.fetch_add(1, SeqCst);
        Seat(self.taken.clone())
    }

    fn try_take(&self) -> Option<Seat> {
        self.taken.fetch_update(SeqCst, SeqCst, |taken| (taken < self.limit).then_some(taken + 1)).ok()?;
        Some(Seat(self.taken.clone()))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}
