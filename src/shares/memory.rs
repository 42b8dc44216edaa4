//! `memory_bytes`: one budget for the large things that a node holds. Whoever holds one counts it here.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use parking_lot::Mutex;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

use super::allocator;
use crate::cpu;

/// Work that needs no more than this is small. It has a reserve, and passes larger work that waits.
const SMALL_BYTES: usize = 1 << 20;
/// A request's connection takes about this much anyway, so no read is refused for it.
const TINY_BYTES: usize = 64 * 1024;
const WORTH_TRIMMING_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct MemoryBudget(Arc<Shared>);

struct Shared {
    limit: usize,
    usage: Mutex<Usage>,
    freed: Notify,
    overdraft: Arc<Semaphore>,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    small: usize,
    large: usize,
    /// Results and answers, during the step in which they arrive.
    arriving: usize,
    /// What the runs that wait on this node need.
    awaited: usize,
    /// The most that was held since the allocator was last trimmed.
    peak: usize,
}

/// What memory is asked for, which decides how full the budget may get.
#[derive(Clone, Copy)]
enum Purpose {
    Small,
    LargeRun,
    /// A large run whose turn it is.
    WaitingRun,
    /// A response, or a small step of a large run that is under way.
    Finishing,
    Arrival,
}

/// Why a request cannot have the memory that it needs.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Shortage {
    #[error("the node is short of memory just now")]
    Passing,
    #[error("it is too large for memory_bytes ({0})")]
    Lasting(usize),
}

/// A part of the budget, which is given back when this is dropped.
pub struct Held {
    budget: MemoryBudget,
    /// It changes only under the budget's lock.
    bytes: AtomicUsize,
    is_arrival: bool,
}

impl Purpose {
    /// For work that is under way, and is to hold `total`.
    fn of_going_on(total: usize) -> Self {
        if total <= SMALL_BYTES { Self::Small } else { Self::Finishing }
    }
}

impl Usage {
    fn total(self) -> usize {
        self.small + self.large + self.arriving
    }

    /// After `holder` has changed to this many bytes.
    fn with_change(mut self, holder: &Held, after: usize) -> Self {
        *self.sum_for(holder, holder.bytes()) -= holder.bytes();
        *self.sum_for(holder, after) += after;
        self.peak = self.peak.max(self.total());
        self
    }

    fn sum_for(&mut self, holder: &Held, bytes: usize) -> &mut usize {
        match bytes {
            _ if holder.is_arrival => &mut self.arriving,
            ..=SMALL_BYTES => &mut self.small,
            _ => &mut self.large,
        }
    }

    fn is_allowed_for(self, purpose: Purpose, limit: usize) -> bool {
        let Self { small, large, arriving, awaited, .. } = self;
        let eighth = limit / 8;
        let fits = self.total() <= limit;
        match purpose {
            // The reserve holds even while large work, which cannot always be refused, has overdrawn the rest.
            Purpose::Small => small <= eighth || fits && small + awaited <= limit,
            Purpose::LargeRun => fits && large + arriving <= 6 * eighth && awaited == 0,
            Purpose::WaitingRun => fits && large + arriving <= 6 * eighth,
            Purpose::Finishing => fits && large + arriving <= 7 * eighth,
            // These have a reserve too, so that the runs on a full node do not end one at a time.
            Purpose::Arrival => arriving <= eighth || self.total() + awaited <= 7 * eighth,
        }
    }
}

impl MemoryBudget {
    pub fn new(limit: usize) -> Self {
        let overdraft = Arc::new(Semaphore::new(1));
        Self(Arc::new(Shared { limit, usage: Mutex::default(), freed: Notify::new(), overdraft }))
    }

    pub fn limit(&self) -> usize {
        self.0.limit
    }

    pub fn held(&self) -> usize {
        self.0.usage.lock().total()
    }

    /// Trims the allocator once a load has ebbed. During one, the pages would only be taken again.
    pub fn return_freed(&self) {
        let mut usage = self.0.usage.lock();
        let held = usage.total();
        if usage.peak > 2 * held + WORTH_TRIMMING_BYTES {
            usage.peak = held;
            drop(usage);
            cpu::blocking(allocator::trim);
        }
    }

    /// The most that one run is given. It is less than all runs get, so that it need not wait for an idle node.
    pub fn largest_run(&self) -> usize {
        self.0.limit / 2
    }

    pub fn nothing(&self) -> Held {
        Held { budget: self.clone(), bytes: 0.into(), is_arrival: false }
    }

    pub(super) fn nothing_arrived(&self) -> Held {
        Held { budget: self.clone(), bytes: 0.into(), is_arrival: true }
    }

    /// A response that is larger than the whole budget can still be sent, while nothing else is large.
    pub fn try_hold_response(&self, bytes: usize) -> Option<Held> {
        let held = self.nothing();
        held.try_set(bytes.min(self.0.limit / 8 * 7), Purpose::of_going_on(bytes)).then_some(held)
    }

    /// The right to go on without room, which one run has at a time.
    pub(super) async fn overdraft(&self) -> OwnedSemaphorePermit {
        self.0.overdraft.clone().acquire_owned().await.expect("it is never closed")
    }
}

impl Held {
    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Holds at least `total`, if there is room. This is for work that has yet to start.
    pub fn try_reach(&self, total: usize) -> bool {
        let purpose = if total <= SMALL_BYTES { Purpose::Small } else { Purpose::LargeRun };
        total <= self.bytes() || self.try_set(total, purpose)
    }

