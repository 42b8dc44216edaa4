//! One claim, from reading where the run stands to letting go of it.

mod begun;
mod prepare;

use std::{panic::AssertUnwindSafe, pin::Pin, sync::Arc};

use futures_util::{
    FutureExt,
    future::{BoxFuture, MaybeDone, maybe_done},
};
use tracing::{Instrument, Span};

pub use self::begun::BegunRun;
use self::prepare::{FoldedLog, fold_log, job};
use super::{
    claimed::{ClaimId, Signals},
    host::{RunHost, memory::RunMemory},
    lanes::Place,
    node::Node,
    slots::Slot,
    titles::{TitleRequest, give_title},
};
use crate::{
    agent::{self, ClaimedRun, RunState},
    cpu,
    domain::{ErrorType, Event, ResumeReason, RunError, RunKind, Timestamp},
    log::Notice,
    shares::Held,
    store::{Claim, HistoryRows, Known, Release, StoreError, Unserved, retry_until_available},
    telemetry::metrics,
};

/// What a run holds on this node while it is worked on, beside its slot.
#[derive(Default)]
pub(super) struct Resources {
    pub held: Option<Arc<Held>>,
    pub place: Option<Place>,
    /// The history of a new run, if it was read with the snapshot for the run's admission.
    pub history: Option<HistoryRows>,
}

/// The work on one claim.
pub(super) struct RunTask {
    node: Arc<Node>,
    id: ClaimId,
    signals: Signals,
    span: Span,
    /// It may be polled before it is spawned.
    work: MaybeDone<BoxFuture<'static, Result<Capacity, StoreError>>>,
}

impl RunTask {
    pub fn new(node: &Arc<Node>, claim: Claim, resources: Resources) -> Self {
        let signals = Signals::default();
        let start = if claim.known == Known::Nothing {
            Start::FromLog(RunMemory::new(node, resources.held, resources.place))
        } else {
            Start::New(host_of_new_run(node, &claim, &signals, resources))
        };
        Self::starting(node, claim, signals, start)
    }

    fn starting(node: &Arc<Node>, claim: Claim, signals: Signals, start: Start) -> Self {
        if claim.cancel_requested {
            signals.cancel.cancel();
        }
        let id = (claim.key, claim.epoch);
        let span = tracing::info_span!("run", run_id = %claim.id, thread_id = %claim.key.thread_id, tenant = claim.owner.tenant());
        let work = work(node.clone(), claim, start, signals.clone()).instrument(span.clone());
        Self { node: node.clone(), id, signals, span, work: maybe_done(work.boxed()) }
    }

    /// The claim must be stored. `work_notices` is the node's count of them when the run was made, if it was made here.
    pub fn spawn(self, slot: Option<Slot>, work_notices: Option<u64>) {
        let Self { node, id, signals, span, mut work } = self;
        node.claimed.add(id, signals);
        node.tasks.clone().spawn(async move {
            (&mut work).await;
            drop(slot);
            let was_full = match Pin::new(&mut work).take_output().expect("the work is done") {
                Ok(capacity) => capacity == Capacity::WasFull,
                // The heartbeat gives the claim back as a crash.
                Err(error) => {
                    tracing::error!(parent: &span, %error, "cannot go on with the run");
                    true
                }
            };
            node.claimed.remove(id);
            if was_full || work_notices != Some(node.claimed.work_notices()) {
                node.look_for_work.notify_one();
            }
            if was_full || node.draining.is_cancelled() {
                node.log.bus().tell_peers([Notice::Work]);
            }
        });
    }
}

/// A new run's log is known to be empty, so its first reader need not query the store.
fn host_of_new_run(node: &Arc<Node>, claim: &Claim, signals: &Signals, resources: Resources) -> Box<RunHost> {
    let memory = RunMemory::new(node, resources.held, resources.place);
    Box::new(RunHost::new(node.clone(), claim, signals.clone(), 0, resources.history, memory))
}

enum Start {
    New(Box<RunHost>),
    FromLog(RunMemory),
}

/// How the node, and the owner's share of it, stood just before a run left it.
#[derive(PartialEq)]
enum Capacity {
    /// Other runs may be waiting for the slot, or this one for a node with memory.
    WasFull,
    HadRoom,
}

