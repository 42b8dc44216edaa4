//! A run as another agent sees it: one state, one thing to answer at a time, and one result. MCP and A2A both call
//! that a task.

mod follow;
mod list;
mod prompt;
mod start;

use futures_util::TryStreamExt;

pub use self::{
    follow::Update,
    list::{TaskPage, TaskQuery},
    prompt::{Prompt, Reply},
    start::{NewTask, TaskThread},
};
use super::{AnswerOutcome, Caller, Error, IdempotencyKey, Result, Service, idempotency::earlier_result};
use crate::domain::{
    Action, BlockId, Message, OutputFile, PendingAction, Role, Run, RunId, RunStatus, StopReason, Timestamp,
    knowledge::sources, pauses,
};

/// Of all the files that a result carries with it. The others are only named. Python's MCP client takes no event
/// over 1 MiB.
const INLINE_BYTES: i64 = 512 * 1024;
/// How many of a run's last messages are searched for an answer, if its very last is empty.
const MESSAGES_SEARCHED: i64 = 50;

pub struct Task {
    /// As its caller may see it.
    pub run: Run,
    pub state: TaskState,
    /// Empty until the run has completed. It may be cut off, if the state says so.
    pub answer: String,
    /// No event up to this one is news after `state`.
    head: i64,
}

pub enum TaskState {
    Queued,
    Working,
    /// Somebody else must answer a pause, as this says.
    Waiting(String),
    InputRequired(Prompt),
    Completed,
    /// The run has failed, or has ended without a whole answer, as this says.
    Failed(String),
    Cancelled,
}

/// A file that a run has made, with its bytes if it is small.
pub struct Output {
    pub file: OutputFile,
    pub bytes: Option<Vec<u8>>,
}

impl Task {
    /// The run's `output_json`, without citations' markers like the answer.
    pub fn answer_json(&self) -> Option<serde_json::Value> {
        self.run.outcome.output_json.as_ref().and_then(|_| serde_json::from_str(&self.answer).ok())
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        if let TaskState::InputRequired(prompt) = &self.state { Some(prompt) } else { None }
    }

    /// When its state was last known to hold.
    pub fn updated_at(&self) -> Timestamp {
        self.run.ended_at.unwrap_or_else(Timestamp::now)
    }
}

impl Service {
    pub async fn task(&self, caller: &Caller, id: RunId) -> Result<Task> {
        // The head comes first, so that no change falls between the two.
        let head = self.store.log_head(self.run_address(caller, id).await?.key).await?.head;
        self.task_of(caller, self.store.run(id).await?, head).await
    }

    async fn task_of(&self, caller: &Caller, run: Run, head: i64) -> Result<Task> {
        let run = caller.audience().run(run);
        let answer =
            if run.status == RunStatus::Completed { self.answer_of(&run).await? } else { String::new() };
        let state = match run.status {
            RunStatus::Queued => TaskState::Queued,
            RunStatus::Running | RunStatus::Paused => self.state_under_way(caller, &run).await?,
            RunStatus::Cancelled => TaskState::Cancelled,
            RunStatus::Failed => {
                let cause = run.outcome.error.as_ref().map_or("", |error| &error.message);
                TaskState::Failed(format!("The run failed: {cause}"))
            }
            RunStatus::Completed => match run.outcome.stop_reason.and_then(StopReason::shortfall) {
                Some(shortfall) => TaskState::Failed(format!("The agent {shortfall}.")),
                None if answer.trim().is_empty() && run.outcome.files.is_empty() => {
                    TaskState::Failed("The agent ended without an answer.".into())
                }
                None => TaskState::Completed,
            },
        };
        Ok(Task { run, state, answer, head })
    }

