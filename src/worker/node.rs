//! What the worker's tasks share.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use futures_util::future::BoxFuture;
use tokio::sync::Notify;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{claimed::ClaimedRuns, host::reservation::WaitingCalls, slots::Slots};
use crate::{
    agent::Runtime,
    config::Secret,
    domain::{ChildRequest, NodeId, Quota, Run, RunId, RunKey},
    log::{Log, Notice},
    store::{Backlog, ParentCall, Store, StoreError},
};

pub(super) struct Node {
    pub id: NodeId,
    pub store: Store,
    pub log: Log,
    pub runtime: Arc<Runtime>,
    /// Set when the worker starts.
    pub service: OnceLock<Box<dyn WorkerService>>,
    /// What this node can give a run.
    pub offers: Arc<[String]>,
    /// This node does the housekeeping for all.
    pub is_leader: AtomicBool,
    /// Some owner has a quota of its own. Until then, runs do not ask about theirs.
    pub has_quotas: AtomicBool,
    pub slots: Slots,
    pub claimed: ClaimedRuns,
    pub waiting_calls: WaitingCalls,
    /// The runs, and whatever may yet start one.
    pub tasks: TaskTracker,
    /// Something may be claimable.
    pub look_for_work: Notify,
    pub draining: CancellationToken,
    pub hand_over: CancellationToken,
    pub hand_over_now: CancellationToken,
}

/// What the worker needs of the service, which is a layer above it. Runs that start here are admitted like any other.
pub trait WorkerService: Send + Sync {
    /// The inner error says why the run is refused.
    fn start_subagent(
        &self,
        call: ParentCall,
        request: ChildRequest,
    ) -> BoxFuture<'_, Result<Result<Run, String>, StoreError>>;

    /// Makes a run of each steering message that this run, which has ended, never read.
    fn queue_unread_steering(&self, run: RunId) -> BoxFuture<'_, Result<(), StoreError>>;

    /// Fires a batch of the schedules that are due.
    fn fire_schedules<'a>(&'a self, offers: &'a [String]) -> BoxFuture<'a, Result<Backlog, StoreError>>;

    /// The key that a tenant has stored under this name.
    fn provider_key<'a>(
        &'a self,
        tenant: &'a str,
        name: &'a str,
    ) -> BoxFuture<'a, Result<Option<Secret>, StoreError>>;

    /// Moves all stored credentials to the first encryption key.
    fn reencrypt_credentials(&self) -> BoxFuture<'_, Result<(), StoreError>>;
}

impl Node {
    pub fn service(&self) -> &dyn WorkerService {
        self.service.get().expect("the worker has started").as_ref()
    }

    /// Whether the file sets a quota, or some owner had one at the last heartbeat.
    pub fn knows_of_quotas(&self) -> bool {
        self.has_quotas.load(Ordering::Relaxed) || self.runtime.config.quota != Quota::default()
    }

    pub async fn cancel(&self, key: RunKey) -> Result<(), StoreError> {
        self.announce_cancels(self.store.request_cancel(key).await?);
        Ok(())
    }

    /// `claimed` are the runs that are on a node. Others may have become ready, to be ended.
    pub fn announce_cancels(&self, claimed: Vec<RunKey>) {
        for key in claimed {
            self.log.bus().tell_all(Notice::Cancel(key));
        }
        self.log.bus().tell_all(Notice::Work);
    }
}
