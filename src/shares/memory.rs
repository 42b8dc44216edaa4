//! `memory_bytes`: one budget for the large things that a node holds. Whoever holds one counts it here.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use parking_lot::Mutex;
use tokio::sync::Notify;

/// Work that needs no more than this is small. It has a reserve, and passes larger work that waits.
const SMALL_BYTES: usize = 1 << 20;
/// A request's connection takes about this much anyway, so no read is refused for it.
const TINY_BYTES: usize = 64 * 1024;

#[derive(Clone)]
pub struct MemoryBudget(Arc<Shared>);

struct Shared {
    limit: usize,
    usage: Mutex<Usage>,
    freed: Notify,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    small: usize,
    large: usize,
    /// What the runs that wait on this node need.
    awaited: usize,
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
}

impl Usage {
    /// After one holder has gone from `before` to `after`.
    fn with_change(mut self, before: usize, after: usize) -> Self {
        *self.sum_for(before) -= before;
        *self.sum_for(after) += after;
        self
    }

    fn sum_for(&mut self, bytes: usize) -> &mut usize {
        if bytes <= SMALL_BYTES { &mut self.small } else { &mut self.large }
    }

    fn is_allowed_for(self, purpose: Purpose, limit: usize) -> bool {
        let Self { small, large, awaited } = self;
        let eighth = limit / 8;
        let fits = small + large <= limit;
        match purpose {
            // The reserve holds even while large work, which cannot always be refused, has overdrawn the rest.
            Purpose::Small => small <= eighth || fits && small + awaited <= limit,
            Purpose::LargeRun => fits && large <= 6 * eighth && awaited == 0,
            Purpose::WaitingRun => fits && large <= 6 * eighth,
            Purpose::Finishing => fits && large <= 7 * eighth,
        }
    }
}

impl MemoryBudget {
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Shared { limit, usage: Mutex::default(), freed: Notify::new() }))
    }

    pub fn limit(&self) -> usize {
        self.0.limit
    }

    pub fn held(&self) -> usize {
        let usage = self.0.usage.lock();
        usage.small + usage.large
    }

    /// The most that one run is given. It is less than all runs get, so that it need not wait for an idle node.
    pub fn largest_run(&self) -> usize {
        self.0.limit / 2
    }

    pub fn nothing(&self) -> Held {
        Held { budget: self.clone(), bytes: 0.into() }
    }

    /// A response that is larger than the whole budget can still be sent, while nothing else is large.
    pub fn try_hold_response(&self, bytes: usize) -> Option<Held> {
        let held = self.nothing();
        let purpose = if bytes <= SMALL_BYTES { Purpose::Small } else { Purpose::Finishing };
        held.try_set(bytes.min(self.0.limit / 8 * 7), purpose).then_some(held)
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
        let purpose = if total <= SMALL_BYTES { Purpose::Small } else { Purpose::Finishing };
        if self.try_set(total, purpose) { Ok(()) } else { Err(Shortage::Passing) }
    }

    /// Holds exactly `total`, whether or not there is room.
    pub fn set(&self, total: usize) {
        let shared = &self.budget.0;
        let mut usage = shared.usage.lock();
        let before = self.bytes.swap(total, Relaxed);
        *usage = usage.with_change(before, total);
        if total < before && usage.awaited > 0 {
            shared.freed.notify_waiters();
        }
    }

    /// Gives back what is held, and waits until `total` is free. The future is safe to cancel.
    pub async fn wait_for(&self, total: usize) {
        let shared = &*self.budget.0;
        let _awaited = Awaited::begin(shared, total);
        self.set(0);
        loop {
            let freed = shared.freed.notified();
            if self.try_set(total, Purpose::WaitingRun) {
                return;
            }
            freed.await;
        }
    }

    fn try_set(&self, total: usize, purpose: Purpose) -> bool {
        let shared = &self.budget.0;
        let mut usage = shared.usage.lock();
        let changed = usage.with_change(self.bytes(), total);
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
