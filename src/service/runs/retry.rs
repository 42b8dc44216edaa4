//! Starting a failed or cancelled run again.

use super::{NewRun, Placement};
use crate::{
    domain::{ForcedCall, Run, RunSpec, RunStatus},
    service::{Caller, Error, IdempotencyKey, Result, Service, rights::Right},
};

impl Service {
    /// The new run goes on from what the old one has left in the thread, so no tool that has finished is called again.
    pub async fn retry_run(
        &self,
        caller: &Caller,
        run: Run,
        idempotency: Option<IdempotencyKey>,
    ) -> Result<Run> {
        if !matches!(run.status, RunStatus::Failed | RunStatus::Cancelled) {
            return Err(Error::NotRetryable(run.status.as_str()));
        }
        if let Some(parent) = run.parent_run_id {
            return Err(Error::invalid(format!(
                "run {parent} has started this run, and would not get its answer; retry that one"
            )));
        }
        let old = self.store.run_spec(run.id).await?;
        if old.is_experiment {
            caller.ensure(Right::SeeAllOwners, "a retry of a replay of another owner's run")?;
        }
        let has_started = run.started_at.is_some();
        let has_called = matches!(old.forced_call, Some(ForcedCall::AlreadyMade))
            || !self.store.calls_of(run.id).await?.is_empty();
        let (replay, is_experiment, pins_version) = (old.replay.clone(), old.is_experiment, old.pins_version);
        let (caller, same) = caller.asking_again(old)?;
        let spec = RunSpec {
            retry_of: Some(run.id),
            replay,
            is_experiment,
            agent_version: same.agent_version.filter(|_| pins_version),
            forced_call: has_called.then_some(ForcedCall::AlreadyMade),
            // A run's input joins its thread when the run starts.
            input: if has_started { None } else { same.input },
            preamble: if has_started { Vec::new() } else { same.preamble },
            ..same
        };
        let new = NewRun {
            placement: Placement::After { run: run.key(), fork_at: None },
            spec,
            metadata: run.metadata,
            idempotency,
            response: None,
            firing: None,
        };
        self.start_run(&caller, new).await
    }
}