    /// Holds `more`, if there is room. This is for a run that is under way.
    pub fn try_add(&self, more: usize) -> bool {
        let total = self.bytes() + more;
        if total > SMALL_BYTES && more <= SMALL_BYTES {
            self.try_set(total, Purpose::Finishing)
        } else {
            self.try_reach(total)
        }
    }

    /// Holds `more`, for a request that reads what is stored. It gets as much as a run would, but does not wait.
    pub fn add_for_reading(&self, more: usize) -> Result<(), Shortage> {
        let total = self.bytes() + more;
        if total > self.budget.largest_run() {
            return Err(Shortage::Lasting(self.budget.limit()));
        }
        if total <= TINY_BYTES {
            self.set(total);
            return Ok(());
        }
        if self.try_set(total, Purpose::of_going_on(total)) { Ok(()) } else { Err(Shortage::Passing) }
    }

    /// Holds exactly `total`, whether or not there is room.
    pub fn set(&self, total: usize) {
        let shared = &self.budget.0;
        let mut usage = shared.usage.lock();
        *usage = usage.with_change(self, total);
        let before = self.bytes.swap(total, Relaxed);
        if total < before {
            shared.freed.notify_waiters();
        }
    }

    /// Gives back what is held, and waits until `total` is free. The future is safe to cancel.
    pub async fn wait_for(&self, total: usize) {
        let _awaited = Awaited::begin(&self.budget.0, total);
        self.set(0);
        self.set_once_free(total, Purpose::WaitingRun).await;
    }

    /// Keeps what is held, and waits until there is room for `total`. The future is safe to cancel.
    pub(super) async fn wait_to_grow(&self, total: usize) {
        self.set_once_free(total, Purpose::Arrival).await;
    }

    async fn set_once_free(&self, total: usize, purpose: Purpose) {
        loop {
            let freed = self.budget.0.freed.notified();
            if self.try_set(total, purpose) {
                return;
            }
            freed.await;
        }
    }

    fn try_set(&self, total: usize, purpose: Purpose) -> bool {
        let shared = &self.budget.0;
        let mut usage = shared.usage.lock();
        let changed = usage.with_change(self, total);
        let is_allowed = changed.is_allowed_for(purpose, shared.limit);
        if is_allowed {
            *usage = changed;
            self.bytes.store(total, Relaxed);
        }
        is_allowed
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.set(0);
    }
}

struct Awaited<'a> {
    shared: &'a Shared,
    bytes: usize,
}

impl<'a> Awaited<'a> {
    fn begin(shared: &'a Shared, bytes: usize) -> Self {
        shared.usage.lock().awaited += bytes;
        Self { shared, bytes }
    }
}

impl Drop for Awaited<'_> {
    fn drop(&mut self) {
        self.shared.usage.lock().awaited -= self.bytes;
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const MIB: usize = 1 << 20;

    #[test]
    fn large_runs_leave_room_for_responses_and_both_for_small_work() {
        let budget = MemoryBudget::new(16 * MIB);
        let run = budget.nothing();
        assert!(!run.try_reach(13 * MIB));
        assert!(run.try_reach(12 * MIB));
        assert!(budget.try_hold_response(3 * MIB).is_none());
        let response = budget.try_hold_response(2 * MIB);
        let small = [budget.nothing(), budget.nothing(), budget.nothing()];
        assert_eq!(small.each_ref().map(|work| work.try_reach(MIB)), [true, true, false]);

        drop((run, response, small));
        assert_eq!(budget.held(), 0);
    }

    #[test]
    fn only_small_work_passes_a_run_that_waits() {
        let budget = MemoryBudget::new(16 * MIB);
        let [first, second, later] = [budget.nothing(), budget.nothing(), budget.nothing()];
        assert!(first.try_reach(8 * MIB));
        let mut waiting = Box::pin(second.wait_for(8 * MIB));
        assert!(waiting.as_mut().now_or_never().is_none());
        assert!(!later.try_reach(2 * MIB));
        assert!(later.try_reach(MIB));

        drop(first);
        assert!(waiting.now_or_never().is_some());
        assert!(later.try_reach(2 * MIB));
        assert_eq!(budget.held(), 10 * MIB);
    }

    #[test]
    fn a_read_learns_whether_trying_again_can_help() {
        let budget = MemoryBudget::new(16 * MIB);
        let [run, read] = [budget.nothing(), budget.nothing()];
        run.set(16 * MIB);
        assert_eq!(read.add_for_reading(2 * MIB), Err(Shortage::Passing));
        drop(run);
        assert_eq!(read.add_for_reading(8 * MIB), Ok(()));
        assert_eq!(read.add_for_reading(1), Err(Shortage::Lasting(16 * MIB)));
    }

    fn all_small_work(budget: &MemoryBudget) -> Vec<Held> {
        std::iter::repeat_with(|| budget.nothing()).take_while(|work| work.try_reach(MIB)).collect()
    }

    #[test]
    fn a_stream_of_small_work_does_not_starve_a_run_that_waits() {
        let budget = MemoryBudget::new(16 * MIB);
        let large = budget.nothing();
        let earlier = all_small_work(&budget);
        let mut waiting = Box::pin(large.wait_for(8 * MIB));
        assert!(waiting.as_mut().now_or_never().is_none());

        drop(earlier);
        let later = all_small_work(&budget);
        assert_eq!(later.len(), 8);
        assert!(waiting.now_or_never().is_some());
    }

    #[test]
    fn the_reserve_outlasts_an_overdraft_and_any_response_fits_an_idle_node() {
        let budget = MemoryBudget::new(16 * MIB);
        assert!(budget.try_hold_response(100 * MIB).is_some());
        let body = budget.nothing();
        body.set(100 * MIB);
        assert_eq!(all_small_work(&budget).len(), 2);
    }
}
