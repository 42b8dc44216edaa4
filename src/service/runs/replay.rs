//! Running a turn again, on a fork.

use super::{NewRun, Placement};
use crate::{
    domain::{Json, Replay, Run, RunKey, RunSpec, RunStatus},
    service::{Caller, Error, IdempotencyKey, Result, Service, rights::Right, threads::whole_exchanges},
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
        // The history that it will start from may not be there yet.
        if run.status == RunStatus::Queued {
            return Err(Error::ThreadBusy(run.id));
        }
        let old = self.store.run_spec(run.id).await?;
        if old.agent.is_none() || old.writes_title {
            return Err(Error::invalid(
                "this run only added a message or a title, and has no turn to replay",
            ));
        }
        // An end user must not act with what the backend vouched for, or go back to an earlier version.
        let is_trusted = caller.may(Right::UseBackendSettings);
        let has_instructions =
            old.additional_instructions.is_some() || old.instructions.is_some() && !old.inherits_instructions;
        if has_instructions && !old.by_end_user {
            caller.ensure(
                Right::UseBackendSettings,
                "a replay of a run that the backend has given instructions",
            )?;
        }
        let original_owner = Some(old.data_owner(&run.owner).clone()).filter(|owner| *owner != caller.owner);
        let context = caller.context.clone().or(old.context.filter(|_| is_trusted));
        let as_of = old.replay.map_or(run.started_at, |replay| replay.as_of);
        let spec = RunSpec {
            is_experiment: original_owner.is_some(),
            replay: Some(Replay { of: run.id, original_owner, is_live: new.is_live, as_of }),
            person: old.person.filter(|_| is_trusted),
            is_temporary: old.is_temporary,
            agent: old.agent,
            agent_version: new.agent_version.or(old.agent_version.filter(|_| is_trusted)),
            model: new.model.or(old.model.filter(|_| !old.inherits_model)),
            instructions: new.instructions.or(old.instructions.filter(|_| !old.inherits_instructions)),
            additional_instructions: old.additional_instructions,
            preamble: old.preamble,
            input: old.input,
            only_tools: old.only_tools,
            client_tools: old.client_tools,
            temperature: old.temperature,
            max_tokens: old.max_tokens,
            max_iterations: old.max_iterations,
            reasoning: old.reasoning,
            response_schema: old.response_schema,
            depth: old.depth,
            ..RunSpec::default()
        };

        let mut tx = self.store.begin().await?;
        let cut = tx.message_count_before(run.key()).await?;
        let length = whole_exchanges(&mut tx, run.thread_id, cut).await?;
        tx.rollback().await?;
        let previous = RunKey { turn: run.turn - 1, ..run.key() };
        let new = NewRun {
            placement: Placement::After { run: previous, fork_at: Some(length) },
            spec,
            metadata: new.metadata,
            idempotency: new.idempotency,
            response: None,
            firing: None,
        };
        let mut caller = caller.clone();
        caller.context = context;
        self.start_run(&caller, new).await
    }
}
