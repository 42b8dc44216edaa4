//! Starting a task.

use super::{Task, TaskState};
use crate::{
    domain::{Input, Json, OnBusy, RunRequest, ThreadId},
    service::{Caller, Error, IdempotencyKey, NewRun, NewThread, Placement, Result, Service},
};

pub struct NewTask {
    pub agent: String,
    pub thread: TaskThread,
    pub input: Input,
    pub metadata: Json,
    pub idempotency: Option<IdempotencyKey>,
}

pub enum TaskThread {
    New,
    Id(ThreadId),
    /// The caller's thread with this `external_id`, which is made if there is none.
    Named(String),
}

impl Service {
    pub async fn start_task(&self, caller: &Caller, new: NewTask) -> Result<Task> {
        let NewTask { agent, thread, input, metadata, idempotency } = new;
        let thread = match thread {
            TaskThread::New => None,
            TaskThread::Id(id) => Some(self.thread(caller, id).await?.id),
            TaskThread::Named(name) => {
                self.ensure_agent(caller, &agent).await?;
                let external_id = Some(name);
                let new = NewThread {
                    external_id,
                    title: None,
                    metadata: None,
                    messages: vec![],
                    idempotency: None,
                };
                Some(self.create_thread(caller, new).await?.0.id)
            }
        };
        if let Some(id) = thread {
            self.ensure_no_pause_ahead(id, idempotency.as_ref()).await?;
        }
        let placement =
            thread.map_or(Placement::NewThread, |id| Placement::Thread { id, on_busy: OnBusy::Queue });
        let request = RunRequest { agent: Some(agent), input: Some(input), ..RunRequest::default() };
        let new = NewRun { metadata, idempotency, ..NewRun::new(request, placement) };
        let new_id = new.id;
        let run = self.start_run(caller, new).await?;
        if run.id != new_id {
            return self.task(caller, run.id).await;
        }
        Ok(Task { run, state: TaskState::Queued, answer: String::new(), head: 0 })
    }

    /// A task behind a pause would wait, without a sign, for the answer that its own caller owes.
    async fn ensure_no_pause_ahead(&self, thread: ThreadId, key: Option<&IdempotencyKey>) -> Result<()> {
        let Some((ahead, _)) = self.store.first_unfinished_run(thread).await? else { return Ok(()) };
        let is_repeat = match key {
            Some(key) => self.run_of_key(key).await?.is_some(),
            None => false,
        };
        if is_repeat || self.store.run(ahead).await?.outcome.pending_actions.is_empty() {
            return Ok(());
        }
        Err(Error::ThreadPaused(ahead))
    }
}
