//! Starting a run again, with all its settings.

use crate::{
    domain::{ForcedCall, Input, OnBusy, Run, RunStatus, ThreadId},
    service::{Caller, Error, IdempotencyKey, NewRun, Placement, Result, Service, rights::Right},
};

pub enum Retry {
    /// Goes on from what a failed or cancelled run has left, so that no tool that has finished is called again.
    Continuing,
    /// Takes a turn of its own on this thread, such as a fork that is to get another answer.
    OnThread { id: ThreadId, input: Option<Input> },
}

impl Service {
    pub async fn retry_run(
        &self,
        caller: &Caller,
        run: Run,
        retry: Retry,
        mut idempotency: Option<IdempotencyKey>,
    ) -> Result<Run> {
        if matches!(retry, Retry::Continuing)
            && !matches!(run.status, RunStatus::Failed | RunStatus::Cancelled)
        {
            return Err(Error::NotRetryable(run.status.as_str()));
        }
        if let Some(parent) = run.parent_run_id {
            return Err(Error::invalid(format!(
                "run {parent} has started this run, and would not get its answer; retry that one"
            )));
        }
        let _memory = self.hold_input_of(&run)?;
        let old = self.store.run_spec(run.id).await?;
        if old.options.is_experiment {
            caller.ensure(Right::SeeAllOwners, "a retry of a replay of another owner's run")?;
        }
        let was_forced_before = matches!(old.options.forced_call, Some(ForcedCall::AlreadyMade));
        let asks_agent = old.asks_agent();
        let (caller, mut request) = caller.asking_again(&run.owner, old)?;
        request.options.retry_of = Some(run.id);
        let placement = match retry {
            Retry::Continuing => {
                if was_forced_before || !self.store.calls_of(run.id).await?.is_empty() {
                    request.options.forced_call = Some(ForcedCall::AlreadyMade);
                }
                // A run's input joins its thread when the run starts.
                if run.started_at.is_some() {
                    request.input = None;
                    request.preamble.clear();
                }
                idempotency = Some(only_once(&run));
                match request.input {
                    // The runs before it may be under way, so it waits for its turn again.
                    Some(_) => Placement::Thread { id: run.thread_id, on_busy: OnBusy::Queue },
                    None => Placement::After { run: run.key(), fork_at: None },
                }
            }
            Retry::OnThread { .. } if !asks_agent => {
                return Err(Error::invalid("this run only added a message or a title, and has no settings"));
            }
            Retry::OnThread { .. } if run.trial => {
                return Err(Error::invalid("thread_id: this run is a trial, and stays on its own thread"));
            }
            Retry::OnThread { id, input } => {
                // The run's context, and a replay's notes, must not reach a third owner.
                let owner = self.thread(&caller, id).await?.owner;
                if owner != run.owner && owner != caller.owner {
                    return Err(Error::invalid(
                        "thread_id: must be a thread of the run's owner, or your own",
                    ));
                }
                request.input = input;
                request.preamble.clear();
                request.options.is_temporary = false;
                Placement::Thread { id, on_busy: OnBusy::default() }
            }
        };
        let new = NewRun { metadata: run.metadata, idempotency, ..NewRun::new(request, placement) };
        self.start_run(&caller, new).await
    }
}

/// A second click, or a colleague's, gets the first retry. No header can hold a line break, so no client has this key.
fn only_once(run: &Run) -> IdempotencyKey {
    IdempotencyKey { owner: run.owner.clone(), key: format!("retry\n{}", run.id), fingerprint: Vec::new() }
}
