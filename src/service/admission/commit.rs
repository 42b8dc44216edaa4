//! Storing a run that has been admitted. No other code inserts a run.

use super::{Placement, admit::Admission, new::ResolvedRun};
use crate::{
    domain::{Event, NodeId, RunKind, RunSummary, Timestamp},
    service::{Error, Result},
    store::{Assumed, Lock, NewRunRow, Store, Transaction, Write},
};

/// What keeps an admission true until its run is stored.
pub(in crate::service) enum Guard<'a> {
    /// Nothing is locked. One statement checks these assumptions, and that the turn is still free.
    Assumptions(&'a Store, Assumed),
    /// This transaction holds the thread's lock. The caller commits it.
    Locks(&'a mut Transaction),
}

/// How a run's life begins.
#[derive(Clone, Copy)]
pub(in crate::service) enum Start<'a> {
    ClaimedBy(NodeId),
    Queued,
    /// The run is over as soon as it is stored, with this summary and log.
    Ended(&'a RunSummary, &'a [Event]),
}

/// Only assumptions can be outdated. Under locks, the run is always stored.
pub(in crate::service) async fn commit(
    guard: Guard<'_>,
    new: &ResolvedRun,
    admission: &Admission,
    start: Start<'_>,
    time: Timestamp,
) -> Result<Write> {
    let queued = [Event::ExecutionQueued { behind_run_id: admission.behind }];
    let (node, ended, events) = match start {
        Start::ClaimedBy(node) => (Some(node), None, &[][..]),
        Start::Queued => (None, None, &queued[..]),
        Start::Ended(summary, events) => (None, Some(summary), events),
    };
    let row = NewRunRow {
        id: new.id,
        turn: &admission.turn,
        spec: &new.run,
        metadata: &new.metadata,
        parent: new.placement.parent(),
        schedule_id: new.firing.map(|firing| firing.schedule_id),
        node,
        ended,
        events,
        time,
        response: new.response.as_ref(),
        chat: if let Placement::Chat(update) = &new.placement { Some(update) } else { None },
    };
    match guard {
        Guard::Assumptions(store, assumed) => {
            Ok(store.insert_run(&row, assumed, new.idempotency.as_ref()).await?)
        }
        Guard::Locks(tx) => {
            change_related_rows(tx, new, admission).await?;
            tx.insert_run(&row).await?;
            Ok(Write::Stored)
        }
    }
}

/// A run that has a schedule or a parent, or that interrupts others, always has a transaction.
async fn change_related_rows(tx: &mut Transaction, new: &ResolvedRun, admission: &Admission) -> Result<()> {
    if let Some(firing) = new.firing {
        tx.start_firing(firing, new.id, new.run.needs()).await?;
    }
    if let Some(parent) = new.placement.parent() {
        if new.run.kind == RunKind::Title {
            // A quick run may have ended before its title starts, so this takes no claim.
            let thread = tx.lock_if_untitled(parent.key.thread_id).await?;
            if thread == Lock::Outdated || tx.is_cancelled(parent.run_id).await? {
                return Err(Error::NotFound("thread without a title"));
            }
        } else if tx.lock_parent(parent).await? == Lock::Outdated {
            // A stalled or cancelled parent must not start a child that nobody waits for.
            return Err(Error::NotFound("claim"));
        }
    }
    if new.placement.interrupts() {
        let thread_id = admission.turn.key.thread_id;
        tx.cancel_unfinished(thread_id).await?;
        tx.drop_steering(thread_id).await?;
    }
    Ok(())
}
