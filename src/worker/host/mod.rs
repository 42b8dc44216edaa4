//! Gives the agent loop the log, the store and its sub-agents, for one claim.

pub(super) mod reservation;

use std::{
    future::pending,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{sync::RwLock, time::Instant};

use super::{ReadAhead, claimed::Signals, node::Node};
use crate::{
    agent::Host,
    builtin::{Builtin, CallError, Output, PromptRequest, RunContext},
    domain::{
        Allowance, CallOutcome, Callback, CallbackToken, ChildRequest, Effect, Event, FileId, InitialContext,
        Input, Owner, PastCall, PlannedCall, RequestRecord, Role, Run, RunId, RunKey, RunSpec, RunSummary,
        ThreadId, Timestamp, ToolCall, Usage, Wait,
    },
    log::{Appender, Notice},
    store::{Claim, Known, ParentCall, StoreError, retry_until_available},
    tool::ToolFailure,
};

pub(super) struct RunHost {
    pub appender: Appender,
    pub node: Arc<Node>,
    pub key: RunKey,
    id: RunId,
    pub owner: Owner,
    epoch: i32,
    signals: Signals,
    /// The thread is known to have no messages yet.
    thread_is_empty: AtomicBool,
    read_ahead: Mutex<Option<ReadAhead>>,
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
        read_ahead: Option<ReadAhead>,
    ) -> Self {
        Self {
            appender: node.log.appender(claim.key, claim.id, claim.epoch, head),
            node,
            key: claim.key,
            id: claim.id,
            owner: claim.owner.clone(),
            epoch: claim.epoch,
            signals,
            thread_is_empty: AtomicBool::new(claim.known == Known::EmptyThread),
            read_ahead: Mutex::new(read_ahead),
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

    /// Queries the store, through an outage too. After any other error the claim is dropped, and the
    /// heartbeat gives it back as a crash.
    pub async fn query<T, F: Future<Output = Result<T, StoreError>>>(&self, query: impl FnMut() -> F) -> T {
        match retry_until_available(query).await {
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
    fn append(
        &self,
        events: impl IntoIterator<Item = Event>,
        time: Timestamp,
        summary: Option<RunSummary>,
        effects: Vec<Effect>,
    ) {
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

    async fn initial_context(&self, prompt: Option<PromptRequest>) -> InitialContext {
        let thread_is_empty = self.thread_is_empty.swap(false, Ordering::Relaxed);
        let read = || async {
            let ahead = self.read_ahead.lock().take();
            match ahead {
                Some(ahead) => {
                    ahead.await.unwrap_or_else(|error| Err(StoreError::Unavailable(error.to_string())))
                }
                None => self.node.initial_context(self.key, thread_is_empty, prompt.as_ref()).await,
            }
        };
        let context = self.query(read).await;
        self.note_bytes(context.messages.iter().map(|(_, body)| body.bytes()).sum());
        context
    }

    async fn call_builtin(
        &self,
        builtin: &dyn Builtin,
        run: &RunContext,
        call: &ToolCall,
    ) -> Result<Output, ToolFailure> {
        let attempt = || async {
            match builtin.call(&self.node.store, run, call).await {
                Ok(output) => Ok(Ok(output)),
                Err(CallError::Failed(failure)) => Ok(Err(failure)),
                Err(CallError::Store(error)) => Err(error),
            }
        };
        self.query(attempt).await
    }

    async fn file(&self, owner: &Owner, id: FileId) -> Option<Vec<u8>> {
        self.query(|| self.node.store.whole_file(owner, id))
            .await
            .inspect(|bytes| self.note_bytes(bytes.len()))
    }

    async fn has_result(&self, call_id: &str) -> bool {
        let ids = [call_id.into()];
        !self.query(|| self.node.store.results_of(self.key.thread_id, &ids)).await.is_empty()
    }

    async fn calls_of(&self, run: RunId) -> Vec<PastCall> {
        self.appender.committed().await;
        self.query(|| self.node.store.calls_of(run)).await
    }

    async fn child(&self, call_id: &str, request: ChildRequest) -> Result<Run, String> {
        self.query(|| async {
            if let Some(child) = self.node.store.child_run(self.id, call_id).await? {
                return Ok(Ok(child));
            }
            let call = ParentCall {
                owner: self.owner.clone(),
                key: self.key,
                run_id: self.id,
                epoch: self.epoch,
                call_id: call_id.into(),
            };
            self.node.service().start_subagent(call, request.clone()).await
        })
        .await
    }

    async fn subagents(&self, children: &[RunId]) -> Vec<Run> {
        self.query(|| self.node.store.subagents(children)).await
    }

    async fn answer_before_last(&self, thread: ThreadId) -> Option<String> {
        let page = self.query(|| self.node.store.messages(thread, None, true, 200)).await;
        let mut answers: Vec<_> =
            page.items.into_iter().filter(|it| it.body.role == Role::Assistant).collect();
        answers.sort_by_key(|answer| answer.block_id);
        answers.into_iter().nth_back(1).map(|answer| answer.content)
    }

    async fn cancel_children(&self) {
        for child in self.query(|| self.node.store.unfinished_children(self.id)).await {
            self.query(|| self.node.cancel(child)).await;
        }
    }

    async fn open_callback(&self, call: &ToolCall, token: &CallbackToken, timeout: Duration) -> Timestamp {
        let claim = (self.id, self.epoch);
        let hash = token.hash();
        self.query(|| self.node.store.open_callback(claim, &call.id, &call.name, &hash, timeout)).await
    }

    async fn callback(&self, call_id: &str, reported: i32) -> Option<Callback> {
        self.query(|| self.node.store.callback(self.id, call_id, reported)).await
    }

    async fn settle_callback(&self, call_id: &str, outcome: &CallOutcome) {
        self.query(|| self.node.store.settle_callback(self.id, call_id, outcome)).await;
    }

    async fn release_until(&self, wait: &Wait) {
        self.query(|| self.node.store.release_until((self.id, self.epoch), wait)).await;
        // News may have come while the run was claimed, which the next claim finds.
        self.node.log.bus().tell_all(Notice::Work);
    }

    async fn steering(&self, read: i32) -> Vec<RunSpec> {
        let specs = self.query(|| self.node.store.steering(self.id, read)).await;
        self.note_bytes(specs.iter().flat_map(|spec| &spec.input).map(Input::bytes).sum());
        specs
    }

    async fn close_steering(&self, unless_over: Option<i32>) -> i32 {
        self.query(|| self.node.store.close_steering((self.id, self.epoch), unless_over)).await
    }

    async fn usage_of_others(&self, root: RunId) -> Usage {
        let mut used = Usage::default();
        for summary in self.query(|| self.node.store.family(root, self.id)).await {
            used += summary.outcome.usage;
        }
        used
    }

    fn knows_of_quotas(&self) -> bool {
        self.node.knows_of_quotas()
    }

    async fn reserve_call(&self, call: &PlannedCall) -> Allowance {
        // Boxed, or every run would carry the state of this wait.
        Box::pin(self.wait_for_allowance(call)).await
    }
}
