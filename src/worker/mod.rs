//! This node's share of the runs: claiming them, keeping their lease, and giving them up.

mod claimed;
mod claimer;
mod deletion;
mod heartbeat;
mod host;
mod housekeeping;
mod lanes;
mod node;
mod run_memory;
mod slots;
mod submit;
mod task;
mod titles;

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tokio::{
    sync::Notify,
    task::JoinSet,
    time::{Instant, timeout_at},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{claimed::ClaimedRuns, heartbeat::Heartbeat, node::Node, slots::Slots};
use crate::{
    agent::Runtime,
    domain::{NodeId, Owner, RunKey, ThreadId},
    log::{Log, Notice},
    store::{Backlog, Store, StoreError},
};
pub use node::WorkerService;
pub use run_memory::Contents;
pub use submit::{Created, Room, Work};

/// Shares of `drain_secs`: runs may finish by themselves until the first, a call that cannot be repeated
/// until the second, and the last handover must be stored by the third.
const DRAIN_STAGES: [f64; 3] = [0.5, 0.75, 0.85];

#[derive(Clone)]
pub struct Worker(Arc<Node>);

impl Worker {
    pub fn new(id: NodeId, store: Store, log: Log, runtime: Arc<Runtime>) -> Self {
        Self(Arc::new(Node {
            service: OnceLock::new(),
            id,
            store,
            log,
            slots: Slots::new(&runtime.config.limits),
            offers: runtime.offers().into(),
            is_leader: AtomicBool::new(false),
            has_quotas: AtomicBool::new(false),
            runtime,
            claimed: ClaimedRuns::default(),
            waiting_calls: Default::default(),
            tasks: TaskTracker::new(),
            look_for_work: Notify::new(),
            draining: CancellationToken::new(),
            hand_over: CancellationToken::new(),
            hand_over_now: CancellationToken::new(),
        }))
    }

    /// Takes out this node's lease, and starts its background tasks in `tasks`.
    pub async fn start(
        &self,
        service: impl WorkerService + 'static,
        tasks: &mut JoinSet<()>,
    ) -> Result<(), StoreError> {
        let node = &self.0;
        node.service.get_or_init(|| Box::new(service));
        tasks.spawn(Heartbeat::start(node.clone()).await?.run());
        tasks.spawn(claimer::handle_notices(node.clone(), node.log.bus().subscribe()));
        tasks.spawn(claimer::claim_runs(node.clone()));
        housekeeping::start(node, tasks);
        Ok(())
    }

    pub fn is_draining(&self) -> bool {
        self.0.draining.is_cancelled()
    }

    /// Whether this node could ever hold a run with these contents.
    pub fn can_hold(&self, contents: Contents) -> bool {
        contents.can_fit_in(&self.0.runtime.memory)
    }

    /// Stores the request. The run's claimant acts on it, and one is found if there is none.
    pub async fn cancel(&self, key: RunKey) -> Result<(), StoreError> {
        self.0.cancel(key).await
    }

    /// Removes a thread with everything in it, which stops its runs and ends its streams on every node.
    pub async fn delete_thread(&self, id: ThreadId) -> Result<(), StoreError> {
        self.0.delete_thread(id, None).await
    }

    /// Erases a batch of an owner's data.
    pub async fn erase_batch(&self, owner: &Owner) -> Result<Backlog, StoreError> {
        self.0.erase_batch(owner).await
    }

    pub async fn erase_tenant_batch(&self, tenant: &str) -> Result<Backlog, StoreError> {
        self.0.erase_tenant_batch(tenant).await
    }

    pub fn knows_of_quotas(&self) -> bool {
        self.0.knows_of_quotas()
    }

    /// Makes the runs on this node heed a new quota at once. Other nodes learn of it within a second.
    pub fn note_quota(&self) {
        self.0.has_quotas.store(true, Ordering::Relaxed);
        self.0.log.bus().tell_all(Notice::Work);
    }

    /// Takes no more runs, and waits until those that it has have ended or paused.
    pub async fn finish_runs(&self) {
        self.0.draining.cancel();
        self.0.tasks.close();
        self.0.tasks.wait().await;
    }

    /// Takes no more runs, lets short ones finish, and hands the rest over, all inside `window`.
    pub async fn drain(&self, window: Duration) {
        let node = &self.0;
        let began = Instant::now();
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
