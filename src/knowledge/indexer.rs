//! A node's loop that claims files to index. It goes round the stores' owners, one file at a time.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::{task::JoinSet, time::sleep};
use uuid::Uuid;

use super::Knowledge;
use crate::{
    domain::{NodeId, Owner},
    store::{IndexingJob, IndexingRoom, Store, StoreError, retry_until_available},
};

/// The job's label in the log and the metrics.
const JOB: &str = "index_files";
const FILES_AT_ONCE: usize = 4;
/// For a tenant, or an owner outside any.
const FILES_OF_ONE_PARTY: usize = 2;
/// How soon a node sees the files that were added through another.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

impl Knowledge {
    /// Lasts as long as the node. Another takes over its files once its lease has ended.
    pub async fn index_files(self: Arc<Self>, store: Store, node: NodeId) {
        let mut tasks = JoinSet::new();
        let mut running: HashMap<tokio::task::Id, (Uuid, Owner)> = HashMap::new();
        let mut last_owner = String::new();
        loop {
            while running.len() < FILES_AT_ONCE {
                let parties = || running.values().map(|(_, party)| party);
                let is_busy =
                    |party: &&Owner| parties().filter(|other| other == party).count() >= FILES_OF_ONE_PARTY;
                let room = IndexingRoom {
                    node,
                    model: self.embedder.as_ref().map(|embedder| embedder.model()),
                    running: running.values().map(|(claim, _)| *claim).collect(),
                    busy_parties: parties().filter(is_busy).cloned().collect(),
                };
                let job = claim_next(&store, &room, &last_owner).await.inspect_err(report).ok().flatten();
                last_owner = job.as_ref().map(|job| job.owner.0.clone()).unwrap_or_default();
                let Some(job) = job else { break };
                let entry = (job.claim.claim, job.owner.party());
                let knowledge = self.clone();
                let store = store.clone();
                let task = tasks
                    .spawn(async move { knowledge.index_file(&store, &job).await.inspect_err(report).ok() });
                running.insert(task.id(), entry);
            }
            tokio::select! {
                Some(ended) = tasks.join_next_with_id() => {
                    running.remove(&ended.map_or_else(|panic| panic.id(), |(id, _)| id));
                }
                () = self.look_for_work.notified() => {}
                () = sleep(POLL_INTERVAL) => {}
            }
        }
    }
}

/// A file of the next owner after `last_owner`, or else of the first.
async fn claim_next(
    store: &Store,
    room: &IndexingRoom<'_>,
    last_owner: &str,
) -> Result<Option<IndexingJob>, StoreError> {
    match retry_until_available(|| store.claim_file(room, last_owner)).await? {
        None if !last_owner.is_empty() => retry_until_available(|| store.claim_file(room, "")).await,
        job => Ok(job),
    }
}

fn report(error: &StoreError) {
    error.report_for(JOB);
}
