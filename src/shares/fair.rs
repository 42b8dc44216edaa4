//! A semaphore whose permits go round the owners who wait, so that one's backlog does not delay the others.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::domain::Owner;

pub struct FairSemaphore(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    free: usize,
    waiting: HashMap<Owner, VecDeque<oneshot::Sender<Permit>>>,
    /// The keys of `waiting` in the order in which they are served. `served` is not among them.
    order: VecDeque<Owner>,
    /// The owner who got the latest permit. If it waits for more, it joins `order` at the next release.
    served: Option<Owner>,
}

/// It holds `None` only inside [`State::release`].
pub struct Permit(Option<Arc<Mutex<State>>>);

impl FairSemaphore {
    pub fn new(permits: usize) -> Self {
        Self(Arc::new(Mutex::new(State { free: permits, ..State::default() })))
    }

    /// The future is safe to cancel.
    pub async fn acquire(&self, owner: &Owner) -> Permit {
        let receiver = {
            let state = &mut *self.0.lock();
            if state.free > 0 {
                state.free -= 1;
                state.served = Some(owner.clone());
                return Permit(Some(self.0.clone()));
            }
            let queue = state.waiting.entry(owner.clone()).or_default();
            if queue.is_empty() && state.served.as_ref() != Some(owner) {
                state.order.push_back(owner.clone());
            }
            // A wait that was given up must not cost its owner a turn.
            while queue.front().is_some_and(oneshot::Sender::is_closed) {
                queue.pop_front();
            }
            let (sender, receiver) = oneshot::channel();
            queue.push_back(sender);
            receiver
        };
        receiver.await.expect("a sender is dropped only once its receiver has gone")
    }
}

impl State {
    fn release(&mut self, mut permit: Permit) {
        loop {
            self.order.extend(self.served.take().filter(|owner| self.waiting.contains_key(owner)));
            let Some(owner) = self.order.pop_front() else { break };
            let queue = self.waiting.get_mut(&owner).expect("an owner in the order waits");
            let waiter = queue.pop_front().expect("an empty queue is removed");
            if queue.is_empty() {
                self.waiting.remove(&owner);
            }
            self.served = Some(owner);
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
        let semaphore = FairSemaphore::new(1);
        let owners = ["busy", "busy", "busy", "first", "second"].map(|name| Owner(name.into()));
        let mut held = semaphore.acquire(&owners[0]).now_or_never();
        let mut waiting: Vec<_> =
            owners.iter().map(|owner| (owner, Box::pin(semaphore.acquire(owner)))).collect();
        let mut served = Vec::new();
        for _ in 0..=owners.len() {
            waiting.retain_mut(|(owner, permit)| {
                let Some(permit) = permit.now_or_never() else { return true };
                held = Some(permit);
                served.push(owner.0.clone());
                false
            });
            drop(held.take());
        }
        assert_eq!(served, ["first", "second", "busy", "busy", "busy"]);
    }
}
