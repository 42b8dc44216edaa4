//! Gives the agent loop the log, the store and its sub-agents, for one claim.

use std::{
    future::pending,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use parking_lot::Mutex;
use tokio::{sync::RwLock, time::Instant};

use super::{Node, roster::Signals, seats::Seat};
use crate::{
    agent::Host,
    domain::{BlockId, Draft, Event, Gauge, Json, Owner, Run, RunId, RunKey, RunSpec, RunState, Usage},
    log::{Appender, Notice},
    store::{Claim, NewRun, Placement, Start, StoreError, patiently},
};

pub(super) struct RunHost {
    pub appender: Appender,
    node: Arc<Node>,
    key: RunKey,
    id: RunId,
    owner: Owner,
    epoch: i32,
    signals: Signals,
    /// The thread is known to have no messages yet.
    blank: AtomicBool,
    seat: Mutex<Option<Seat>>,
    /// Read by calls that cannot be repeated, written by the handover.
    shield: RwLock<()>,
}

impl RunHost {
    pub fn new(node: Arc<Node>, claim: &Claim, signals: Signals, head: i64) -> Self {
        Self {
            appender: node.log.appender(claim.key, claim.id, claim.epoch, head),
            node,
            key: claim.key,
            id: claim.id,
            owner: claim.owner.clone(),
            epoch: claim.epoch,
            signals,
            blank: AtomicBool::new(claim.start == Start::NewThread),
            seat: Mutex::new(None),
            shield: RwLock::new(()),
        }
    }

    pub fn sit(&self, seat: Option<Seat>) {
        *self.seat.lock() = seat;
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
        self.node.hand_over_now.run_until_cancelled(self.shield.write()).await;
    }

    /// Asks the store, through an outage too. After any other error the claim is dropped, and the
    /// heartbeat gives it back as a crash.
    async fn ask<T, F: Future<Output = Result<T, StoreError>>>(&self, query: impl FnMut() -> F) -> T {
        match patiently(query).await {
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

impl Host for RunHost {
    fn append(&self, events: impl IntoIterator<Item = Event>, state: Option<RunState>) {
        self.appender.append(events, state);
    }

    async fn room(&self) {
        self.appender.room().await;
    }

    async fn commit(&self) {
        let mut asked = Instant::now();
        self.appender.committed().await;
        // The commit proves the claim only as of when it was sent, and we may have been frozen since.
        while asked.elapsed() > self.node.runtime.config.server.lease / 2 {
            asked = Instant::now();
            if !self.ask(|| self.node.store.holds(self.key, self.epoch)).await {
                self.signals.lost.cancel();
                pending::<()>().await;
            }
        }
    }

    async fn cancelled(&self) {
        self.signals.cancel.cancelled().await;
    }

    async fn shield(&self) -> impl Send {
        self.shield.read().await
    }

    fn step_aside(&self) -> impl Send {
        struct Aside<'a>(&'a RunHost);

        impl Drop for Aside<'_> {
            fn drop(&mut self) {
                self.0.sit(Some(self.0.node.seats.squeeze_in()));
            }
        }

        let was_full = self.node.seats.are_full();
        self.sit(None);
        if was_full {
            self.node.log.bus().tell_all(Notice::Work);
        }
        Aside(self)
    }

    async fn context(&self) -> Vec<(BlockId, Draft)> {
        if self.blank.swap(false, Ordering::Relaxed) {
            return Vec::new();
        }
        self.ask(|| self.node.store.context(self.key.thread_id)).await
    }

    async fn block(&self, id: BlockId) -> Option<Draft> {
        self.ask(|| self.node.store.message(self.key.thread_id, id)).await.map(|message| message.body)
    }

    async fn results_of(&self, call_ids: &[String]) -> Vec<(String, BlockId)> {
        self.appender.committed().await;
        self.ask(|| self.node.store.results_of(self.key.thread_id, call_ids)).await
    }

    async fn gauge(&self) -> Option<Gauge> {
        self.ask(|| self.node.store.latest_gauge(self.key)).await
    }

    async fn child(&self, call_id: &str, spec: RunSpec) -> Run {
        self.ask(|| async {
            if let Some(child) = self.node.store.child_run(self.id, call_id).await? {
                return Ok(child);
            }
            let (owner, call_id) = (self.owner.clone(), call_id.into());
            let placement = Placement::Subagent {
                owner,
                parent: self.key,
                parent_id: self.id,
                parent_epoch: self.epoch,
                call_id,
            };
            self.node
                .submit(NewRun { placement, spec: spec.clone(), metadata: Json::new(), idempotency: None })
                .await
        })
        .await
    }

    async fn watch(&self, child: &Run, done: impl Fn(&Run) -> bool + Send + Sync) -> Option<Run> {
        match self.node.log.wait(child.key(), child.id, &done).await {
            Ok(run) if done(&run) => Some(run),
            Err(StoreError::NotFound(_)) => None,
            // The node is stopping, or the store is broken.
            _ => {
                self.signals.lost.cancel();
                pending().await
            }
        }
    }

    async fn cancel_children(&self) {
        for child in self.ask(|| self.node.store.unfinished_children(self.id)).await {
            self.ask(|| self.node.cancel(child)).await;
        }
    }

    async fn delegated_usage(&self) -> Vec<Usage> {
        let states = self.ask(|| self.node.store.descendants(self.id)).await;
        // One that never got an answer from its model has nothing to count.
        states
            .into_iter()
            .map(|state| state.outcome)
            .filter(|it| it.output.is_some() || it.usage != Usage::default())
            .map(|it| it.usage)
            .collect()
    }
}
