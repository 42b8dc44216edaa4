//! Runs that exist: read, list, change, retry, replay, wait for, answer and cancel.

pub(super) mod answer;
mod callback;
mod replay;
mod requests;
mod retry;
mod settings;
mod subagents;
mod trial;

use std::time::Duration;

use chrono::Datelike;
use tokio::time::timeout;

use super::{Caller, Error, Listed, Result, Service, validate};
use crate::{
    domain::{
        ErrorType, Input, Json, Run, RunAddress, RunId, RunStatus, ScheduleId, ThreadId, Timestamp, to_stored,
    },
    shares::Held,
    store::RunFilter,
};

pub use callback::{CallbackStatus, ToolPost};
pub use replay::NewReplay;
pub use retry::Retry;
pub use settings::RequestedSettings;
pub use trial::NewTrial;

pub struct RunQuery {
    pub thread_id: Option<ThreadId>,
    pub schedule_id: Option<ScheduleId>,
    pub status: Option<RunStatus>,
    pub agent: Option<String>,
    pub error_type: Option<ErrorType>,
    pub trial: Option<bool>,
    pub parent_run_id: Option<RunId>,
    pub created_after: Option<Timestamp>,
    pub created_before: Option<Timestamp>,
    pub metadata: Vec<(String, String)>,
    pub after: Option<RunId>,
    pub limit: i64,
}

impl Service {
    /// Another owner's run looks as if it were not there. A function that takes a [`Run`] relies on this check.
    pub async fn run(&self, caller: &Caller, id: RunId) -> Result<Run> {
        Some(self.store.run(id).await?).filter(|run| caller.sees(&run.owner)).ok_or(Error::NotFound("run"))
    }

    /// As [`Self::run`], for a request that has yet to wait for its body or for events.
    pub async fn run_address(&self, caller: &Caller, id: RunId) -> Result<RunAddress> {
        Some(self.store.run_address(id).await?)
            .filter(|run| caller.sees(&run.owner))
            .ok_or(Error::NotFound("run"))
    }

    /// For a request that keeps a run while it does more, and may read its spec too. Many could do so at once.
    fn hold_input_of(&self, run: &Run) -> Result<Held> {
        let held = self.runtime.memory.nothing();
        let bytes = 2 * run.input.as_ref().map_or(0, Input::bytes);
        held.add_for_reading(bytes.min(self.runtime.memory.largest_run()))?;
        Ok(held)
    }

    pub async fn list_runs(&self, caller: &Caller, query: RunQuery) -> Result<Listed<Run>> {
        for (name, time) in [("created_after", query.created_after), ("created_before", query.created_before)]
        {
            if time.is_some_and(|time| !(0..=9999).contains(&time.0.year())) {
                return Err(Error::invalid(format!("{name}: the year must be from 0 to 9999")));
            }
        }
        let filter = RunFilter {
            owner: caller.scope(),
            thread_id: query.thread_id,
            schedule_id: query.schedule_id,
            status: query.status,
            agent: query.agent.as_deref(),
            error_type: query.error_type,
            trial: query.trial,
            parent_run_id: query.parent_run_id,
            created_after: query.created_after,
            created_before: query.created_before,
            metadata: &query.metadata,
            after: query.after,
        };
        let _turn = self.list_turn(caller).await;
        Ok(self.store.runs(filter, query.limit).await?.map(|run| caller.audience().run(run)))
    }

    pub async fn set_run_metadata(&self, run: &Run, metadata: Option<Json>) -> Result<Run> {
        let _memory = self.hold_input_of(run)?;
        let metadata = validate::metadata(metadata)?;
        let growth = to_stored(&metadata).len().saturating_sub(to_stored(&run.metadata).len());
        if growth > 0 {
            self.ensure_storage(&run.owner, growth).await?;
        }
        self.store.set_run_metadata(run.id, &metadata).await?;
        Ok(self.store.run(run.id).await?)
    }

    /// The run once it has ended, or it or a sub-agent has paused. Or as it stands after `limit`, or when this node stops.
    pub async fn wait_for_run(&self, run: Run, limit: Option<Duration>) -> Result<Run> {
        let id = run.id;
        match limit {
            Some(limit) if limit.is_zero() => Ok(run),
            Some(limit) => match timeout(limit, self.wait_for_client(run)).await {
                Ok(run) => run,
                Err(_) => Ok(self.store.run(id).await?),
            },
            None => self.wait_for_client(run).await,
        }
    }

    async fn wait_for_client(&self, mut run: Run) -> Result<Run> {
        // A parent shows a sub-agent's pause for a moment after that has been answered on the sub-agent's own route.
        let mut answered = Vec::new();
        loop {
            let is_done =
                |run: &Run| run.is_settled() || run.is_idle() && run.outcome.pending_actions != answered;
            if !is_done(&run) {
                run = self.log.wait(&run.into_address(), is_done).await?;
            }
            if !is_done(&run) || run.is_settled() || self.subagents_still_wait(&run).await? {
                return Ok(run);
            }
            answered.clone_from(&run.outcome.pending_actions);
        }
    }

    /// Waits for the run's end, for at most one lease.
    pub async fn cancel_run(&self, run: Run) -> Result<Run> {
        self.worker.cancel(run.key()).await?;
        self.wait_until(run, self.config.server.lease, |run| run.status.has_ended()).await
    }

    /// The run once `done` holds for it, or as it stands after `limit`.
    async fn wait_until(&self, run: Run, limit: Duration, done: impl Fn(&Run) -> bool) -> Result<Run> {
        if limit.is_zero() || done(&run) {
            return Ok(run);
        }
        let run = run.into_address();
        Ok(match timeout(limit, self.log.wait(&run, done)).await {
            Ok(run) => run?,
            Err(_) => self.store.run(run.id).await?,
        })
    }
}
