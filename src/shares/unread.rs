//! Memory for what clients have yet to read. An owner whose clients stop reading holds only a part of the budget.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{sync::Notify, time::sleep};

use super::{Held, MemoryBudget};
use crate::domain::Owner;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Default)]
struct ByOwner {
    bytes: Mutex<HashMap<Owner, usize>>,
    freed: Notify,
}

#[derive(Clone)]
pub struct UnreadMemory {
    budget: MemoryBudget,
    most_per_owner: usize,
    by_owner: Arc<ByOwner>,
}

/// It is given back when this is dropped.
pub struct Unread {
    bytes: usize,
    owner: Owner,
    by_owner: Arc<ByOwner>,
    _held: Held,
}

impl UnreadMemory {
    /// Less than this goes straight into a socket's buffer, and is not counted.
    pub const LEAST_BYTES: usize = 64 * 1024;

    /// An owner may hold one of this many `parts` of the budget, or else one item of any size.
    pub fn new(budget: MemoryBudget, parts: usize) -> Self {
        Self { most_per_owner: budget.limit() / parts, budget, by_owner: Arc::default() }
    }

    pub fn try_hold(&self, owner: &Owner, bytes: usize) -> Option<Unread> {
        let mut by_owner = self.by_owner.bytes.lock();
        if by_owner.get(owner).is_some_and(|held| held + bytes > self.most_per_owner) {
            return None;
        }
        let held = self.budget.try_hold_response(bytes)?;
        Some(self.count(&mut by_owner, owner, bytes, held))
    }

    /// The future is safe to cancel. It polls, since waking all who wait whenever anything is freed would cost more.
    pub async fn hold(&self, owner: &Owner, bytes: usize) -> Unread {
        loop {
            if let Some(unread) = self.try_hold(owner, bytes) {
                return unread;
            }
            sleep(POLL_INTERVAL).await;
        }
    }

    /// Holds it without room, unless all owners together have half of the budget unread already.
    pub fn try_overdraw(&self, owner: &Owner, bytes: usize) -> Option<Unread> {
        let mut by_owner = self.by_owner.bytes.lock();
        if by_owner.values().sum::<usize>() > self.budget.limit() / 2 {
            return None;
        }
        let held = self.budget.nothing();
        held.set(bytes);
        Some(self.count(&mut by_owner, owner, bytes, held))
    }

    /// For what is kept until a run has ended. All owners together stop at a quarter of the budget, or their runs
    /// could never start.
    pub fn try_keep(&self, owner: &Owner, bytes: usize) -> Option<Unread> {
        let total: usize = self.by_owner.bytes.lock().values().sum();
        let fits = total == 0 || total + bytes <= self.budget.limit() / 4;
        fits.then(|| self.try_hold(owner, bytes)).flatten()
    }

    /// Waits until the owner holds no more than its part.
    pub async fn room_for(&self, owner: &Owner) {
        loop {
            let freed = self.by_owner.freed.notified();
            if self.by_owner.bytes.lock().get(owner).is_none_or(|held| *held <= self.most_per_owner) {
                return;
            }
            freed.await;
        }
    }

    fn count(&self, by_owner: &mut HashMap<Owner, usize>, owner: &Owner, bytes: usize, held: Held) -> Unread {
        *by_owner.entry(owner.clone()).or_default() += bytes;
        Unread { bytes, owner: owner.clone(), by_owner: self.by_owner.clone(), _held: held }
    }
}

impl Unread {
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Unread {
    fn drop(&mut self) {
        let mut by_owner = self.by_owner.bytes.lock();
        if let Some(held) = by_owner.get_mut(&self.owner) {
            *held -= self.bytes;
            if *held == 0 {
                by_owner.remove(&self.owner);
            }
        }
        self.by_owner.freed.notify_waiters();
    }
}
