//! What a message comes to: a new task, or the answer to one that waits.

use a2a::{A2AError, Message, Part, PartContent, Role, SendMessageRequest};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{
    Call,
    error::RpcResult,
    tasks::{self, CONTEXT_ID, MESSAGE_ID},
};
use crate::{
    domain::{Action, Attachment, Input, InputPart, Json},
    http::protocols::{attachment::attachment, parse, request_key},
    service::{
        IdempotencyKey,
        segment::TextTiming,
        tasks::{NewTask, Prompt, Reply, Task, TaskThread, Update},
    },
};

impl Call {
    pub(super) async fn take_message(&self, request: SendMessageRequest) -> RpcResult<Task> {
        let SendMessageRequest { mut message, configuration, metadata, .. } = request;
        if configuration.is_some_and(|it| it.task_push_notification_config.is_some()) {
            return Err(A2AError::push_notification_not_supported().into());
        }
        if message.role != Role::User || message.message_id.is_empty() || message.parts.is_empty() {
            return Err(A2AError::invalid_params(
                "message: needs a `messageId`, `parts` and the role ROLE_USER",
            )
            .into());
        }
        // Protobuf's JSON has an empty text for a field that is not set.
        message.context_id.take_if(|id| id.is_empty());
        message.task_id.take_if(|id| id.is_empty());
        let mut sent = json!(message);
        sent.sort_all_objects();
        let key = request_key(&self.caller, ("a2a", &self.agent, sent));
        match message.task_id.clone() {
            Some(id) => self.answer(self.task(&id).await?, message, &key).await,
            None => self.start(message, metadata.into_iter().flatten().collect(), key).await,
        }
    }

    async fn start(&self, message: Message, mut metadata: Json, key: IdempotencyKey) -> RpcResult<Task> {
        metadata.extend(message.metadata.into_iter().flatten());
        metadata.insert(MESSAGE_ID.into(), message.message_id.into());
        metadata.remove(CONTEXT_ID);
        let thread = match message.context_id {
            None => TaskThread::New,
            Some(id) if let Some(thread) = tasks::thread_of(&id) => TaskThread::Id(thread),
            Some(name) => {
                metadata.insert(CONTEXT_ID.into(), name.clone().into());
                TaskThread::Named(format!("a2a:{name}"))
            }
        };
        let mut parts: Vec<InputPart> = message.parts.into_iter().map(input_part).collect();
        parts.retain(|part| part.text() != Some(""));
        let input = match &parts[..] {
            [InputPart::Text { text }] => Input::Text(text.clone()),
            _ => Input::Parts(parts),
        };
        let new = NewTask { agent: self.agent.clone(), thread, input, metadata, idempotency: Some(key) };
        Ok(self.app.service.start_task(&self.caller, new).await?)
    }

    async fn answer(&self, task: Task, message: Message, key: &IdempotencyKey) -> RpcResult<Task> {
        if message.context_id.is_some_and(|id| id != tasks::context_id(&task)) {
            return Err(
                A2AError::invalid_params("message.contextId: the task belongs to another context").into()
            );
        }
        if self.app.service.run_of_key(key).await?.is_some() {
            return Ok(task);
        }
        let Some(prompt) = task.prompt() else {
            let cause = "this task waits for no input; leave out `taskId` to start another in its context";
            return Err(A2AError::unsupported_operation(cause).into());
        };
        let service = &self.app.service;
        // Unlike `actions`, words and a form's values do not say what they answer.
        let is_for_this_prompt = actions_in(&message.parts).is_some()
            || service.run_of_key(&self.key_of_showing(&task, prompt)).await?.is_some();
        let task = if is_for_this_prompt {
            let actions = answers(prompt, message.parts)?;
            service.answer_task(&self.caller, task, &actions).await?
        } else {
            task
        };
        service.bind_key(key, &task).await?;
        Ok(task)
    }

    /// Call this before the caller is sent the task's status, or no plain answer will count for it.
    pub(super) async fn note_shown(&self, task: &Task) -> RpcResult<()> {
        let Some(prompt) = task.prompt() else { return Ok(()) };
        Ok(self.app.service.bind_key(&self.key_of_showing(task, prompt), task).await?)
    }

    fn key_of_showing(&self, task: &Task, prompt: &Prompt) -> IdempotencyKey {
        request_key(&self.caller, ("a2a prompt", task.run.id, prompt.key()))
    }

    /// The task once it has ended or needs its caller, or as it stands when this node stops.
    pub(super) async fn wait(&self, mut task: Task) -> RpcResult<Task> {
        task.run.input = task.run.input.map(|input| Input::Text(input.text()));
        let is_due = |task: &Task| task.run.status.has_ended() || task.prompt().is_some();
        if is_due(&task) {
            return Ok(task);
        }
        let mut follower = self.app.service.follow_task(&self.caller, &task, TextTiming::LastAnswer);
        loop {
            match follower.next().await? {
                Update::Changed(task) if is_due(&task) => return Ok(*task),
                Update::CutShort => return Ok(self.app.service.task(&self.caller, task.run.id).await?),
                _ => {}
            }
        }
    }
}

fn input_part(Part { content, filename, media_type, .. }: Part) -> InputPart {
    let file = Attachment { filename, media_type, ..Attachment::default() };
    match content {
        PartContent::Text(text) => InputPart::Text { text },
        PartContent::Data(json) => InputPart::Text { text: json.to_string() },
        PartContent::Raw(bytes) => {
            attachment(Attachment { data: Some(BASE64_STANDARD.encode(bytes)), ..file }, false)
        }
        PartContent::Url(url) => attachment(Attachment { url: Some(url), ..file }, false),
    }
}

/// An answer is one part: the API's `actions`, the values of the prompt's form, or words.
fn answers(prompt: &Prompt, parts: Vec<Part>) -> RpcResult<Vec<Action>> {
    if let Some(actions) = actions_in(&parts) {
        return Ok(parse("message.parts[0].data.actions", actions)?);
    }
    let unclear = || {
        A2AError::invalid_params(format!(
            "message.parts: this is no clear answer. {}",
            tasks::how_to_answer(prompt)
        ))
    };
    let [part] = <[Part; 1]>::try_from(parts).map_err(|_| unclear())?;
    let reply = match part.content {
        PartContent::Data(Value::Object(values)) => Reply::Accept(values),
        PartContent::Text(text) => prompt.read_text(&text).ok_or_else(unclear)?,
        _ => return Err(unclear().into()),
    };
    Ok(prompt
        .answers(reply)
        .map_err(|cause| A2AError::invalid_params(format!("message.parts[0]: {cause}")))?)
}

/// No field of a form can be a list of objects.
fn actions_in(parts: &[Part]) -> Option<&Value> {
    let [Part { content: PartContent::Data(data), .. }] = parts else { return None };
    data.get("actions").filter(|actions| actions[0].is_object())
}
