//! A task in A2A's types.

use a2a::{Artifact, Message, Part, Role, TaskStatus};
use serde_json::json;
use uuid::Uuid;

use super::{Call, error::RpcResult};
use crate::{
    domain::{StopReason, ThreadId},
    service::tasks::{Output, Prompt, Task, TaskState},
};

/// Keys of a run's metadata. The first is there only if the client has named the context itself.
pub const CONTEXT_ID: &str = "a2a_context_id";
pub const MESSAGE_ID: &str = "a2a_message_id";

/// Our ids are UUIDs of version 7, which clients rarely use. One of those must be a thread's, so that a deleted thread
/// is an error and not an empty context.
pub fn thread_of(context_id: &str) -> Option<ThreadId> {
    if Uuid::try_parse(context_id).ok()?.get_version_num() == 7 { context_id.parse().ok() } else { None }
}

fn noted(task: &Task, key: &str) -> Option<String> {
    task.run.metadata.get(key)?.as_str().map(String::from)
}

pub fn context_id(task: &Task) -> String {
    noted(task, CONTEXT_ID).unwrap_or_else(|| task.run.thread_id.to_string())
}

impl Call {
    pub(super) async fn whole(&self, task: &Task, history: Option<i32>) -> RpcResult<a2a::Task> {
        self.note_shown(task).await?;
        Ok(with_artifacts(task, history, self.artifacts(task).await?))
    }

    /// A run has none until it has ended, since it may yet change its files.
    pub(super) async fn artifacts(&self, task: &Task) -> RpcResult<Vec<Artifact>> {
        let outputs =
            if task.run.status.has_ended() { self.app.service.task_outputs(task).await? } else { vec![] };
        Ok(self.artifacts_of(task, outputs))
    }

    pub(super) fn artifacts_of(&self, task: &Task, outputs: Vec<Output>) -> Vec<Artifact> {
        let said = match task.answer_json() {
            Some(json) => Some(Part::data(json).with_media_type("application/json")),
            None => (!task.answer.is_empty()).then(|| Part::text(&task.answer)),
        };
        let files = outputs.into_iter().map(|Output { file, bytes }| {
            let part = bytes.map_or_else(|| Part::url(format!("{}{}", self.base_url, file.url())), Part::raw);
            artifact(
                file.id.to_string(),
                file.path,
                part.with_filename(file.filename).with_media_type(file.media_type),
            )
        });
        said.map(answer).into_iter().chain(files).collect()
    }
}

pub fn with_artifacts(task: &Task, history_length: Option<i32>, artifacts: Vec<Artifact>) -> a2a::Task {
    let id = task.run.id.to_string();
    let context_id = context_id(task);
    let mut history = Vec::new();
    if let Some(input) = &task.run.input {
        let message_id = noted(task, MESSAGE_ID).unwrap_or_else(|| format!("{id}-input"));
        history.push(Message {
            message_id,
            role: Role::User,
            ..message(&id, &context_id, vec![Part::text(input.text())])
        });
    }
    if !task.answer.is_empty() {
        let message_id = format!("{id}-answer");
        history.push(Message { message_id, ..message(&id, &context_id, vec![Part::text(&task.answer)]) });
    }
    let most = history_length.map_or(usize::MAX, |length| length.max(0) as usize);
    history.drain(..history.len().saturating_sub(most));
    a2a::Task {
        id,
        context_id,
        status: status(task),
        artifacts: (!artifacts.is_empty()).then_some(artifacts),
        history: (!history.is_empty()).then_some(history),
        metadata: None,
    }
}

pub fn state(task: &Task) -> a2a::TaskState {
    match &task.state {
        TaskState::Queued => a2a::TaskState::Submitted,
        TaskState::Working | TaskState::Waiting(_) => a2a::TaskState::Working,
        TaskState::InputRequired(prompt) if prompt.is_sign_in() => a2a::TaskState::AuthRequired,
        TaskState::InputRequired(_) => a2a::TaskState::InputRequired,
        TaskState::Completed => a2a::TaskState::Completed,
        TaskState::Failed(_) if task.run.outcome.stop_reason == Some(StopReason::Refusal) => {
            a2a::TaskState::Rejected
        }
        TaskState::Failed(_) => a2a::TaskState::Failed,
        TaskState::Cancelled => a2a::TaskState::Canceled,
    }
}

pub fn status(task: &Task) -> TaskStatus {
    let id = task.run.id.to_string();
    let said = |name: &str, parts| Message {
        message_id: format!("{id}-{name}"),
        ..message(&id, &context_id(task), parts)
    };
    let message = match &task.state {
        TaskState::Waiting(text) | TaskState::Failed(text) => {
            Some(said(task.run.status.as_str(), vec![Part::text(text)]))
        }
        TaskState::InputRequired(prompt) => {
            let text = format!("{}\n{}", prompt.message(), how_to_answer(prompt));
            let data = json!({"pending_actions": prompt.actions(), "form": prompt.form()});
            Some(said(
                &prompt.key(),
                vec![Part::text(text), Part::data(data).with_media_type("application/json")],
            ))
        }
        _ => None,
    };
    TaskStatus { state: state(task), message, timestamp: Some(task.updated_at().0) }
}

pub fn how_to_answer(prompt: &Prompt) -> String {
    match (prompt.url(), prompt.form()) {
        (Some(url), _) if prompt.is_sign_in() => {
            format!("Sign in at {url} and the task goes on, or answer \"no\".")
        }
        (Some(url), _) => format!("Visit {url} and then answer \"done\", or answer \"no\"."),
        _ if prompt.read_text("any words").is_some() => "Answer in words.".into(),
        _ if prompt.read_text("yes").is_some() => "Answer \"yes\" or \"no\".".into(),
        (None, form) => format!("Answer with one JSON object that fits this schema: {}", json!(form)),
    }
}

pub fn message(task_id: &str, context_id: &str, parts: Vec<Part>) -> Message {
    Message {
        task_id: Some(task_id.into()),
        context_id: Some(context_id.into()),
        ..Message::new(Role::Agent, parts)
    }
}

pub fn answer(part: Part) -> Artifact {
    artifact("answer".into(), "answer".into(), part)
}

fn artifact(artifact_id: String, name: String, part: Part) -> Artifact {
    Artifact {
        artifact_id,
        name: Some(name),
        description: None,
        parts: vec![part],
        metadata: None,
        extensions: None,
    }
}
