//! `memory_bytes`: one budget for the large things that a node holds. Whoever holds one counts it here.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use tokio::sync::Notify;

/// Work that needs no more than this may use the whole budget. Larger work must leave a reserve.
const SMALL_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct MemoryBudget(Arc<Shared>);

struct Shared {
    limit: usize,
    held: AtomicUsize,
    /// While a run waits, no other large run starts or grows, so that the first gets its turn.
    waiting_runs: AtomicUsize,
    freed: Notify,
}

/// A part of the budget, which is given back when this is dropped.
pub struct Held {
    budget: MemoryBudget,
    bytes: AtomicUsize,
}

impl MemoryBudget {
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Shared { limit, held: 0.into(), waiting_runs: 0.into(), freed: Notify::new() }))
    }

    pub fn limit(&self) -> usize {
        self.0.limit
    }

    pub fn held(&self) -> usize {
        self.0.held.load(SeqCst)
    }

    /// The most that one run is given. It is less than all runs get, so that it need not wait for an idle node.
    pub fn largest_run(&self) -> usize {
        self.0.limit / 2
    }

    pub fn nothing(&self) -> Held {
        Held { budget: self.clone(), bytes: 0.into() }
    }

    /// For a response, which may use half of what large runs leave.
    pub fn try_hold_response(&self, bytes: usize) -> Option<Held> {
        let held = self.nothing();
        held.try_add_below(bytes, self.0.limit / 8 * 7).then_some(held)
    }

    fn for_large_runs(&self) -> usize {
        self.0.limit / 4 * 3
    }

    /// How full the budget may be once work of this size has been added.
    fn ceiling_for(&self, bytes: usize) -> usize {
        if bytes <= SMALL_BYTES {
            self.0.limit
        } else if self.0.waiting_runs.load(SeqCst) == 0 {
            self.for_large_runs()
        } else {
            0
        }
    }
}

impl Held {
    pub fn bytes(&self) -> usize {
        self.bytes.load(SeqCst)
    }

    /// Holds at least `total`, if there is room. This is for work that has yet to start, which is small or large as a whole.
    pub fn try_reach(&self, total: usize) -> bool {
        self.try_add_below(total.saturating_sub(self.bytes()), self.budget.ceiling_for(total))
    }

    /// Holds `more`, if there is room. Work that is under way may take a small step, however large it is.
    pub fn try_add(&self, more: usize) -> bool {
        self.try_add_below(more, self.budget.ceiling_for(more))
    }

    /// Holds exactly `total`, whether or not there is room.
    pub fn set(&self, total: usize) {
        let shared = &self.budget.0;
        let before = self.bytes.swap(total, SeqCst);
        if total >= before {
            shared.held.fetch_add(total - before, SeqCst);
        } else {
            shared.held.fetch_sub(before - total, SeqCst);
            shared.freed.notify_waiters();
        }
    }

    /// Gives back what is held, and waits until `total` is free. The future is safe to cancel.
    pub async fn wait_for(&self, total: usize) {
        let shared = &*self.budget.0;
        let _waiting = Waiting::begin(&shared.waiting_runs);
        self.set(0);
        loop {
            let freed = shared.freed.notified();
            if self.try_add_below(total, self.budget.for_large_runs()) {
                return;
            }
            freed.await;
        }
    }

    fn try_add_below(&self, more: usize, ceiling: usize) -> bool {
        let add = |held: usize| (more == 0 || held + more <= ceiling).then_some(held + more);
        let has_room = self.budget.0.held.fetch_update(SeqCst, SeqCst, add).is_ok();
        if has_room {
            self.bytes.fetch_add(more, SeqCst);
        }
        has_room
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.set(0);
    }
}

struct Waiting<'a>(&'a AtomicUsize);

impl<'a> Waiting<'a> {
    fn begin(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, SeqCst);
        Self(count)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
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
}
