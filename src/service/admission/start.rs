//! The one way in. Every run starts here, so no protocol can skip a check.

use super::{NewRun, Placement, admit::ensure_within, check};
use crate::{
    config::DEFAULT_AGENT,
    cpu::LARGE_BYTES,
    domain::{Owner, QuotaStatus, Run, RunRequest, RunSpec, ThreadId},
    service::{Caller, Error, IdempotencyKey, Result, Service, idempotency::earlier_result, validate},
    store::{AdmissionSnapshot, SnapshotQuery, ThreadRef},
};

impl Service {
    /// Checks a run against the caller's rights, the configuration and the limits, and creates it.
    pub async fn start_run(&self, caller: &Caller, new: NewRun) -> Result<Run> {
        self.start_run_with(caller, new, None).await
    }

    /// `early` is from [`Self::admission_snapshot`], for this run's agent and key. It is used if it is of the run's thread.
    pub(in crate::service) async fn start_run_with(
        &self,
        caller: &Caller,
        mut new: NewRun,
        early: Option<AdmissionSnapshot>,
    ) -> Result<Run> {
        new.metadata = validate::metadata(Some(new.metadata))?;
        check::fields(&mut new.run)?;
        if new.placement.is_new_work() {
            self.ensure_takes_runs().await?;
        }
        let mut caller = caller.clone();
        let named_agent = new.run.agent.clone();
        let mut snapshot = self.snapshot_for(&caller, &new, early).await?;
        if let Some(thread) =
            snapshot.thread.as_ref().filter(|thread| thread.owner.tenant() != caller.owner.tenant())
        {
            caller = self.enter_tenant_of(caller, &thread.owner).await?;
            snapshot = self.snapshot_for(&caller, &new, None).await?;
        }
        let steered = self.run_to_steer(&mut caller, &mut new, &snapshot).await?;
        // A steering message may have taken its run's agent, which the snapshot has not looked up.
        if new.run.agent != named_agent
            && new.run.agent.as_deref().is_some_and(|name| self.may_be_stored(&caller, name))
        {
            snapshot = self.snapshot_for(&caller, &new, None).await?;
        }

        let mut request = std::mem::take(&mut new.run);
        let mut owner = caller.owner.clone();
        if let Some(thread) = &snapshot.thread {
            request.agent = request.agent.or_else(|| thread.last_agent.clone());
            if !caller.is_end_user() {
                request.options.person = request.options.person.or_else(|| thread.person.clone());
            }
            // An admin may start a run on another owner's thread. It is that owner's run, unless it is a replay.
            let is_fork = matches!(new.placement, Placement::After { fork_at: Some(_), .. });
            if !(request.options.is_experiment && is_fork) {
                owner = thread.owner.clone();
            } else if thread.owner != owner {
                snapshot.quota = Some(self.store.quota_status(&owner, &self.config.quota).await?);
            }
        }
        let is_replay_on_fork =
            request.kind.replay().is_some() && matches!(new.placement, Placement::After { .. });
        caller.ensure_may_start(&request)?;
        let quota = snapshot.quota.unwrap_or_default();
        let mut new = match self.resolve(&caller, &owner, request, snapshot.agent.take(), &quota).await {
            Ok(spec) => new.with_spec(spec),
            // The agent or a file may have been deleted since this request first came.
            Err(error) => return self.repeated_run(new.idempotency.as_ref()).await?.ok_or(error),
        };

        // A user can reach the person who holds the thread, even when nothing is left to spend.
        if !is_replay_on_fork && snapshot.thread.as_ref().is_some_and(|thread| thread.held) {
            snapshot.quota = Some(quota.without_spending());
        } else if let Some(model) = &new.run.settings.model {
            self.ensure_provider_key(&owner, model).await?;
        }
        if !new.run.from_agent.hooks.is_empty() {
            // The verdicts on a request that has come before are stored already.
            if snapshot.key_is_used
                && let Some(run) = self.repeated_run(new.idempotency.as_ref()).await?
            {
                return Ok(run);
            }
            let run_id = steered.map_or(new.id, |(_, id)| id);
            let quota = snapshot.quota.unwrap_or_default();
            Box::pin(self.check_run_input(&mut new, &owner, run_id, &quota)).await?;
        }
        if let Some(steered) = steered
            && let Some(run) = self.steer(steered, &new, &owner, &quota).await?
        {
            return Ok(run);
        }
        let bytes = new.run.input_bytes();
        let _turn = match new.placement {
            Placement::Subagent(_) => Some(self.subagent_turns.acquire(&owner).await),
            _ if bytes >= LARGE_BYTES => Some(self.large_input_turns.acquire(&owner).await),
            _ => None,
        };
        let service = self.clone();
        let run_owner = owner.clone();
        let create = move |room| async move { service.create_run(run_owner, new, snapshot, room).await };
        self.worker.submit(owner, bytes, create).await
    }

