//! The runs that this node is working on, and the signals that reach them.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    sync::atomic::{AtomicU64, Ordering},
};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::domain::{RunKey, ThreadId};

/// A run and an epoch. One node can hold a new claim on a run while the task of an old one is still ending.
pub(super) type ClaimId = (RunKey, i32);

#[derive(Clone, Default)]
pub(super) struct Signals {
    /// A client has asked for the run to end.
    pub cancel: CancellationToken,
    /// The run is no longer ours; drop it as it is.
    pub lost: CancellationToken,
}

#[derive(Default)]
pub(super) struct ClaimedRuns {
    claims: Mutex<BTreeMap<ClaimId, Signals>>,
    work_notices: AtomicU64,
}

impl ClaimedRuns {
    pub fn add(&self, claim: ClaimId, signals: Signals) {
        self.claims.lock().insert(claim, signals);
    }

    pub fn remove(&self, claim: ClaimId) {
        self.claims.lock().remove(&claim);
    }

    pub fn claims(&self) -> BTreeSet<ClaimId> {
        self.claims.lock().keys().copied().collect()
    }

    pub fn cancel(&self, key: RunKey) {
        self.signal((key, 0)..=(key, i32::MAX), |signals| &signals.cancel);
    }

    pub fn lose(&self, claim: ClaimId) {
        self.signal(claim..=claim, |signals| &signals.lost);
    }

    pub fn lose_thread(&self, thread_id: ThreadId) {
        let claim = |turn| (RunKey { thread_id, turn }, 0);
        self.signal(claim(0)..=claim(i32::MAX), |signals| &signals.lost);
    }

    fn signal(&self, claims: RangeInclusive<ClaimId>, which: fn(&Signals) -> &CancellationToken) {
        self.claims.lock().range(claims).for_each(|(_, signals)| which(signals).cancel());
    }

    /// How often a run has been queued, on any node. If that has not changed since a run was made,
    /// nothing waits behind it.
    pub fn work_notices(&self) -> u64 {
        self.work_notices.load(Ordering::SeqCst)
    }

    pub fn count_work_notice(&self) {
        self.work_notices.fetch_add(1, Ordering::SeqCst);
    }
}
