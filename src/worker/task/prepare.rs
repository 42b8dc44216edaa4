//! Reads what a claimed run needs in order to go on. What cannot be read fails that run, and no other.

use futures_util::TryFutureExt;

use crate::{
    agent::{ClaimedRun, RunState},
    cpu,
    domain::{ErrorType, ResumeReason, RunError, RunKey},
    store::{Carried, Claim, Known, Store, StoreError, Unserved, retry_until_available},
    worker::{host::RunHost, lanes::MAX_CRASHES, node::Node, run_memory::Contents},
};

/// Where a stored log leaves its run.
#[derive(Default)]
pub(super) struct FoldedLog {
    pub state: RunState,
    /// The last `seq`.
    pub head: i64,
    /// Why some events were passed over.
    pub damage: Option<String>,
}

/// Folds the stored log, a page at a time.
pub(super) async fn fold_log(store: &Store, key: RunKey) -> Result<FoldedLog, StoreError> {
    let mut log = FoldedLog::default();
    loop {
        let page = retry_until_available(|| store.read_log(key, log.head)).await?;
        let Some(chunk) = page.chunk else { return Ok(log) };
        if page.damaged {
            log.damage.get_or_insert_with(|| format!("some events after seq {} are damaged", log.head));
        }
        cpu::sized(chunk.lines.len(), || {
            for (seq, line) in chunk.events() {
                if let Err(error) = log.state.apply_line(line) {
                    log.damage.get_or_insert_with(|| format!("event {seq}: {}", StoreError::from(error)));
                }
            }
        });
        log.head = chunk.last_seq;
        if log.head >= page.head {
            return Ok(log);
        }
    }
}

/// The run as the loop takes it.
pub(super) async fn job(
    node: &Node,
    host: &RunHost,
    claim: Claim,
    log: &mut FoldedLog,
) -> Result<ClaimedRun, StoreError> {
    let Claim { key, id, owner, spec, answers, crashes, handed_over, started, unserved, known, .. } = claim;
    if crashes >= MAX_CRASHES || unserved.is_some() {
        host.note_failure();
    }
    if let Some(bytes) = claim.memory_needed {
        host.hold(bytes).await;
    }
    host.note_answers(claim.answer_bytes);
    if spec.stored_bytes() + answers.stored_bytes() > 0 {
        host.hold(host.memory_for(Contents::of_input(spec.stored_bytes()))).await;
    }
    let spec = load(host, spec, || node.store.run_spec(id).map_ok(Box::new)).await?;
    let answers = load(host, answers, || node.store.answers(id)).await?;
    if started && log.damage.is_some() {
        log.state.assume_started();
    }

    let internal = |message| RunError { error_type: ErrorType::Internal, message };
    let unserved = unserved.map(|Unserved { missing, .. }| {
        internal(format!(
            "no node has had what this run needs for unserved_timeout_secs: {}",
            missing.join(", ")
        ))
    });
    let unreadable = [
        spec.as_ref().err().map(|error| format!("the run's request cannot be read: {error}")),
        answers.as_ref().err().map(|error| format!("the answers to the run's pause cannot be read: {error}")),
        log.damage.as_ref().map(|cause| format!("the run's log cannot be read: {cause}")),
    ];
    let crashed = (crashes >= MAX_CRASHES).then(|| RunError {
        error_type: ErrorType::Crashed,
        message: format!("the run has lost its server {crashes} times, and may be the cause"),
    });
    Ok(ClaimedRun {
        key,
        id,
        owner,
        is_new: known != Known::Nothing,
        failure: unserved.or_else(|| unreadable.into_iter().flatten().next().map(internal)).or(crashed),
        spec: *spec.unwrap_or_default(),
        answers: answers.unwrap_or_default(),
        resumed_after: if handed_over { ResumeReason::Handover } else { ResumeReason::Recovery },
    })
}

/// The inner error is a fault in the stored value, which fails the run. After the outer one, the claim is dropped.
async fn load<T: Default, F: Future<Output = Result<T, StoreError>>>(
    host: &RunHost,
    part: Carried<T>,
    read: impl FnMut() -> F,
) -> Result<Result<T, StoreError>, StoreError> {
    match part {
        Carried::Loaded(value) => Ok(Ok(value)),
        // Ending a run takes neither its input nor its answers.
        Carried::Stored(_) if host.is_cancelled() => Ok(Ok(T::default())),
        Carried::Stored(_) => match retry_until_available(read).await {
            Err(error @ (StoreError::NotFound(_) | StoreError::Sql(_))) => Err(error),
            value => Ok(value),
        },
    }
}
