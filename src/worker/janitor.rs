//! Housekeeping, in small batches. Every node does it, and none depends on it.

use std::time::Duration;

use tokio::{task::JoinSet, time::sleep};

use super::Node;
use crate::store::{Store, StoreError, patiently};

const PACK_INTERVAL: Duration = Duration::from_secs(1);
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

pub(super) fn start(node: &Node, tasks: &mut JoinSet<()>) {
    let store = &node.store;
    tasks.spawn(repeat(
        store.clone(),
        PACK_INTERVAL,
        "pack logs",
        |store| async move { store.pack_logs().await },
    ));
    tasks.spawn(repeat(store.clone(), SWEEP_INTERVAL, "forget deleted threads", |store| async move {
        store.forget_deleted_threads().await
    }));
    tasks.spawn(repeat(store.clone(), SWEEP_INTERVAL, "forget nodes", |store| async move {
        store.forget_nodes().await.map(|()| false)
    }));
}

/// Does a chore at intervals, and again at once for as long as it says that more is waiting.
async fn repeat<F>(store: Store, interval: Duration, name: &str, chore: impl Fn(Store) -> F)
where
    F: Future<Output = Result<bool, StoreError>>,
{
    loop {
        sleep(interval).await;
        loop {
            match patiently(|| chore(store.clone())).await {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => tracing::error!(%error, "cannot {name}"),
            }
            break;
        }
    }
}
