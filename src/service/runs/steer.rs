//! `"on_busy": "steer"`: a request's input joins the run that is under way.

use super::{NewRun, Placement, create::ensure_within};
use crate::{
    domain::{OnBusy, Owner, QuotaStatus, Run, RunId, ThreadId},
    service::{Caller, Error, Result, Service, idempotency::earlier_result, rights::Right},
    store::RunBasis,
};

impl Service {
    /// The run that a request would steer. The request takes that run's agent and context, unless it has its own.
    pub(super) async fn run_to_steer(
        &self,
        caller: &mut Caller,
        new: &mut NewRun,
        basis: &RunBasis,
    ) -> Result<Option<(ThreadId, RunId)>> {
        let Placement::Thread { id: thread_id, on_busy: OnBusy::Steer } = new.placement else {
            return Ok(None);
        };
        if new.spec.input.is_none() {
            return Err(Error::invalid("input: is required to steer a run"));
        }
        if basis.thread.as_ref().is_some_and(|thread| thread.is_idle) {
            return Ok(None);
        }
        let Some((id, current)) = self.store.current_run(thread_id).await? else { return Ok(None) };
        new.spec.agent = new.spec.agent.take().or_else(|| current.agent.clone());
        if caller.may(Right::SetContext) && caller.context.is_none() {
            caller.context.clone_from(&current.context);
        }
        // A message must not act under a context that its sender lacks. A remote agent is mid-request.
        let fits = new.spec.agent == current.agent && caller.context == current.context && !current.is_remote;
        Ok(fits.then_some((thread_id, id)))
    }

    /// `None` if the run can take no more.
    pub(super) async fn steer(
        &self,
        (thread_id, id): (ThreadId, RunId),
        new: &NewRun,
        owner: &Owner,
        quota: &QuotaStatus,
    ) -> Result<Option<Run>> {
        let mut tx = self.store.begin().await?;
        let has_thread = tx.lock_thread(thread_id).await?;
        if let Some((_, earlier)) =
            earlier_result(&mut tx, new.idempotency.as_ref(), thread_id, Some(id)).await?
        {
            tx.rollback().await?;
            return Ok(Some(self.store.run(earlier.ok_or(Error::KeyReused)?).await?));
        }
        let most = self.config.limits.queued_runs_per_thread;
        if !(has_thread && tx.steer(id, &new.spec, &new.metadata, most).await?) {
            tx.rollback().await?;
            return Ok(None);
        }
        ensure_within(quota, &new.spec)?;
        self.run_rate.count_run(owner)?;
        tx.commit().await?;
        Ok(Some(self.store.run(id).await?))
    }
}
