//! Gives the agent loop the log, the store and its sub-agents, for one claim.

mod children;
mod data;
mod history;
mod inbox;
pub(super) mod memory;
pub(super) mod reservation;

use std::{
    future::pending,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
};

use parking_lot::Mutex;
use tokio::{sync::RwLock, time::Instant};

use self::memory::RunMemory;
use super::{claimed::Signals, node::Node};
use crate::{
    agent::{Host, Writer},
    domain::{Effect, Event, Owner, RequestRecord, RunId, RunKey, RunStatus, RunSummary, Timestamp, Wait},
    log::{Appender, Notice},
    store::{Claim, HistoryRows, Known, StoreError, retry_until_available},
};

pub(super) struct RunHost {
    pub appender: Appender,
    pub node: Arc<Node>,
    pub key: RunKey,
    id: RunId,
    pub owner: Owner,
    epoch: i32,
    signals: Signals,
    pub memory: RunMemory,
    /// The run is only to be ended with an error.
    has_failed: AtomicBool,
    has_paused: AtomicBool,
    /// The run has started before, so its input is in the thread.
    has_started: bool,
    /// The thread is known to have no messages yet.
    thread_is_empty: AtomicBool,
    history: Mutex<Option<HistoryRows>>,
    /// The size of the input and the history that the run holds.
    bytes: AtomicUsize,
    /// Read by calls that cannot be repeated, written by the handover.
    handover: RwLock<()>,
}

impl RunHost {
    pub fn new(
        node: Arc<Node>,
        claim: &Claim,
        signals: Signals,
        head: i64,
        history: Option<HistoryRows>,
        memory: RunMemory,
    ) -> Self {
        Self {
            appender: node.log.appender(claim.key, claim.id, claim.epoch, head),
            node,
            key: claim.key,
            id: claim.id,
            owner: claim.owner.clone(),
            epoch: claim.epoch,
            signals,
            memory,
            has_started: claim.started,
            has_failed: AtomicBool::new(false),
            has_paused: AtomicBool::new(false),
            thread_is_empty: AtomicBool::new(claim.known == Known::EmptyThread),
            history: Mutex::new(history),
            bytes: AtomicUsize::new(0),
            handover: RwLock::new(()),
        }
    }

    pub fn note_bytes(&self, bytes: usize) {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    pub fn note_failure(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.signals.cancel.is_cancelled()
    }

    fn is_ending(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed) || self.is_cancelled()
    }

    /// A pause on a thread that a person has taken meanwhile would keep both that person and the user waiting.
    pub async fn cancel_if_paused_while_held(&self) -> Result<(), StoreError> {
        if self.has_paused.load(Ordering::Relaxed)
            && let Some(root) =
                retry_until_available(|| self.node.store.run_on_held_root(self.key.thread_id)).await?
        {
            retry_until_available(|| self.node.cancel(root)).await?;
        }
        Ok(())
    }

    /// Resolves once the run is no longer ours.
    pub async fn lost(&self) {
        tokio::select! {
            () = self.signals.lost.cancelled() => {}
            () = self.appender.refused() => {}
        }
    }

    /// Resolves when the node is draining and the run should be dropped, for another node to carry on.
    pub async fn time_to_hand_over(&self) {
        self.node.hand_over.cancelled().await;
        self.node.hand_over_now.run_until_cancelled(self.handover.write()).await;
    }

    /// Queries the store once the run is in it, through an outage too. After any other error the claim is dropped, and the
    /// heartbeat gives it back as a crash.
    pub async fn query<T, F: Future<Output = Result<T, StoreError>>>(&self, query: impl FnMut() -> F) -> T {
        self.appender.stored().await;
        self.or_give_up(retry_until_available(query).await).await
    }

    /// Never resolves for an error.
    async fn or_give_up<T>(&self, outcome: Result<T, StoreError>) -> T {
        match outcome {
            Ok(answer) => return answer,
            // The claim is lost or cancelled, and the signal for that is on its way.
            Err(StoreError::NotFound(_)) => {}
            Err(error) => {
                tracing::error!(%error, "cannot go on with the run");
                self.signals.lost.cancel();
            }
        }
        pending().await
    }
}

impl Host for RunHost {}

impl Writer for RunHost {
    fn append(
        &self,
        events: impl IntoIterator<Item = Event>,
        time: Timestamp,
        summary: Option<RunSummary>,
        effects: Vec<Effect>,
    ) {
        if let Some(summary) = &summary {
            self.has_paused.store(summary.status == RunStatus::Paused, Ordering::Relaxed);
        }
        self.appender.append(events, time, summary, effects);
    }

    fn append_request(&self, record: RequestRecord) {
        self.appender.append_request(record);
    }

    async fn wait_for_room(&self) {
        self.appender.wait_for_room().await;
    }

    async fn commit(&self) {
        let mut asked = Instant::now();
        self.appender.committed().await;
        self.node.log.health().writable().await;
        // The commit proves the claim only as of when it was sent, and we may have been frozen since.
        while asked.elapsed() > self.node.runtime.config.server.lease / 2 {
            asked = Instant::now();
            if !self.query(|| self.node.store.holds(self.key, self.epoch)).await {
                self.signals.lost.cancel();
                pending::<()>().await;
            }
        }
    }

    async fn cancelled(&self) {
        self.signals.cancel.cancelled().await;
    }

    async fn delay_handover(&self) -> impl Send {
        self.handover.read().await
    }

    async fn release_until(&self, wait: &Wait) {
        self.query(|| self.node.store.release_until((self.id, self.epoch), wait)).await;
        // News may have come while the run was claimed, which the next claim finds.
        self.node.log.bus().tell_all(Notice::Work);
    }
}
