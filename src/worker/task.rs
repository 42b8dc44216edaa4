//! One claim, from reading where the run stands to letting go of it.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use tracing::Instrument;

use super::{claimed::Signals, host::RunHost, node::Node, slots::Slot};
use crate::{
    agent::{self, Job, RunState},
    domain::{ErrorType, ResumeReason, RunError, RunKey},
    log::Notice,
    store::{Claim, Known, Store, StoreError, retry_until_available},
};

/// A run fails when it has lost its node this often, since it may be the cause.
const MAX_CRASHES: i32 = 4;

/// Works on a claim. `work_notices` is the node's count of them when the run was made, if it was made here.
pub(super) fn spawn(node: &Arc<Node>, claim: Claim, slot: Option<Slot>, work_notices: Option<u64>) {
    let id = (claim.key, claim.epoch);
    let signals = node.claimed.add(id);
    if claim.cancel_requested {
        signals.cancel.cancel();
    }
    let span = tracing::info_span!("run", run_id = %claim.id, thread_id = %claim.key.thread_id);
    // A new run's log is known to be empty, so its first reader need not query the store.
    let host =
        (claim.known != Known::Nothing).then(|| RunHost::new(node.clone(), &claim, signals.clone(), 0));
    let node = node.clone();
    node.tasks.clone().spawn(
        async move {
            let was_full = work(&node, claim, host, slot, signals).await;
            node.claimed.remove(id);
            if was_full || work_notices != Some(node.claimed.work_notices()) {
                node.look_for_work.notify_one();
            }
            if was_full || node.draining.is_cancelled() {
                node.log.bus().tell_peers([Notice::Work]);
            }
        }
        .instrument(span),
    );
}

/// Returns whether the node was full just before this run left it.
async fn work(
    node: &Arc<Node>,
    claim: Claim,
    host: Option<RunHost>,
    slot: Option<Slot>,
    signals: Signals,
) -> bool {
    let (host, state) = match host {
        Some(host) => (host, RunState::default()),
        None => match signals.lost.run_until_cancelled(replay(&node.store, claim.key)).await.flatten() {
            Some((state, head)) => (RunHost::new(node.clone(), &claim, signals, head), state),
            None => return node.slots.are_full(),
        },
    };
    host.hold_slot(slot);
    let (key, epoch) = (claim.key, claim.epoch);
    let finish_or_hand_over = async {
        let finished = tokio::select! {
            biased;
            () = host.time_to_hand_over() => false,
            () = Box::pin(drive(node, &host, job(claim), state)) => true,
        };
        host.appender.committed().await;
        if !finished && let Err(error) = retry_until_available(|| node.store.release(key, epoch, false)).await
        {
            tracing::error!(%error, "cannot hand the run over");
        }
    };
    tokio::select! {
        biased;
        () = host.lost() => {}
        () = finish_or_hand_over => {}
    }
    node.slots.are_full()
}

fn job(claim: Claim) -> Job {
    let Claim { key, id, owner, spec, answers, crashes, handed_over, .. } = claim;
    let failure = (crashes >= MAX_CRASHES).then(|| RunError {
        error_type: ErrorType::Crashed,
        message: format!("the run has lost its server {crashes} times, and may be the cause"),
    });
    let resumed_after = if handed_over { ResumeReason::Handover } else { ResumeReason::Recovery };
    Job { key, id, owner, spec, resumed_after, answers, failure }
}

/// Runs the loop. After a panic, it reads the log again and ends the run from there.
async fn drive(node: &Node, host: &RunHost, mut job: Job, state: RunState) {
    if AssertUnwindSafe(agent::drive(&node.runtime, host, &job, state)).catch_unwind().await.is_ok() {
        return;
    }
    host.appender.committed().await;
    let Some((state, _)) = replay(&node.store, job.key).await else { return };
    job.resumed_after = ResumeReason::Recovery;
    job.failure = Some(RunError {
        error_type: ErrorType::Internal,
        message: "the server met a bug in this run; see its log".into(),
    });
    // A second panic leaves a claim without a task, which the heartbeat gives back as a crash.
    AssertUnwindSafe(agent::drive(&node.runtime, host, &job, state)).catch_unwind().await.ok();
}

/// Folds the stored log, a page at a time. Returns where the run stands, and its last `seq`.
async fn replay(store: &Store, key: RunKey) -> Option<(RunState, i64)> {
    let fold = async {
        let (mut state, mut seq) = (RunState::default(), 0);
        loop {
            let page = retry_until_available(|| store.read_log(key, seq)).await?;
            if let Some(chunk) = &page.chunk {
                chunk.events().try_for_each(|(_, line)| state.replay(line))?;
                seq = chunk.last_seq;
            }
            if page.chunk.is_none() || seq >= page.head {
                return Ok::<_, StoreError>((state, seq));
            }
        }
    };
    fold.await.inspect_err(|error| tracing::error!(%error, "cannot read the run's log")).ok()
}
