//! `active_runs`: how many runs this node works on at once.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

use tokio::sync::{Mutex, MutexGuard};

use crate::{
    config::Limits,
    domain::Owner,
    shares::{Share, Shares},
};

pub(super) struct Slots {
    limit: usize,
    pub shares: Shares,
    taken: Arc<AtomicUsize>,
    /// Locked while slots are set aside for a claim that may find nothing.
    queue: Mutex<QueuePosition>,
    /// The last claim or new run found the slots used up, so runs may be waiting. A new one must not pass them.
    has_backlog: AtomicBool,
}

/// The owner whose run took the latest slot. The next claim starts after it.
pub(super) type QueuePosition = Owner;

pub(super) struct Slot {
    taken: Arc<AtomicUsize>,
    share: Share,
}

impl Slots {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limit: limits.active_runs,
            shares: Shares::of(limits.active_runs, limits.active_runs_per_end_user),
            taken: Arc::default(),
            queue: Mutex::default(),
            has_backlog: AtomicBool::new(false),
        }
    }

    pub fn are_full_for(&self, owner: &Owner) -> bool {
        self.taken.load(SeqCst) >= self.limit || self.shares.is_used_up(owner)
    }

    /// For a new run.
    pub async fn take(&self, owner: &Owner) -> Option<Slot> {
        if self.has_backlog.load(SeqCst) {
            return None;
        }
        let share = self.shares.try_take(owner)?;
        let slot = match self.queue.try_lock() {
            Ok(mut position) => self.try_take().inspect(|_| position.clone_from(owner)),
            Err(_) => match self.try_take() {
                Some(slot) => Some(slot),
                None => {
                    let mut position = self.queue.lock().await;
                    self.try_take().inspect(|_| position.clone_from(owner))
                }
            },
        };
        if slot.is_none() {
            self.set_has_backlog(true);
        }
        slot.map(|slot| slot.with(share))
    }

    /// Sets aside up to `most` slots. Drop the unused ones before the guard.
    pub async fn reserve(&self, most: usize) -> (MutexGuard<'_, QueuePosition>, Vec<Slot>) {
        (self.queue.lock().await, std::iter::from_fn(|| self.try_take()).take(most).collect())
    }

    pub fn set_has_backlog(&self, has_backlog: bool) {
        self.has_backlog.store(has_backlog, SeqCst);
    }

    fn try_take(&self) -> Option<Slot> {
        self.taken.fetch_update(SeqCst, SeqCst, |taken| (taken < self.limit).then_some(taken + 1)).ok()?;
        Some(Slot { taken: self.taken.clone(), share: Share::default() })
    }
}

impl Slot {
    pub fn with(mut self, share: Share) -> Self {
        self.share = share;
        self
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.taken.fetch_sub(1, SeqCst);
    }
}
