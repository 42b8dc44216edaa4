//! The node's one place for a run from each of the queue's lanes.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Duration,
};

use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::node::Node;
use crate::{
    domain::Owner,
    store::{Claim, Lane},
};

/// A run fails when it has lost its node this often, since it may be the cause.
pub(super) const MAX_CRASHES: i32 = 4;
/// A suspect that has not killed its node by then no longer holds up the others, unless one more loss would fail it.
const PROBATION: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Lanes([State; Lane::ALL.len()]);

#[derive(Default)]
struct State {
    is_taken: Arc<AtomicBool>,
    last_owner: Owner,
}

/// It is free again when this is dropped.
pub(super) struct Place {
    lane: Lane,
    probation: Duration,
    is_taken: Arc<AtomicBool>,
    node: Arc<Node>,
}

impl Lanes {
    /// For each lane whose place is free, the owner who had the last turn.
    pub fn last_owners(&self) -> [Option<Owner>; Lane::ALL.len()] {
        self.0.each_ref().map(|state| (!state.is_taken.load(SeqCst)).then(|| state.last_owner.clone()))
    }

    pub fn take(&mut self, node: &Arc<Node>, lane: Lane, claim: &Claim) -> Place {
        let state = &mut self.0[lane as usize];
        state.is_taken.store(true, SeqCst);
        state.last_owner.clone_from(&claim.owner);
        let probation = if claim.crashes + 1 < MAX_CRASHES { PROBATION } else { Duration::MAX };
        Place { lane, probation, is_taken: state.is_taken.clone(), node: node.clone() }
    }
}

impl Place {
    /// For when the run has its memory. A large run then leaves its place. A suspect keeps its own through its
    /// probation, or until the returned handle is dropped.
    pub fn begin_work(self) -> Option<AbortOnDropHandle<()>> {
        if self.lane == Lane::Large {
            return None;
        }
        Some(AbortOnDropHandle::new(tokio::spawn(async move {
            sleep(self.probation).await;
            drop(self);
        })))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.is_taken.store(false, SeqCst);
        self.node.look_for_work.notify_one();
    }
}
