//! Brings other nodes' events into the hub: one read per run, however many follow it. Notices make
//! that quick, and polling makes it certain.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::broadcast::{self, error::RecvError},
    task::JoinSet,
    time::{Instant, sleep},
};

use super::{Bus, Notice, hub::Hub};
use crate::{
    domain::ThreadId,
    store::{Activity, LogState, Store, retry_until_available},
};

const RUNS_PER_READ: usize = 64;
const POLL_INTERVAL: Duration = Duration::from_millis(750);
/// How much older than its commit a change to a thread may be dated.
const COMMIT_SLACK: Duration = Duration::from_secs(5);
/// Catches a turn whose notice was lost and whose commit took even longer.
const SWEEP_INTERVAL: Duration = Duration::from_secs(300);

pub(super) fn start(store: Store, hub: Arc<Hub>, bus: &Bus, tasks: &mut JoinSet<()>) {
    tasks.spawn(read_stale(store.clone(), hub.clone()));
    tasks.spawn(handle_notices(bus.subscribe(), hub.clone()));
    tasks.spawn(poll(store, hub));
}

async fn read_stale(store: Store, hub: Arc<Hub>) {
    loop {
        for topics in hub.take_stale().await.chunks(RUNS_PER_READ) {
            let wanted: Vec<_> = topics.iter().map(|topic| (topic.key, topic.tail.borrow().head)).collect();
            match retry_until_available(|| store.with_outage_deadline(store.read_logs(&wanted))).await {
                Ok(pages) => {
                    for (topic, page) in topics.iter().zip(pages) {
                        if topic.update(|tail| tail.add_page(page)) {
                            hub.mark_stale([topic.key]);
                        }
                    }
                }
                Err(error) => tracing::error!(%error, "cannot read logs"),
            }
        }
    }
}

async fn handle_notices(mut notices: broadcast::Receiver<Notice>, hub: Arc<Hub>) {
    loop {
        match notices.recv().await {
            Ok(Notice::Appended(key)) => hub.mark_stale([key]),
            Ok(Notice::Deleted(thread_id)) => end_streams(&hub, thread_id),
            Ok(_) | Err(RecvError::Lagged(_)) => {}
            Err(RecvError::Closed) => return,
        }
    }
}

/// Idle thread streams wait for turns that do not exist yet. Rather than ask about each of them, this
/// asks which threads have had any activity.
async fn poll(store: Store, hub: Arc<Hub>) {
    let mut polled = Instant::now();
    let mut swept = Instant::now();
    loop {
        sleep(POLL_INTERVAL).await;
        let now = Instant::now();
        let remote = hub.remote();
        let sweep = now - swept > SWEEP_INTERVAL;
        if sweep {
            swept = now;
        }
        hub.mark_stale(remote.iter().filter(|(_, absent)| sweep || !absent).map(|(key, _)| *key));
        if remote.iter().any(|(_, absent)| *absent) {
            match retry_until_available(|| store.recent_activity(polled.elapsed() + COMMIT_SLACK)).await {
                Ok(threads) => threads.into_iter().for_each(|activity| apply_activity(&hub, activity)),
                Err(error) => tracing::error!(%error, "cannot poll for new turns"),
            }
        }
        polled = now;
    }
}

fn apply_activity(hub: &Hub, Activity { thread_id, last_turn }: Activity) {
    match last_turn {
        Some(last_turn) => {
            hub.mark_stale(hub.of_thread(thread_id, 0..=last_turn).iter().map(|topic| topic.key))
        }
        None => end_streams(hub, thread_id),
    }
}

fn end_streams(hub: &Hub, thread_id: ThreadId) {
    for topic in hub.of_thread(thread_id, 0..=i32::MAX) {
        topic.update(|tail| tail.advance(LogState::Gone));
    }
}