    /// Of several sub-agents' pauses, the caller gets the first that it may answer.
    async fn state_under_way(&self, caller: &Caller, run: &Run) -> Result<TaskState> {
        let may_answer = |action: &PendingAction| self.approvers(action).all(|it| caller.may_approve_as(it));
        let mut state = TaskState::Working;
        for pause in pauses(&run.outcome.pending_actions) {
            // A parent shows a sub-agent's pause for a moment after that has been answered.
            if pause[0].run_id.is_some() && self.waiting_subagent(pause).await?.is_none() {
                continue;
            }
            if pause.iter().all(may_answer) {
                return Ok(TaskState::InputRequired(Prompt::new(pause.to_vec())));
            }
            state =
                TaskState::Waiting(format!("Waiting for somebody else to approve {}.", pause[0].tool_name));
        }
        Ok(state)
    }

    async fn answer_of(&self, run: &Run) -> Result<String> {
        let mut answer = run.outcome.output.clone().unwrap_or_default();
        // Some models write their answer beside a last call, and then have nothing to add.
        if answer.trim().is_empty() && run.outcome.stop_reason == Some(StopReason::Stop) {
            answer = self.last_answer_of(run).await?.map(|message| message.content).unwrap_or_default();
        }
        // In an answer that cites nothing, what looks like a marker is only text.
        let plain = sources::without_markers(&answer);
        if plain != answer && self.last_answer_of(run).await?.is_some_and(|it| !it.body.citations.is_empty())
        {
            return Ok(plain.into());
        }
        Ok(answer)
    }

    /// The run's last message with a text of the model's.
    async fn last_answer_of(&self, run: &Run) -> Result<Option<Message>> {
        let end = BlockId(self.store.length_through(run.key()).await? + 1);
        let latest = self.store.messages(run.thread_id, Some(end), true, MESSAGES_SEARCHED).await?.items;
        let answers = latest.into_iter().filter(|it| it.turn == run.turn && it.body.role == Role::Assistant);
        Ok(answers.filter(|it| !it.content.trim().is_empty()).max_by_key(|it| it.block_id))
    }

    /// Those that have been deleted since are left out.
    pub async fn task_outputs(&self, task: &Task) -> Result<Vec<Output>> {
        let made = &task.run.outcome.files;
        if made.is_empty() {
            return Ok(vec![]);
        }
        let stored = self.store.files_by_id(&Vec::from_iter(made.iter().map(|file| file.id))).await?;
        let mut room = INLINE_BYTES;
        let mut outputs = Vec::new();
        for file in made {
            let Some(stored) = stored.iter().find(|it| it.id == file.id) else { continue };
            let mut bytes = None;
            if file.size <= room {
                room -= file.size;
                bytes = Some(self.file_content(stored).try_concat().await?);
            }
            outputs.push(Output { file: file.clone(), bytes });
        }
        Ok(outputs)
    }

    /// Stores answers to the pause that `task` shows, and returns the task as it goes on.
    pub async fn answer_task(&self, caller: &Caller, task: Task, actions: &[Action]) -> Result<Task> {
        let outcome = self.answer_pause(caller, &task.run, actions, None).await?;
        let now = self.task(caller, task.run.id).await?;
        Ok(if outcome == AnswerOutcome::PauseIsOver { now } else { Task { head: task.head, ..now } })
    }

    /// Notes for 24 hours, and on every node, that what `key` stands for has happened to this task.
    pub async fn bind_key(&self, key: &IdempotencyKey, task: &Task) -> Result<()> {
        let mut tx = self.store.begin().await?;
        earlier_result(&mut tx, Some(key), task.run.thread_id, Some(task.run.id)).await?;
        Ok(tx.commit().await?)
    }

    /// The run that this key has started, or has been bound to.
    pub async fn run_of_key(&self, key: &IdempotencyKey) -> Result<Option<RunId>> {
        self.store.run_of_key(&key.owner, &key.key).await.map_err(Error::from)
    }

    /// Waits for the run's end, for at most one lease.
    pub async fn cancel_task(&self, caller: &Caller, id: RunId) -> Result<Task> {
        self.cancel_run(self.run(caller, id).await?).await?;
        self.task(caller, id).await
    }
}
