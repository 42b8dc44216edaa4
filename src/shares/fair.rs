//! A semaphore whose permits go round those who wait, so that one's backlog does not delay the others. They go round
//! tenants first, and then each tenant's owners.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::domain::Owner;

pub struct FairSemaphore(Arc<Mutex<State>>);

type Waiter = oneshot::Sender<Permit>;

#[derive(Default)]
struct State {
    free: usize,
    parties: Turns<Turns<VecDeque<Waiter>>>,
}

/// Lines that are served in turn.
#[derive(Default)]
struct Turns<L> {
    lines: HashMap<Owner, L>,
    /// The keys of `lines` in the order in which they are served. `served` is not among them.
    order: VecDeque<Owner>,
    /// Who got the latest permit. If it waits for more, it joins `order` at the next release.
    served: Option<Owner>,
}

trait Line: Default {
    fn take_next(&mut self) -> Option<Waiter>;
    fn is_empty(&self) -> bool;
}

impl Line for VecDeque<Waiter> {
    /// A wait that was given up costs no turn.
    fn take_next(&mut self) -> Option<Waiter> {
        std::iter::from_fn(|| self.pop_front()).find(|waiter| !waiter.is_closed())
    }

    fn is_empty(&self) -> bool {
        self.is_empty()
    }
}

impl<L: Line> Turns<L> {
    fn line_of(&mut self, who: Owner) -> &mut L {
        if !self.lines.contains_key(&who) && self.served.as_ref() != Some(&who) {
            self.order.push_back(who.clone());
        }
        self.lines.entry(who).or_default()
    }
}

impl<L: Line> Line for Turns<L> {
    fn take_next(&mut self) -> Option<Waiter> {
        loop {
            self.order.extend(self.served.take().filter(|who| self.lines.contains_key(who)));
            let who = self.order.pop_front()?;
            let line = self.lines.get_mut(&who).expect("whoever is in the order has a line");
            let waiter = line.take_next();
            if line.is_empty() {
                self.lines.remove(&who);
            }
            self.served = Some(who);
            if waiter.is_some() {
                return waiter;
            }
        }
    }

    fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

/// It holds `None` only inside [`State::release`].
pub struct Permit(Option<Arc<Mutex<State>>>);

impl FairSemaphore {
    pub fn new(permits: usize) -> Self {
        Self(Arc::new(Mutex::new(State { free: permits, ..State::default() })))
    }

    /// With a permit for one in `parts` of the pool's `connections`, and at least one.
    pub fn for_part_of(connections: u32, parts: u32) -> Self {
        Self::new((connections / parts).max(1) as usize)
    }

    /// The future is safe to cancel.
    pub async fn acquire(&self, owner: &Owner) -> Permit {
        let receiver = {
            let state = &mut *self.0.lock();
            if state.free > 0 {
                state.free -= 1;
                state.parties.served = Some(owner.party());
                return Permit(Some(self.0.clone()));
            }
            let (sender, receiver) = oneshot::channel();
            state.parties.line_of(owner.party()).line_of(owner.clone()).push_back(sender);
            receiver
        };
        receiver.await.expect("a sender is dropped only once its receiver has gone")
    }
}

impl State {
    fn release(&mut self, mut permit: Permit) {
        while let Some(waiter) = self.parties.take_next() {
            match waiter.send(permit) {
                Ok(()) => return,
                Err(unwanted) => permit = unwanted,
            }
        }
        permit.0 = None;
        self.free += 1;
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        if let Some(state) = self.0.take() {
            state.lock().release(Self(Some(state.clone())));
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn owners_are_served_as_they_came_and_then_in_turn() {
        let owners = ["busy", "busy", "busy", "first", "second"].map(|name| Owner::new(None, name));
        assert_eq!(order_of(&owners), ["first", "second", "busy", "busy", "busy"]);
    }

    #[test]
    fn tenants_take_turns_before_their_owners() {
        let owners = [("a", "a1"), ("a", "a1"), ("a", "a2"), ("a", "a3"), ("b", "b1"), ("b", "b1")];
        let owners = owners.map(|(tenant, name)| Owner::new(Some(tenant), name));
        assert_eq!(order_of(&owners), ["b1", "a1", "b1", "a2", "a3", "a1"]);
    }

    /// In which order these are served while the first has the one permit already.
    fn order_of(owners: &[Owner]) -> Vec<&str> {
        let semaphore = FairSemaphore::new(1);
        let mut held = semaphore.acquire(&owners[0]).now_or_never();
        let mut waiting: Vec<_> =
            owners.iter().map(|owner| (owner, Box::pin(semaphore.acquire(owner)))).collect();
        let mut served = Vec::new();
        for _ in 0..=owners.len() {
            waiting.retain_mut(|(owner, permit)| {
                let Some(permit) = permit.now_or_never() else { return true };
                held = Some(permit);
                served.push(owner.name());
                false
            });
            drop(held.take());
        }
        served
    }
}
