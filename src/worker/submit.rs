//! New runs. One that this node has room for is claimed in the commit that stores it.

use std::sync::Arc;

use super::{
    Contents, Worker,
    node::Node,
    task::{BegunRun, Resources, RunTask},
};
use crate::{
    cpu,
    domain::{NodeId, Owner, Run, RunKey},
    log::Notice,
    shares::Held,
    store::{Claim, HistoryRows, StoreError},
};

/// This node has a slot and memory for a new run.
pub struct Room {
    node: Arc<Node>,
    held: Arc<Held>,
}

/// A run that has just been stored.
pub struct Created {
    pub run: Run,
    pub work: Work,
    /// The earlier runs that were asked to cancel.
    pub interrupted: Vec<RunKey>,
}

/// What this node has to do for a run that has just been stored.
pub enum Work {
    /// The run must wait, or an earlier request made it.
    None,
    Claimed(Claim, Option<HistoryRows>),
    Begun(BegunRun),
}

impl Room {
    pub fn node_id(&self) -> NodeId {
        self.node.id
    }

    /// Begins a run that is yet to be stored, under the claim that it will have.
    pub fn begin(&self, claim: Claim, history: Option<HistoryRows>) -> BegunRun {
        BegunRun::new(&self.node, claim, Resources { held: Some(self.held.clone()), place: None, history })
    }
}

impl Worker {
    pub fn has_slot_for(&self, owner: &Owner) -> bool {
        !self.0.slots.are_full_for(owner)
    }

    /// Has `create` store a run, and works on that run if it comes back claimed.
    pub async fn submit<E, F>(
        &self,
        owner: Owner,
        input_bytes: usize,
        create: impl FnOnce(Option<Room>) -> F + Send + 'static,
    ) -> Result<Run, E>
    where
        E: From<StoreError> + Send + 'static,
        F: Future<Output = Result<Created, E>> + Send,
    {
        // A task of its own, so that a caller who hangs up leaves no run claimed and not started.
        let node = self.0.clone();
        let creation = self.0.tasks.spawn(cpu::carrying(move || input_bytes, async move {
            let held = Arc::new(node.runtime.memory.nothing());
            let needed = Contents::of_input(input_bytes).memory_in(&node.runtime.memory);
            let can_start = !node.draining.is_cancelled() && held.try_reach(needed);
            let slot = if can_start { node.slots.take(&owner).await } else { None };
            let work_notices = Some(node.claimed.work_notices());
            let room = slot.as_ref().map(|_| Room { node: node.clone(), held: held.clone() });
            let Created { run, work, interrupted } = node.store.with_outage_deadline(create(room)).await?;
            let bus = node.log.bus();
            for key in interrupted {
                bus.tell_all(Notice::Cancel(key));
            }
            match work {
                Work::Begun(begun) => begun.confirm().spawn(slot, work_notices),
                Work::Claimed(claim, history) => {
                    let resources = Resources { held: Some(held), place: None, history };
                    RunTask::new(&node, claim, resources).spawn(slot, work_notices);
                }
                Work::None => {
                    drop(slot);
                    bus.tell_all(Notice::Appended(run.key()));
                    bus.tell_all(Notice::Work);
                }
            }
            Ok(run)
        }));
        creation.await.unwrap_or_else(|error| Err(StoreError::Unavailable(error.to_string()).into()))
    }
}
