//! Finds runs that need a claimant: when told of one, and by polling.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::broadcast::{self, error::RecvError},
    time::{sleep, timeout},
};

use super::{
    lanes::Lanes,
    node::Node,
    task::{Resources, RunTask},
};
use crate::{
    log::Notice,
    store::{ClaimRoom, StoreError},
};

const POLL_INTERVAL: Duration = Duration::from_millis(750);
/// Lets a burst of notices share one query.
const SPACING: Duration = Duration::from_millis(5);
/// Small enough that nodes which look at the same moment share a backlog.
const BATCH: usize = 32;
const CLAIM_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) async fn handle_notices(node: Arc<Node>, mut notices: broadcast::Receiver<Notice>) {
    loop {
        match notices.recv().await {
            Ok(Notice::Appended(_)) => continue,
            Ok(Notice::Deleted(thread_id)) => node.claimed.lose_thread(thread_id),
            Ok(Notice::Cancel(key)) => node.claimed.cancel(key),
            Ok(Notice::Work) | Err(RecvError::Lagged(_)) => node.claimed.count_work_notice(),
            Err(RecvError::Closed) => return,
        }
        node.look_for_work.notify_one();
    }
}

pub(super) async fn claim_runs(node: Arc<Node>) {
    let mut lanes = Lanes::default();
    loop {
        // A drain waits for a claim that is under way, and then for its runs.
        let under_way = node.tasks.token();
        if !node.draining.is_cancelled() && node.log.health().is_writable() {
            // A claim whose answer is lost leaves runs without a task, which the heartbeat gives back.
            match timeout(CLAIM_TIMEOUT, claim_batch(&node, &mut lanes)).await {
                Ok(Ok(claimed)) if claimed >= BATCH => node.look_for_work.notify_one(),
                Ok(Ok(_) | Err(StoreError::Unavailable(_))) | Err(_) => {}
                Ok(Err(error)) => tracing::error!(%error, "cannot claim runs"),
            }
        }
        drop(under_way);
        sleep(SPACING).await;
        timeout(POLL_INTERVAL, node.look_for_work.notified()).await.ok();
    }
}

async fn claim_batch(node: &Arc<Node>, lanes: &mut Lanes) -> Result<usize, StoreError> {
    let (mut last_owner, mut slots) = node.slots.reserve(BATCH).await;

    let shares = &node.slots.shares;
    let room = ClaimRoom {
        runs: slots.len(),
        cancels: BATCH,
        per_end_user: shares.each,
        of_end_users: shares.short_of(shares.each.min(BATCH)),
        lane_owners: lanes.last_owners(),
    };
    let claims =
        node.store.claim(node.id, &node.offers, &last_owner, &room, &node.runtime.config.quota).await?;
    let claimed = claims.len();
    for claim in claims {
        // Ending a cancelled run takes no capacity.
        let slot = if claim.cancel_requested { None } else { slots.pop() };
        // A new run may have taken the last of the share meanwhile. It is then passed by this one.
        let slot = slot.map(|slot| slot.with(shares.try_take(&claim.owner).unwrap_or_default()));
        let mut place = None;
        if slot.is_some() {
            match claim.lane {
                Some(lane) => place = Some(lanes.take(node, lane, &claim)),
                None => last_owner.clone_from(&claim.owner),
            }
        }
        RunTask::new(node, claim, Resources { place, ..Resources::default() }).spawn(slot, None);
    }
    if room.runs > 0 {
        node.slots.set_has_backlog(slots.is_empty());
    }
    Ok(claimed)
}
