//! Housekeeping, in small batches. Every node does it, and none depends on it.

use std::time::Duration;

use tokio::{task::JoinSet, time::sleep};

use super::node::Node;
use crate::store::{Store, StoreError, retry_until_available};

const PACK_INTERVAL: Duration = Duration::from_secs(1);
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

pub(super) fn start(node: &Node, tasks: &mut JoinSet<()>) {
    let store = || node.store.clone();
    tasks.spawn(repeat(store(), PACK_INTERVAL, "pack logs", |store| async move { store.pack_logs().await }));
    tasks.spawn(repeat(store(), SWEEP_INTERVAL, "remove what is no longer needed", sweep));
    if let Some(retention) = node.runtime.config.server.event_retention {
        let interval = (retention / 10).clamp(PACK_INTERVAL, SWEEP_INTERVAL);
        let expire = move |store: Store| async move { store.expire_logs(retention).await };
        tasks.spawn(repeat(store(), interval, "remove old events", expire));
    }
}

async fn sweep(store: Store) -> Result<bool, StoreError> {
    store.forget_nodes().await?;
    Ok(store.forget_deleted_threads().await?
        | store.expire_idempotency_keys().await?
        | store.expire_tickets().await?
        | store.expire_deliveries().await?)
}

/// Does a job at intervals, and again at once for as long as it says that more is waiting.
async fn repeat<F>(store: Store, interval: Duration, name: &str, job: impl Fn(Store) -> F)
where
    F: Future<Output = Result<bool, StoreError>>,
{
    // Soon after the start, or a node that is restarted often would never get to it.
    sleep(PACK_INTERVAL).await;
    loop {
        match retry_until_available(|| job(store.clone())).await {
            Ok(true) => continue,
            Ok(false) => {}
            Err(error) => tracing::error!(%error, "cannot {name}"),
        }
        sleep(interval).await;
    }
}
