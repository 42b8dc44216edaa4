//! Running a turn again, on a fork.

use crate::{
    domain::{Json, Overrides, Replay, Run, RunKey, RunKind, RunRequest, RunStatus},
    service::{
        Caller, Error, IdempotencyKey, NewRun, Placement, Result, Service, rights::Right,
        threads::whole_exchanges,
    },
};

/// A setting that is `None` stays as the original run had it.
pub struct NewReplay {
    pub model: Option<String>,
    pub instructions: Option<String>,
    pub agent_version: Option<i32>,
    /// The tools are really called.
    pub is_live: bool,
    pub metadata: Json,
    pub idempotency: Option<IdempotencyKey>,
}

impl Service {
    pub async fn replay_run(&self, caller: &Caller, run: Run, new: NewReplay) -> Result<Run> {
        let _memory = self.hold_input_of(&run)?;
        if new.is_live && run.trial {
            return Err(Error::invalid("tools: this run is a trial, and cannot call its tools"));
        }
        // An end user must not go back to an earlier version of an agent, nor a tenant to one of the operator's.
        let right =
            if run.has_tenants_agent { Right::UseBackendSettings } else { Right::UseOperatorSettings };
        let same_version = if caller.may(right) { run.agent_version } else { None };
        let changes = Overrides {
            agent_version: new.agent_version.or(same_version),
            model: new.model,
            instructions: new.instructions,
            ..Overrides::default()
        };
        let (caller, mut request, placement) = self.same_turn(caller, &run, new.is_live).await?;
        request.overrides = changes.or(request.overrides);
        let new = NewRun {
            metadata: new.metadata,
            idempotency: new.idempotency,
            ..NewRun::new(request, placement)
        };
        self.start_run(&caller, new).await
    }

    /// The request that takes a run's turn again, whom to send it as, and the fork that it goes on.
    pub(super) async fn same_turn(
        &self,
        caller: &Caller,
        run: &Run,
        is_live: bool,
    ) -> Result<(Caller, RunRequest, Placement)> {
        // The history that it will start from may not be there yet.
        if run.status == RunStatus::Queued {
            return Err(Error::ThreadBusy(run.id));
        }
        let old = self.store.run_spec(run.id).await?;
        if !old.asks_agent() {
            return Err(Error::invalid(
                "this run only added a message or a title, and has no turn to replay",
            ));
        }
        let original_owner =
            Some(old.kind.data_owner(&run.owner).clone()).filter(|owner| *owner != caller.owner);
        let as_of = old.kind.replay().map_or(run.started_at, |replay| replay.as_of);
        let (caller, mut request) = caller.asking_again(&run.owner, old)?;
        request.options.is_experiment = original_owner.is_some();
        request.kind = RunKind::Replay(Replay { of: run.id, original_owner, is_live, as_of });

        let previous = RunKey { turn: run.turn - 1, ..run.key() };
        let mut tx = self.store.begin().await?;
        let cut = tx.length_through(previous).await?;
        let length = whole_exchanges(&mut tx, run.thread_id, cut).await?;
        tx.rollback().await?;
        Ok((caller, request, Placement::After { run: previous, fork_at: Some(length) }))
    }
}
