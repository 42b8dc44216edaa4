//! The one way in. Every run starts here, so no protocol can skip a check.

use futures_util::{FutureExt, future::BoxFuture};

use super::{NewRun, Placement, check};
use crate::{
    config::DEFAULT_AGENT,
    domain::{Input, Json, Run, RunSpec},
    service::{Access, Caller, Error, Result, Service, validate},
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
        caller.ensure_may_start(&self.config.auth, &new.spec)?;
        new.spec.traceparent.clone_from(&caller.traceparent);
        let agent = self.agent(new.spec.agent.get_or_insert_with(|| DEFAULT_AGENT.into()))?;
        new.spec.model.get_or_insert_with(|| agent.model.clone());
        new.spec.tools = Some(agent.tools.clone());
        new.spec.subagents = Some(agent.subagents.clone());
        check::against_config(&self.config, agent, &new.spec)?;
        let owner =
            if let Placement::Thread { owner, .. } = &new.placement { owner } else { &caller.owner }.clone();
        self.resolve_files(&owner, new.spec.input.iter_mut().flat_map(Input::attachments_mut).collect())
            .await?;

        let (service, bytes) = (self.clone(), new.spec.input_bytes());
        self.worker
            .submit(
                owner.clone(),
                bytes,
                move |node| async move { service.create_run(owner, new, node).await },
            )
            .await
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
