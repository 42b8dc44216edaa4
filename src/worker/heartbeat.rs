//! Renews the lease, checks this node's runs against the database's view, and takes over from dead nodes.

use std::{
    collections::BTreeSet,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use tokio::time::{Instant, sleep, timeout};

use super::{claimed::ClaimId, node::Node};
use crate::{
    log::Notice,
    store::{HeldRun, LeaseConnection, Release, Renewal, StoreError},
};

const LONGEST_INTERVAL: Duration = Duration::from_secs(1);
const RETRY_DELAY: Duration = Duration::from_millis(200);
/// How long a claim may be stored without its task having started.
const UNSTARTED_AFTER: Duration = Duration::from_secs(2);

pub(super) struct Heartbeat {
    node: Arc<Node>,
    connection: LeaseConnection,
    lease: Duration,
    last_renewal: Instant,
    /// When every living node will have had a whole lease to renew, since the database was last unavailable.
    take_over_from: Instant,
    /// Claims of this node that had no task at `suspected_at`.
    suspects: BTreeSet<ClaimId>,
    suspected_at: Instant,
}

impl Heartbeat {
    pub async fn start(node: Arc<Node>) -> Result<Self, StoreError> {
        let lease = node.runtime.config.server.lease;
        let mut connection = LeaseConnection::new(&node.store, node.id, lease, node.offers.clone());
        let Renewal { database_uptime: uptime, is_leader, .. } = connection.renew().await?;
        node.is_leader.store(is_leader, Ordering::Relaxed);
        let now = Instant::now();
        let take_over_from = now + lease.saturating_sub(uptime);
        Ok(Self {
            node,
            connection,
            lease,
            last_renewal: now,
            take_over_from,
            suspects: BTreeSet::new(),
            suspected_at: now,
        })
    }

    pub async fn run(mut self) {
        let mut unavailable = false;
        loop {
            let interval = (self.lease / 6).min(LONGEST_INTERVAL);
            sleep(if unavailable { interval.min(RETRY_DELAY) } else { interval }).await;
            match (self.beat(unavailable).await, unavailable) {
                (Ok(()), true) => tracing::info!("the database is back"),
                (Err(error), false) => {
                    tracing::warn!(%error, "cannot renew the lease; runs wait for the database")
                }
                _ => continue,
            }
            unavailable = !unavailable;
        }
    }

    async fn beat(&mut self, was_unavailable: bool) -> Result<(), StoreError> {
        let working = self.node.claimed.claims();
        let renewal = self.connection.renew().await?;
        let now = Instant::now();
        // A long gap means that we, or the database, stood still; the others may have too.
        if was_unavailable || now - self.last_renewal > self.lease / 2 {
            self.take_over_from = now + self.lease;
        }
        self.last_renewal = now;
        self.node.log.bus().set_has_peers(renewal.has_peers);
        self.node.has_quotas.store(renewal.has_quotas, Ordering::Relaxed);
        self.node.is_leader.store(renewal.is_leader, Ordering::Relaxed);

        let unstarted = self.reconcile(&working, &renewal.held, now);
        let take_over = renewal.has_orphans && now >= self.take_over_from;
        if take_over || !unstarted.is_empty() {
            // On the pool, where it may have to wait; the next beat must not.
            tokio::spawn(timeout(self.lease, requeue(self.node.clone(), unstarted, take_over)));
        }
        Ok(())
    }

    /// Passes on what notices may have missed, and returns the claims that nobody here is working on.
    fn reconcile(&mut self, working: &BTreeSet<ClaimId>, held: &[HeldRun], now: Instant) -> Vec<ClaimId> {
        let claimed = &self.node.claimed;
        held.iter().filter(|run| run.cancel_requested).for_each(|run| claimed.cancel(run.key));
        let held: BTreeSet<ClaimId> = held.iter().map(|run| (run.key, run.epoch)).collect();
        working.difference(&held).for_each(|claim| claimed.lose(*claim));

        if now - self.suspected_at < UNSTARTED_AFTER {
            return Vec::new();
        }
        let suspects: BTreeSet<ClaimId> = held.difference(working).copied().collect();
        let unstarted = suspects.intersection(&self.suspects).copied().collect();
        self.suspects = suspects;
        self.suspected_at = now;
        unstarted
    }
}

/// A failure here is tried again on a later beat.
async fn requeue(node: Arc<Node>, unstarted: Vec<ClaimId>, take_over: bool) -> Result<(), StoreError> {
    for (key, epoch) in unstarted {
        // As a crash, so that a run that can never be worked on fails in the end.
        node.store.release(key, epoch, Release::Crash, None).await?;
    }
    if take_over {
        let runs = node.store.release_orphans().await?;
        tracing::info!(runs, "taking over from a node whose lease has lapsed");
    }
    node.log.bus().tell_all(Notice::Work);
    Ok(())
}
