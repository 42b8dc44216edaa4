//! `"on_busy": "steer"`: a request's input joins the run that is under way.

use super::{NewRun, Placement, admit::ensure_within, new::ResolvedRun};
use crate::{
    domain::{OnBusy, Owner, QuotaStatus, Run, RunId, ThreadId},
    service::{Caller, Error, Result, Service, idempotency::earlier_result, rights::Right},
    store::{AdmissionSnapshot, Lock, Write},
};

impl Service {
    /// The run that a request would steer. If the request names no agent, that run's agent is used. If a key's holder
    /// sends no context, that run's context is used.
    pub(super) async fn run_to_steer(
        &self,
        caller: &mut Caller,
        new: &mut NewRun,
        snapshot: &AdmissionSnapshot,
    ) -> Result<Option<(ThreadId, RunId)>> {
        let Placement::Thread { id: thread_id, on_busy: OnBusy::Steer } = new.placement else {
            return Ok(None);
        };
        if new.run.input.is_none() {
            return Err(Error::invalid("input: is required to steer a run"));
        }
        if snapshot.thread.as_ref().is_some_and(|thread| thread.is_idle || thread.held) {
            return Ok(None);
        }
        let Some((id, current)) = self.store.current_run(thread_id).await? else { return Ok(None) };
        new.run.agent = new.run.agent.take().or_else(|| current.agent.clone());
        if caller.may(Right::SetContext) && caller.context.is_none() {
            caller.context.clone_from(&current.context);
        }
        // A message must not act under a context that its sender lacks. A remote agent is mid-request.
        let fits = new.run.agent == current.agent
            && caller.context == current.context
            && !current.from_agent.is_remote;
        if fits {
            // A sub-agent has its parent's hooks too.
            new.run.options.parent_hooks = current.options.parent_hooks;
        }
        Ok(fits.then_some((thread_id, id)))
    }

    /// `None` if the run can take no more.
    pub(super) async fn steer(
        &self,
        (thread_id, id): (ThreadId, RunId),
        new: &ResolvedRun,
        owner: &Owner,
        quota: &QuotaStatus,
    ) -> Result<Option<Run>> {
        let mut tx = self.store.begin().await?;
        let thread = tx.lock_thread(thread_id).await?;
        if let Some((_, earlier)) =
            earlier_result(&mut tx, new.idempotency.as_ref(), thread_id, Some(id)).await?
        {
            tx.rollback().await?;
            return Ok(Some(self.store.run(earlier.ok_or(Error::KeyReused)?).await?));
        }
        let limits = &self.config.limits;
        if thread == Lock::Outdated || tx.steer(id, &new.run, &new.metadata, limits).await? == Write::Outdated
        {
            tx.rollback().await?;
            return Ok(None);
        }
        ensure_within(quota, &new.run)?;
        if !new.is_counted {
            self.run_rate.count_run(owner)?;
        }
        tx.commit().await?;
        Ok(Some(self.store.run(id).await?))
    }
}
