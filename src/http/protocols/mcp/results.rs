//! Agents, tasks and pauses in MCP's types, and the replies that come back.

use std::sync::Arc;

use rmcp::{
    ErrorData,
    model::{
        self, CallToolResult, ContentBlock, ElicitResult, ElicitationAction, InputRequests, InputResponses,
        TaskStatus, Tool, object,
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    answer::{Answer, LinkedFile},
    handler::Handler,
    session::Elicits,
};
use crate::{
    domain::Run,
    http::error::{ApiError, Code},
    service::{
        AgentSummary, Caller, Error, Result, Service,
        tasks::{Prompt, Reply, Task, TaskState},
    },
};

const POLL_INTERVAL_MS: u64 = 1000;

pub fn tool(agent: AgentSummary) -> Tool {
    let text = |description| json!({"type": "string", "description": description});
    let input = json!({
        "type": "object",
        "properties": {
            "input": text("The message for the agent. It knows only this, and the earlier messages of its thread."),
            "thread_id": text("From an earlier result, to go on with that conversation. Leave it out to begin one."),
        },
        "required": ["input"],
        "additionalProperties": false,
    });
    let output = json!({
        "type": "object",
        "properties": {
            "output": text("The answer"),
            "output_json": {"description": "The answer as JSON, if the agent has a schema for it"},
            "files": {"type": "array", "items": {"type": "object"}},
            "error": text("Why there is no whole answer"),
            "thread_id": {"type": "string"},
            "run_id": {"type": "string"},
        },
        "required": ["output", "thread_id", "run_id"],
    });
    Tool::new(agent.name, agent.description, object(input)).with_raw_output_schema(Arc::new(object(output)))
}

pub fn error(message: String) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(message)])
}

pub fn rpc_error(error: Error) -> ErrorData {
    let ApiError { code, message, .. } = error.into();
    let data = Some(json!({"code": code}));
    match code {
        Code::Internal | Code::Unavailable | Code::HookFailed => ErrorData::internal_error(message, data),
        _ => ErrorData::invalid_params(message, data),
    }
}

/// The result of a task that has ended, or that waits for what its client cannot give.
pub async fn of_task(handler: &Handler, task: &Task) -> Result<CallToolResult> {
    let run = &task.run;
    let error = match &task.state {
        TaskState::Completed => None,
        TaskState::Failed(cause) => Some(cause.clone()),
        TaskState::InputRequired(prompt) => Some(unasked(task, prompt, &handler.base_url)),
        _ => Some("The run was cancelled.".into()),
    };
    let outputs = handler.app.service.task_outputs(task).await?;
    let answer = Answer {
        output: &task.answer,
        thread_id: run.thread_id,
        run_id: run.id,
        output_json: task.answer_json(),
        files: outputs.into_iter().map(|output| LinkedFile::new(output, &handler.base_url)).collect(),
        error,
    };
    Ok(answer.into_result())
}

fn unasked(task: &Task, prompt: &Prompt, base_url: &str) -> String {
    let place = match prompt.url() {
        Some(url) if prompt.is_sign_in() => url.to_owned(),
        _ => console_url(&task.run, base_url),
    };
    format!(
        "The agent waits for its user, whom this client cannot ask: {}\nThe user can answer at {place}. The run then \
         goes on, and a call with this thread_id can ask for its answer.",
        prompt.message()
    )
}

pub fn console_url(run: &Run, base_url: &str) -> String {
    format!("{base_url}/#/runs/{}", run.id)
}

/// A task's own fields. It lasts for as long as its thread, so it has no `ttlMs`.
pub fn handle(task: &Task) -> model::Task {
    let created_at = task.run.created_at.0.to_rfc3339();
    let updated_at = task.updated_at().0.to_rfc3339();
    let mut handle = model::Task::new(task.run.id.to_string(), TaskStatus::Working, created_at, updated_at);
    handle.status_message = status_message(task);
    handle.with_poll_interval_ms(POLL_INTERVAL_MS)
}

pub fn status_message(task: &Task) -> Option<String> {
    match &task.state {
        TaskState::Waiting(message) => Some(message.clone()),
        TaskState::InputRequired(prompt) => Some(
            format!("Waiting for the user: {} {}", prompt.message(), prompt.url().unwrap_or_default())
                .trim()
                .into(),
        ),
        _ => None,
    }
}

/// `None` if the client cannot ask this, or if a tool's form is not one that MCP allows.
pub fn input_requests(prompt: &Prompt, client: Elicits) -> Option<InputRequests> {
    if !client.can_ask(prompt) {
        return None;
    }
    let params = match prompt.url() {
        Some(url) => {
            json!({"mode": "url", "message": prompt.message(), "url": url, "elicitationId": prompt.key()})
        }
        None => json!({"mode": "form", "message": prompt.message(), "requestedSchema": prompt.form()}),
    };
    let request = serde_json::from_value(json!({"method": "elicitation/create", "params": params})).ok()?;
    Some([(prompt.key(), request)].into())
}

/// Answers the task's pause, if one of `responses` is for it. Any other is for a pause that is over.
pub async fn take_responses(
    service: &Service,
    caller: &Caller,
    task: Task,
    responses: &InputResponses,
) -> Result<Task> {
    let Some(prompt) = task.prompt() else { return Ok(task) };
    let Some(response) = responses.get(&prompt.key()) else { return Ok(task) };
    let invalid = |cause: String| Error::invalid(format!("the response to the elicitation: {cause}"));
    let result = ElicitResult::deserialize(response).map_err(|error| invalid(error.to_string()))?;
    let reply = match (result.action, result.content) {
        // This only says that the user has opened the link.
        (ElicitationAction::Accept, _) if prompt.is_sign_in() => return Ok(task),
        (ElicitationAction::Accept, Some(Value::Object(content))) => Reply::Accept(content),
        (ElicitationAction::Accept, _) => Reply::Accept(Default::default()),
        _ => Reply::Decline,
    };
    let answers = prompt.answers(reply).map_err(invalid)?;
    service.answer_task(caller, task, &answers).await
}