    /// Holds a run to its owner's quota and rate before its admission does.
    pub(in crate::service) fn admit_early(
        &self,
        new: &mut NewRun<RunSpec>,
        owner: &Owner,
        quota: &QuotaStatus,
    ) -> Result<()> {
        if new.placement.is_new_work() {
            ensure_within(quota, &new.run)?;
            self.run_rate.count_run(owner)?;
            new.is_counted = true;
        }
        Ok(())
    }

    /// Reads what a run is checked against, if anything is needed. A protocol that has yet to find the run's thread
    /// does this meanwhile, and saves a round trip.
    pub(in crate::service) async fn admission_snapshot(
        &self,
        caller: &Caller,
        thread: Option<ThreadRef<'_>>,
        request: &RunRequest,
        key: Option<&IdempotencyKey>,
    ) -> Result<AdmissionSnapshot> {
        let agent = request.agent.as_deref().filter(|name| self.may_be_stored(caller, name));
        if thread.is_none() && agent.is_none() && key.is_none() && !self.may_have_quota(&caller.owner) {
            return Ok(AdmissionSnapshot::default());
        }
        let agent_version = request.overrides.agent_version;
        let query = SnapshotQuery {
            thread,
            owner: &caller.owner,
            tenant: caller.tenant_name(),
            agent,
            agent_version,
            key,
            // A run that has to wait for a slot reads its history later.
            memory_for_history: self.worker.has_slot_for(&caller.owner).then_some(&self.runtime.memory),
        };
        Ok(self.store.admission_snapshot(query, &self.config.quota).await?)
    }

    /// Also checks that the run's thread is the caller's.
    async fn snapshot_for(
        &self,
        caller: &Caller,
        new: &NewRun,
        early: Option<AdmissionSnapshot>,
    ) -> Result<AdmissionSnapshot> {
        let thread = new.placement.thread_id();
        let snapshot = match early {
            Some(snapshot) if snapshot.thread_id == thread => snapshot,
            _ => {
                self.admission_snapshot(caller, thread.map(ThreadRef::Id), &new.run, new.idempotency.as_ref())
                    .await?
            }
        };
        if thread.is_some() && !snapshot.thread.as_ref().is_some_and(|thread| caller.sees(&thread.owner)) {
            let is_chat = matches!(new.placement, Placement::Chat(_));
            return Err(if is_chat { Error::ChatChanged } else { Error::NotFound("thread") });
        }
        Ok(snapshot)
    }

    /// Checks a run that is to start later, as far as that can be done now, and returns it as it would be stored.
    pub(in crate::service) async fn check_run(
        &self,
        caller: &Caller,
        owner: &Owner,
        thread: Option<ThreadId>,
        mut request: RunRequest,
    ) -> Result<RunSpec> {
        check::fields(&mut request)?;
        if request.agent.is_none() && thread.is_some() {
            let snapshot = self.admission_snapshot(caller, thread.map(ThreadRef::Id), &request, None).await?;
            request.agent = snapshot.thread.and_then(|thread| thread.last_agent);
        }
        caller.ensure_may_start(&request)?;
        let name = request.agent.as_deref().unwrap_or(DEFAULT_AGENT);
        let stored = self.stored_agent(caller, name, request.overrides.agent_version).await?;
        let quota = self.store.quota_status(owner, &self.config.quota).await?;
        self.resolve(caller, owner, request, stored, &quota).await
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
