//! Housekeeping, in small batches. The newest live node does it for all. If two overlap, no harm is done.
//!
//! Each job has a task of its own, so one that fails or hangs holds up no other.

mod backlog;

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use futures_util::TryFutureExt;
use tokio::{task::JoinSet, time::sleep};

use self::backlog::{Round, in_batches, one_by_one, report_failure};
use super::{
    node::Node,
    task::{self, Resources},
    titles::give_title,
};
use crate::{
    config::Server,
    log::Notice,
    store::{Backlog, StoreError},
};

const SECOND: Duration = Duration::from_secs(1);
const FIVE_SECONDS: Duration = Duration::from_secs(5);
const MINUTE: Duration = Duration::from_secs(60);
const UNSERVED_BATCH: usize = 32;

struct Job {
    /// Its label in the log and the metrics.
    name: &'static str,
    /// `None` if the job is off.
    interval: Option<Duration>,
    /// Does all that is waiting, and gets the name to report an item's failure under.
    run: for<'a> fn(&'a Arc<Node>, &'static str) -> Round<'a>,
}

fn jobs(server: &Server) -> Vec<Job> {
    let every = |interval, name, run| Job { name, interval: Some(interval), run };
    let with_retention = |retention: Option<Duration>, name, run| Job {
        name,
        interval: retention.map(|retention| (retention / 10).clamp(SECOND, MINUTE)),
        run,
    };
    vec![
        every(SECOND, "pack_logs", |node, _| in_batches(|| node.store.pack_logs())),
        every(SECOND, "claim_unserved_runs", |node, _| in_batches(|| claim_unserved(node))),
        every(SECOND, "time_out_deferred_calls", |node, _| in_batches(|| wake_expired_callbacks(node))),
        every(SECOND, "queue_unread_messages", |node, job| {
            one_by_one(
                job,
                |failed| node.store.ended_steered_runs(failed),
                |run| node.starter().queue_unread_steering(run),
            )
        }),
        every(FIVE_SECONDS, "finish_erasures", |node, job| {
            let erase = move |owner| async move { node.erase_batch(&owner).await.map(drop) };
            one_by_one(job, |failed| node.store.unfinished_erasures(failed), erase)
        }),
        every(FIVE_SECONDS, "give_titles", |node, job| {
            one_by_one(job, |failed| node.store.ended_title_runs(failed), |run| give_title(node, run))
        }),
        every(FIVE_SECONDS, "total_storage", |node, _| in_batches(|| node.store.total_storage())),
        every(FIVE_SECONDS, "count_old_usage", |node, _| in_batches(|| node.store.count_old_usage(None))),
        every(FIVE_SECONDS, "index_runs", |node, _| {
            in_batches(|| node.store.index_runs(None).map_ok(|left| left == Backlog::More))
        }),
        every(FIVE_SECONDS, "index_threads", |node, _| {
            in_batches(|| node.store.index_threads(None).map_ok(|left| left == Backlog::More))
        }),
        every(FIVE_SECONDS, "delete_temporary_threads", |node, job| {
            one_by_one(
                job,
                |failed| node.store.spent_temporary_threads(failed),
                |id| node.delete_thread(id, None),
            )
        }),
        every(FIVE_SECONDS, "expire_files", |node, job| {
            one_by_one(job, |failed| node.store.expired_files(failed), |id| node.store.delete_file(id))
        }),
        every(MINUTE, "purge_deleted_threads", |node, job| {
            one_by_one(job, |failed| node.store.deleted_threads(failed), |id| node.purge_and_forget(id))
        }),
        every(MINUTE, "pause_schedules_of_removed_keys", |node, _| {
            in_batches(|| node.store.pause_schedules_of_removed_keys().map_ok(|()| false))
        }),
        every(MINUTE, "forget_nodes", |node, _| in_batches(|| node.store.forget_nodes().map_ok(|()| false))),
        every(MINUTE, "expire_idempotency_keys", |node, _| {
            in_batches(|| node.store.expire_idempotency_keys())
        }),
        every(MINUTE, "expire_deleted_histories", |node, _| {
            in_batches(|| node.store.expire_deleted_histories())
        }),
        every(MINUTE, "expire_tickets", |node, _| in_batches(|| node.store.expire_tickets())),
        every(MINUTE, "expire_deliveries", |node, _| in_batches(|| node.store.expire_deliveries())),
        with_retention(server.event_retention, "expire_events", |node, _| in_batches(|| expire_events(node))),
        with_retention(server.thread_retention, "delete_idle_threads", |node, job| {
            let idle = node.runtime.config.server.thread_retention.unwrap_or(Duration::MAX);
            one_by_one(
                job,
                move |failed| node.store.idle_threads(idle, failed),
                move |id| node.delete_thread(id, Some(idle)),
            )
        }),
    ]
}

pub(super) fn start(node: &Arc<Node>, tasks: &mut JoinSet<()>) {
    for job in jobs(&node.runtime.config.server) {
        if let Some(interval) = job.interval {
            tasks.spawn(repeat(node.clone(), job, interval));
        }
    }
}

async fn repeat(node: Arc<Node>, Job { name, run, .. }: Job, interval: Duration) {
    // Soon after the start, or a node that is restarted often would never get to it.
    sleep(SECOND).await;
    loop {
        if !node.is_leader.load(Ordering::Relaxed) {
            sleep(SECOND).await;
            continue;
        }
        if let Err(error) = run(&node, name).await {
            report_failure(name, &error);
        }
        sleep(interval).await;
    }
}

async fn expire_events(node: &Node) -> Result<bool, StoreError> {
    let Some(retention) = node.runtime.config.server.event_retention else { return Ok(false) };
    Ok(node.store.count_old_usage(None).await? || node.store.expire_logs(retention).await?)
}

async fn claim_unserved(node: &Arc<Node>) -> Result<bool, StoreError> {
    if node.draining.is_cancelled() || !node.log.health().is_writable() {
        return Ok(false);
    }
    let claims = node
        .store
        .claim_unserved(node.id, node.runtime.config.server.unserved_timeout, UNSERVED_BATCH)
        .await?;
    let more = claims.len() == UNSERVED_BATCH;
    claims.into_iter().for_each(|claim| task::spawn(node, claim, Resources::default(), None));
    Ok(more)
}

async fn wake_expired_callbacks(node: &Node) -> Result<bool, StoreError> {
    let woken = node.store.wake_expired_callbacks().await?;
    if woken {
        node.log.bus().tell_all(Notice::Work);
    }
    Ok(woken)
}
