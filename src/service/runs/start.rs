//! The one way in. Every run starts here, so no protocol can skip a check.

use futures_util::{FutureExt, future::BoxFuture};

use super::{NewRun, Placement, check};
use crate::{
    config::DEFAULT_AGENT,
    domain::{Json, Run, RunSpec},
    service::{Access, Caller, Error, Result, Service, validate},
    store::{ParentCall, StoreError},
    worker::SubagentStarter,
};

impl Service {
    /// Checks a run against the caller's rights, the configuration and the limits, and creates it.
    pub async fn start_run(&self, caller: &Caller, mut new: NewRun) -> Result<Run> {
        new.metadata = validate::metadata(Some(new.metadata))?;
        check::fields(&mut new.spec)?;
        // A sub-agent is part of a run that is under way, and has passed the limits on new work.
        let is_new_work = !matches!(new.placement, Placement::Subagent(_));
        if is_new_work && self.worker.is_draining() {
            return Err(Error::Draining);
        }
        caller.ensure_may_start(&self.config.auth, &new.spec)?;
        new.spec.traceparent.clone_from(&caller.traceparent);
        let agent = self.agent(new.spec.agent.get_or_insert_with(|| DEFAULT_AGENT.into()))?;
        new.spec.model.get_or_insert_with(|| agent.model.clone());
        check::against_config(&self.config, agent, &new.spec)?;

        let mut memory = None;
        if is_new_work {
            self.limits.count_run(&caller.owner)?;
            memory = self.limits.reserve_input(&new.spec).await?;
        }
        let (service, owner) = (self.clone(), caller.owner.clone());
        let run =
            self.worker.submit(move |node| async move { service.create_run(owner, new, node).await }).await?;
        if let Some(memory) = memory {
            let (log, key, id) = (self.log.clone(), run.key(), run.id);
            tokio::spawn(async move {
                log.wait(key, id, Run::is_settled).await.ok();
                drop(memory);
            });
        }
        Ok(run)
    }
}

impl SubagentStarter for Service {
    fn start_subagent(&self, call: ParentCall, spec: RunSpec) -> BoxFuture<'_, Result<Run, StoreError>> {
        let caller = Caller {
            owner: call.owner.clone(),
            access: Access::Backend,
            traceparent: spec.traceparent.clone(),
        };
        let new =
            NewRun { placement: Placement::Subagent(call), spec, metadata: Json::new(), idempotency: None };
        async move {
            self.start_run(&caller, new).await.map_err(|error| match error {
                Error::DatabaseUnavailable => StoreError::Unavailable(error.to_string()),
                Error::NotFound(what) => StoreError::NotFound(what),
                _ => StoreError::Corrupt(error.to_string()),
            })
        }
        .boxed()
    }
}
