//! The one way in. Every run starts here, so no protocol can skip a check.

use futures_util::{FutureExt, future::BoxFuture};

use super::{NewRun, Placement, check};
use crate::{
    config::DEFAULT_AGENT,
    domain::{AgentVersion, Input, Json, MessageBody, Owner, QuotaStatus, Run, RunSpec, ThreadId},
    service::{Caller, Error, IdempotencyKey, Result, Service, idempotency::earlier_result, validate},
    store::{BasisQuery, ParentCall, RunBasis, StoreError, ThreadRef},
    worker::SubagentStarter,
};

impl Service {
    /// Checks a run against the caller's rights, the configuration and the limits, and creates it.
    pub async fn start_run(&self, caller: &Caller, new: NewRun) -> Result<Run> {
        self.start_run_with(caller, new, None).await
    }

    /// `early` is from [`Self::read_basis`], for this run's agent and key. It is used if it is of the run's thread.
    pub(in crate::service) async fn start_run_with(
        &self,
        caller: &Caller,
        mut new: NewRun,
        early: Option<RunBasis>,
    ) -> Result<Run> {
        new.metadata = validate::metadata(Some(new.metadata))?;
        check::fields(&mut new.spec)?;
        if new.placement.is_new_work() {
            self.ensure_takes_runs().await?;
        }
        let (mut caller, asked_agent) = (caller.clone(), new.spec.agent.clone());
        let mut basis = self.basis(&caller, &new, early).await?;
        let steered = self.run_to_steer(&mut caller, &mut new, &basis).await?;
        if new.spec.agent != asked_agent
            && new.spec.agent.as_deref().is_some_and(|name| self.may_be_stored(name))
        {
            basis = self.basis(&caller, &new, None).await?;
        }
        if new.spec.agent.is_none() {
            new.spec.agent = basis.thread.as_ref().and_then(|thread| thread.last_agent.clone());
        }
        caller.ensure_may_start(&new.spec)?;
        new.spec.traceparent.clone_from(&caller.traceparent);
        new.spec.by_end_user = caller.is_end_user();
        if new.spec.person.is_none() && !caller.is_end_user() {
            new.spec.person = basis.thread.as_ref().and_then(|thread| thread.person.clone());
        }
        // An admin may start a run on another owner's thread. It is that owner's run, unless it is a replay.
        let mut owner = basis.thread.as_ref().map_or(&caller.owner, |thread| &thread.owner).clone();
        let is_fork = matches!(new.placement, Placement::After { fork_at: Some(_), .. });
        if new.spec.is_experiment && is_fork && owner != caller.owner {
            owner.clone_from(&caller.owner);
            basis.quota = Some(self.store.quota_status(&owner, &self.config.quota).await?);
        }
        if let Err(error) = self.resolve(&caller, &owner, &mut new.spec, basis.agent.take()).await {
            // The agent or a file may have been deleted since this request first came.
            return self.repeated_run(new.idempotency.as_ref()).await?.ok_or(error);
        }
        let quota = basis.quota.unwrap_or_default();
        new.spec.has_quota = quota.limits_spending();
        self.ensure_priced(&new.spec, &quota)?;

        if let Some(steered) = steered
            && let Some(run) = self.steer(steered, &new, &owner, &quota).await?
        {
            return Ok(run);
        }

        let (service, bytes) = (self.clone(), new.spec.input_bytes());
        self.worker
            .submit(owner.clone(), bytes, move |node| async move {
                service.create_run(owner, new, basis, node).await
            })
            .await
    }

    /// Reads what a run is checked against, if anything is needed. A protocol that has yet to find the run's thread
    /// does this meanwhile, and saves a round trip.
    pub(in crate::service) async fn read_basis(
        &self,
        caller: &Caller,
        thread: Option<ThreadRef<'_>>,
        spec: &RunSpec,
        key: Option<&IdempotencyKey>,
    ) -> Result<RunBasis> {
        let agent = spec.agent.as_deref().filter(|name| self.may_be_stored(name));
        if thread.is_none() && agent.is_none() && key.is_none() && !self.may_have_quota(&caller.owner) {
            return Ok(RunBasis::default());
        }
        let query =
            BasisQuery { thread, owner: &caller.owner, agent, agent_version: spec.agent_version, key };
        Ok(self.store.run_basis(query, &self.config.quota).await?)
    }

    /// Also checks that the run's thread is the caller's.
    async fn basis(&self, caller: &Caller, new: &NewRun, early: Option<RunBasis>) -> Result<RunBasis> {
        let thread = new.placement.thread_id();
        let basis = match early.filter(|basis| basis.thread_id == thread) {
            Some(basis) => basis,
            None => {
                self.read_basis(caller, thread.map(ThreadRef::Id), &new.spec, new.idempotency.as_ref())
                    .await?
            }
        };
        if thread.is_some() && !basis.thread.as_ref().is_some_and(|thread| caller.sees(&thread.owner)) {
            let is_chat = matches!(new.placement, Placement::Chat(_));
            return Err(if is_chat { Error::ChatChanged } else { Error::NotFound("thread") });
        }
        Ok(basis)
    }

    /// Checks a run that is to start later, as far as that can be done now, and returns it as it would be stored.
    pub(in crate::service) async fn check_run(
        &self,
        caller: &Caller,
        owner: &Owner,
        thread: Option<ThreadId>,
        mut spec: RunSpec,
    ) -> Result<RunSpec> {
        check::fields(&mut spec)?;
        if spec.agent.is_none() && thread.is_some() {
            let basis = self.read_basis(caller, thread.map(ThreadRef::Id), &spec, None).await?;
            spec.agent = basis.thread.and_then(|thread| thread.last_agent);
        }
        caller.ensure_may_start(&spec)?;
        let name = spec.agent.as_deref().unwrap_or(DEFAULT_AGENT);
        let stored = self.find_agent(caller, name, spec.agent_version).await?.stored;
        self.resolve(caller, owner, &mut spec, stored).await?;
        self.ensure_priced(&spec, &self.store.quota_status(owner, &self.config.quota).await?)?;
        Ok(spec)
    }

    async fn resolve(
        &self,
        caller: &Caller,
        owner: &Owner,
        spec: &mut RunSpec,
        stored: Option<AgentVersion>,
    ) -> Result<()> {
        self.resolve_agent(caller, spec, stored).await?;
        let owner = spec.data_owner(owner).clone();
        let preamble = spec.preamble.iter_mut().flat_map(MessageBody::attachments_mut);
        let attachments = spec.input.iter_mut().flat_map(Input::attachments_mut).chain(preamble).collect();
        self.resolve_files(&owner, attachments).await
    }

    /// A limit on cost that cannot be enforced refuses the run.
    fn ensure_priced(&self, spec: &RunSpec, quota: &QuotaStatus) -> Result<()> {
        let agent = self.runtime.agent_of(spec).map_err(Error::Invalid)?;
        let has_budget = agent.max_cost_usd.is_some()
            || spec.parent_budgets.iter().any(|budget| budget.max_cost_usd.is_some());
        let limit = match (has_budget, quota.cost_usd_per_month) {
            (true, _) => "max_cost_usd",
            (false, Some(_)) => "cost_usd_per_month",
            (false, None) => return Ok(()),
        };
        self.runtime.ensure_priced(&agent, spec, limit).map_err(Error::Invalid)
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
        let mut caller = Caller::for_run(call.owner.clone(), spec.context.clone());
        caller.traceparent.clone_from(&spec.traceparent);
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
