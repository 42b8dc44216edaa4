//! A semaphore whose permits go round the owners who wait, so that one's backlog does not delay the others.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::domain::Owner;

pub struct FairSemaphore(Arc<Mutex<State>>);

struct State {
    free: usize,
    waiting: HashMap<Owner, VecDeque<oneshot::Sender<Permit>>>,
    /// The keys of `waiting`, in the order in which they are served.
    order: VecDeque<Owner>,
}

/// `None` only inside [`State::release`].
pub struct Permit(Option<Arc<Mutex<State>>>);

impl FairSemaphore {
    pub fn new(permits: usize) -> Self {
        Self(Arc::new(Mutex::new(State { free: permits, waiting: HashMap::new(), order: VecDeque::new() })))
    }

    /// Safe to cancel.
    pub async fn acquire(&self, owner: &Owner) -> Permit {
        let receiver = {
            let state = &mut *self.0.lock();
            if state.free > 0 {
                state.free -= 1;
                return Permit(Some(self.0.clone()));
            }
            let queue = state.waiting.entry(owner.clone()).or_default();
            if queue.is_empty() {
                // Ahead of the owner who was served last, who may have a long queue.
                state.order.insert(state.order.len().saturating_sub(1), owner.clone());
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
        while let Some(owner) = self.order.pop_front() {
            let queue = self.waiting.get_mut(&owner).expect("an owner in the order waits");
            let waiter = queue.pop_front().expect("an empty queue is removed");
            if queue.is_empty() {
                self.waiting.remove(&owner);
            } else {
                self.order.push_back(owner);
            }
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
