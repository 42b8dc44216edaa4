//! Housekeeping, in small batches. The newest live node does it for all. If two overlap, no harm is done.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use tokio::{task::JoinSet, time::sleep};

use super::{
    node::Node,
    steering::queue_unread,
    task::{self, Resources},
    titles::give_titles,
};
use crate::{
    log::Notice,
    store::{Backlog, StoreError, retry_until_available},
};

const PACK_INTERVAL: Duration = Duration::from_secs(1);
const CATCH_UP_INTERVAL: Duration = Duration::from_secs(5);
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);
const UNSERVED_BATCH: usize = 32;

pub(super) fn start(node: &Arc<Node>, tasks: &mut JoinSet<()>) {
    tasks.spawn(repeat(node.clone(), PACK_INTERVAL, "pack logs", |node| async move {
        node.store.pack_logs().await
    }));
    tasks.spawn(repeat(node.clone(), PACK_INTERVAL, "look for runs that no node can serve", claim_unserved));
    tasks.spawn(repeat(node.clone(), PACK_INTERVAL, "time out deferred calls", wake_expired_callbacks));
    tasks.spawn(repeat(node.clone(), PACK_INTERVAL, "queue unread messages", |node| async move {
        queue_unread(&node).await
    }));
    tasks.spawn(repeat(node.clone(), SWEEP_INTERVAL, "remove what is no longer needed", sweep));
    tasks.spawn(repeat(node.clone(), CATCH_UP_INTERVAL, "finish what others have left", catch_up));
    tasks.spawn(repeat(node.clone(), CATCH_UP_INTERVAL, "index runs and threads", index));
    let interval = |retention: Duration| (retention / 10).clamp(PACK_INTERVAL, SWEEP_INTERVAL);
    if let Some(retention) = node.runtime.config.server.event_retention {
        let expire = move |node: Arc<Node>| async move {
            Ok(node.store.count_old_usage(None).await? || node.store.expire_logs(retention).await?)
        };
        tasks.spawn(repeat(node.clone(), interval(retention), "remove old events", expire));
    }
    if let Some(retention) = node.runtime.config.server.thread_retention {
        let expire = move |node| delete_idle_threads(node, retention);
        tasks.spawn(repeat(node.clone(), interval(retention), "remove idle threads", expire));
    }
}

/// An erasure whose request was cut off, a title whose node died, and usage that the previous release did not count.
async fn catch_up(node: Arc<Node>) -> Result<bool, StoreError> {
    let erasure = node.store.unfinished_erasure().await?;
    if let Some(owner) = &erasure {
        node.erase_batch(owner).await?;
    }
    Ok(give_titles(&node).await? | node.store.count_old_usage(None).await? || erasure.is_some())
}

async fn index(node: Arc<Node>) -> Result<bool, StoreError> {
    Ok([node.store.index_runs(None).await?, node.store.index_threads(None).await?].contains(&Backlog::More))
}

async fn delete_idle_threads(node: Arc<Node>, idle: Duration) -> Result<bool, StoreError> {
    let threads = node.store.idle_threads(idle).await?;
    for thread in &threads {
        node.delete_thread(*thread, Some(idle)).await?;
    }
    Ok(!threads.is_empty())
}

async fn claim_unserved(node: Arc<Node>) -> Result<bool, StoreError> {
    if node.draining.is_cancelled() || !node.log.health().is_writable() {
        return Ok(false);
    }
    let claims = node
        .store
        .claim_unserved(node.id, node.runtime.config.server.unserved_timeout, UNSERVED_BATCH)
        .await?;
    let more = claims.len() == UNSERVED_BATCH;
    claims.into_iter().for_each(|claim| task::spawn(&node, claim, Resources::default(), None));
    Ok(more)
}

async fn wake_expired_callbacks(node: Arc<Node>) -> Result<bool, StoreError> {
    let woken = node.store.wake_expired_callbacks().await?;
    if woken {
        node.log.bus().tell_all(Notice::Work);
    }
    Ok(woken)
}

async fn sweep(node: Arc<Node>) -> Result<bool, StoreError> {
    let store = &node.store;
    store.forget_nodes().await?;
    let temporary = store.spent_temporary_threads().await?;
    for thread in &temporary {
        node.delete_thread(*thread, None).await?;
    }
    Ok(!temporary.is_empty()
        | store.forget_deleted_threads().await?
        | store.expire_idempotency_keys().await?
        | store.expire_tickets().await?
        | store.expire_file().await?
        | store.expire_deliveries().await?)
}

/// Does a job at intervals, and again at once for as long as it says that more is waiting.
async fn repeat<F>(node: Arc<Node>, interval: Duration, name: &str, job: impl Fn(Arc<Node>) -> F)
where
    F: Future<Output = Result<bool, StoreError>>,
{
    // Soon after the start, or a node that is restarted often would never get to it.
    sleep(PACK_INTERVAL).await;
    loop {
        if !node.is_leader.load(Ordering::Relaxed) {
            sleep(PACK_INTERVAL).await;
            continue;
        }
        match retry_until_available(|| job(node.clone())).await {
            Ok(true) => continue,
            Ok(false) => {}
            Err(error) => tracing::error!(%error, "cannot {name}"),
        }
        sleep(interval).await;
    }
}
