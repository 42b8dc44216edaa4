//! This node's share of the runs: claiming them, keeping their lease, and giving them up.

mod claimer;
mod heartbeat;
mod host;
mod janitor;
mod roster;
mod seats;
mod task;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::Notify,
    task::JoinSet,
    time::{Instant, timeout_at},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{heartbeat::Heartbeat, roster::Roster, seats::Seats};
use crate::{
    agent::Runtime,
    domain::{Action, NodeId, Run, RunKey, ThreadId},
    log::{Log, Notice},
    store::{Created, NewRun, Store, StoreError},
};

/// Shares of `drain_secs`: runs may finish by themselves until the first, a call that cannot be repeated
/// until the second, and the last handover must be stored by the third.
const DRAIN_STAGES: [f64; 3] = [0.5, 0.75, 0.85];

#[derive(Clone)]
pub struct Worker(Arc<Node>);

struct Node {
    id: NodeId,
    store: Store,
    log: Log,
    runtime: Arc<Runtime>,
    seats: Seats,
    roster: Roster,
    /// The runs, and whatever may yet start one.
    tasks: TaskTracker,
    /// Something may be claimable.
    look_for_work: Notify,
    draining: CancellationToken,
    hand_over: CancellationToken,
    hand_over_now: CancellationToken,
}

impl Worker {
    /// Takes out this node's lease, and starts its background tasks in `tasks`.
    pub async fn start(
        id: NodeId,
        store: Store,
        log: Log,
        runtime: Arc<Runtime>,
        tasks: &mut JoinSet<()>,
    ) -> Result<Self, StoreError> {
        let node = Arc::new(Node {
            id,
            store,
            log,
            seats: Seats::new(runtime.config.limits.active_runs),
            runtime,
            roster: Roster::default(),
            tasks: TaskTracker::new(),
            look_for_work: Notify::new(),
            draining: CancellationToken::new(),
            hand_over: CancellationToken::new(),
            hand_over_now: CancellationToken::new(),
        });
        tasks.spawn(Heartbeat::start(node.clone()).await?.keep_beating());
        tasks.spawn(claimer::heed_notices(node.clone(), node.log.bus().subscribe()));
        tasks.spawn(claimer::claim_runs(node.clone()));
        janitor::start(&node, tasks);
        Ok(Self(node))
    }

    pub fn runtime(&self) -> &Runtime {
        &self.0.runtime
    }

    pub fn is_draining(&self) -> bool {
        self.0.draining.is_cancelled()
    }

    /// Creates a run, and starts it here if it can start and there is room.
    pub async fn submit(&self, new: NewRun) -> Result<Run, StoreError> {
        self.0.submit(new).await
    }

    /// Stores the request. The run's claimant acts on it, and one is found if there is none.
    pub async fn cancel(&self, key: RunKey) -> Result<(), StoreError> {
        self.0.cancel(key).await
    }

    /// Stores checked answers to a pause. Returns `false` if that pause is over.
    pub async fn answer(&self, run: &Run, actions: &[Action]) -> Result<bool, StoreError> {
        let answered = self.0.store.answer(run, actions).await?;
        self.0.log.bus().tell_all(Notice::Work);
        Ok(answered)
    }

    /// Removes a thread with everything in it, which stops its runs and ends its streams on every node.
    pub async fn delete_thread(&self, id: ThreadId) -> Result<(), StoreError> {
        let threads = self.0.store.delete_thread(id).await?;
        for thread in &threads {
            self.0.log.bus().tell_all(Notice::Deleted(*thread));
        }
        self.0.store.purge(&threads).await
    }

    /// Takes no more runs, lets short ones finish, and hands the rest over, all inside `window`.
    pub async fn drain(&self, window: Duration) {
        let (node, began) = (&self.0, Instant::now());
        node.tasks.close();
        let deadlines = DRAIN_STAGES.map(|share| began + window.mul_f64(share));
        for (signal, deadline) in
            [&node.draining, &node.hand_over, &node.hand_over_now].into_iter().zip(deadlines)
        {
            signal.cancel();
            timeout_at(deadline, node.tasks.wait()).await.ok();
        }
        let leave = async {
            node.store.end_lease(node.id).await.ok();
            node.log.bus().flush().await;
        };
        timeout_at(deadlines[2], leave).await.ok();
    }
}

impl Node {
    async fn submit(self: &Arc<Self>, new: NewRun) -> Result<Run, StoreError> {
        // A task of its own, so that a caller who hangs up leaves no run claimed and not started.
        let node = self.clone();
        let creation = self.tasks.spawn(async move {
            let seat = if node.draining.is_cancelled() { None } else { node.seats.take().await };
            let work_notices = node.roster.work_notices();
            let create = node.store.create_run(new, seat.as_ref().map(|_| node.id));
            let Created { run, claim, interrupted } = node.store.unless_silent(create).await?;
            let bus = node.log.bus();
            for key in interrupted {
                bus.tell_all(Notice::Cancel(key));
            }
            match claim {
                Some(claim) => task::spawn(&node, claim, seat, Some(work_notices)),
                None => {
                    drop(seat);
                    bus.tell_all(Notice::Appended(run.key()));
                    bus.tell_all(Notice::Work);
                }
            }
            Ok(run)
        });
        creation.await.unwrap_or_else(|error| Err(StoreError::Unavailable(error.to_string())))
    }

    async fn cancel(&self, key: RunKey) -> Result<(), StoreError> {
        self.store.request_cancel(key).await?;
        self.log.bus().tell_all(Notice::Cancel(key));
        Ok(())
    }
}
