//! The one way in. Every run starts here, so no protocol can skip a check.

use futures_util::{FutureExt, future::BoxFuture};

use super::{NewRun, Placement, check};
use crate::{
    domain::{Input, Json, MessageBody, Owner, Run, RunSpec, ThreadId},
    service::{
        Access, Caller, Error, IdempotencyKey, Result, Service, idempotency::earlier_result, validate,
    },
    store::{ParentCall, StoreError},
    worker::SubagentStarter,
};

impl Service {
    /// Checks a run against the caller's rights, the configuration and the limits, and creates it.
    pub async fn start_run(&self, caller: &Caller, mut new: NewRun) -> Result<Run> {
        new.metadata = validate::metadata(Some(new.metadata))?;
        check::fields(&mut new.spec)?;
        if new.placement.is_new_work() {
            self.ensure_takes_runs().await?;
        }
        let mut caller = caller.clone();
        let steered = self.run_to_steer(&mut caller, &mut new).await?;
        caller.ensure_may_start(&self.config.auth, &new.spec)?;
        new.spec.traceparent.clone_from(&caller.traceparent);
        let owner =
            if let Placement::Thread { owner, .. } | Placement::After { owner, .. } = &new.placement {
                owner
            } else {
                &caller.owner
            }
            .clone();
        if let Err(error) = self.resolve(&caller, &owner, &mut new.spec).await {
            // The agent or a file may have been deleted since this request first came.
            return self.repeated_run(new.idempotency.as_ref()).await?.ok_or(error);
        }

        let quota = self.store.quota_status(&owner, &self.config.quota).await?;
        new.spec.has_quota = quota.has_limits();
        new.spec.has_cost_quota = quota.cost_usd_per_month.is_some();

        if let Some(steered) = steered
            && let Some(run) = self.steer(steered, &new, &owner, &quota).await?
        {
            return Ok(run);
        }

        let (service, bytes) = (self.clone(), new.spec.input_bytes());
        self.worker
            .submit(owner.clone(), bytes, move |node| async move {
                service.create_run(owner, new, quota, node).await
            })
            .await
    }

    /// Checks a run that is to start later, as far as that can be done now, and returns it as it would be stored.
    pub(in crate::service) async fn check_run(
        &self,
        caller: &Caller,
        owner: &Owner,
        mut spec: RunSpec,
    ) -> Result<RunSpec> {
        check::fields(&mut spec)?;
        caller.ensure_may_start(&self.config.auth, &spec)?;
        self.resolve(caller, owner, &mut spec).await?;
        Ok(spec)
    }

    async fn resolve(&self, caller: &Caller, owner: &Owner, spec: &mut RunSpec) -> Result<()> {
        self.resolve_agent(caller, spec).await?;
        let preamble = spec.preamble.iter_mut().flat_map(MessageBody::attachments_mut);
        let attachments = spec.input.iter_mut().flat_map(Input::attachments_mut).chain(preamble).collect();
        self.resolve_files(owner, attachments).await
    }

    async fn repeated_run(&self, key: Option<&IdempotencyKey>) -> Result<Option<Run>> {
        if key.is_none() {
            return Ok(None);
        }
        let mut tx = self.store.begin().await?;
        let earlier = earlier_result(&mut tx, key, ThreadId::generate(), None).await?;
        tx.rollback().await?;
        let Some((_, Some(id))) = earlier else { return Ok(None) };
        Ok(Some(self.store.run(id).await?))
    }
}

impl SubagentStarter for Service {
    fn start_subagent(
        &self,
        call: ParentCall,
        spec: RunSpec,
    ) -> BoxFuture<'_, Result<Result<Run, String>, StoreError>> {
        let caller = Caller {
            owner: call.owner.clone(),
            access: Access::Backend,
            context: spec.context.clone(),
            traceparent: spec.traceparent.clone(),
        };
        let new = NewRun {
            placement: Placement::Subagent(call),
            spec,
            metadata: Json::new(),
            idempotency: None,
            response: None,
            firing: None,
        };
        async move {
            match self.start_run(&caller, new).await {
                Err(error @ Error::DatabaseUnavailable) => Err(StoreError::Unavailable(error.to_string())),
                Err(error @ Error::Internal) => Err(StoreError::Corrupt(error.to_string())),
                Err(Error::NotFound(what)) => Err(StoreError::NotFound(what)),
                started => Ok(started.map_err(|error| error.to_string())),
            }
        }
        .boxed()
    }
}