async fn work(node: Arc<Node>, claim: Claim, start: Start, signals: Signals) -> Result<Capacity, StoreError> {
    let node = &node;
    let Claim { key, epoch, .. } = claim;
    let owner = claim.owner.clone();
    let capacity = || if node.slots.are_full_for(&owner) { Capacity::WasFull } else { Capacity::HadRoom };
    let (host, mut log) = match start {
        Start::New(host) => (*host, FoldedLog::default()),
        Start::FromLog(memory) => {
            match signals.lost.run_until_cancelled(fold_log(&node.store, key)).await.transpose()? {
                Some(log) => {
                    (RunHost::new(node.clone(), &claim, signals.clone(), log.head, None, memory), log)
                }
                None => return Ok(capacity()),
            }
        }
    };

    let advance = async {
        if !claim.cancel_requested
            && let Some(Unserved { missing, expired: false }) = &claim.unserved
        {
            announce_wait(node, &host, missing);
            return Ok(Some(Release::Untouched));
        }
        let job = job(node, &host, claim, &mut log).await?;
        host.appender.book_to(&job.owner, job.spec.agent.as_deref());
        host.note_bytes(job.spec.input_bytes());
        let is_subagent = job.spec.options.depth > 0;
        let title = TitleRequest::of(node, &job, epoch);
        let title_run = (job.spec.kind == RunKind::Title).then_some(job.id);
        let start_title = async {
            if let Some(title) = title {
                host.appender.stored().await;
                Box::pin(title.start(node)).await;
            }
        };
        tokio::join!(cpu::carrying(|| host.bytes(), drive(node, &host, job, log.state)), start_title);
        if let Some(title_run) = title_run {
            host.appender.committed().await;
            // If this fails, housekeeping does it.
            Box::pin(give_title(node, title_run)).await.ok();
        }
        if is_subagent {
            // Its end or its pause wakes the runs above it.
            host.appender.committed().await;
            node.log.bus().tell_all(Notice::Work);
        }
        Ok::<_, StoreError>(None)
    };
    let finish_or_release = async {
        let (release, memory_needed) = tokio::select! {
            biased;
            () = host.time_to_hand_over() => (Some(Release::Handover), None),
            (why, bytes) = host.memory.shortage() => (Some(why), Some(bytes)),
            release = Box::pin(advance) => (release?, None),
        };
        host.appender.committed().await;
        if let Some(why) = release {
            retry_until_available(|| node.store.release(key, epoch, why, memory_needed)).await?;
        }
        if memory_needed.is_some() {
            metrics::run_awaits_memory();
            return Ok(Capacity::WasFull);
        }
        Ok::<_, StoreError>(capacity())
    };
    let capacity = tokio::select! {
        biased;
        () = host.lost() => capacity(),
        finished = finish_or_release => finished?,
    };
    Box::pin(host.cancel_if_paused_while_held()).await?;
    Ok(capacity)
}

fn announce_wait(node: &Node, host: &RunHost, missing: &[String]) {
    let missing = missing.join(", ");
    let seconds = node.runtime.config.server.unserved_timeout.as_secs_f64();
    tracing::warn!(missing, "no node can serve this run");
    metrics::unserved_run();
    let message =
        format!("no running node has what this run needs, and it waits up to {seconds} s for one: {missing}");
    host.appender.append([Event::Warning { message }], Timestamp::now(), None, vec![]);
}

/// Runs the loop. After a panic, it reads the log again and ends the run from there.
async fn drive(node: &Node, host: &RunHost, mut job: ClaimedRun, state: RunState) {
    if AssertUnwindSafe(agent::drive(&node.runtime, host, &job, state)).catch_unwind().await.is_ok() {
        return;
    }
    host.appender.committed().await;
    let Ok(FoldedLog { state, .. }) = fold_log(&node.store, job.key).await else { return };
    host.note_failure();
    job.resumed_after = ResumeReason::Recovery;
    job.failure = Some(RunError {
        error_type: ErrorType::Internal,
        message: "the server met a bug in this run; see its log".into(),
    });
    // A second panic leaves a claim without a task, which the heartbeat gives back as a crash.
    AssertUnwindSafe(agent::drive(&node.runtime, host, &job, state)).catch_unwind().await.ok();
}
