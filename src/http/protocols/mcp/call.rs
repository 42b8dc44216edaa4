//! One `tools/call`: it starts a run or takes one up again, and follows it for as long as its client should wait.

use std::time::Duration;

use rmcp::{
    RoleServer,
    model::{
        CallToolRequestParams, CallToolResponse, CreateTaskResult, InputRequiredResult,
        ProgressNotificationParam, ProtocolVersion,
    },
    service::RequestContext,
};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::time::{Instant, sleep_until};

use super::{
    handler::Handler,
    results,
    session::{Cursor, elicitation_id},
    transport::Aside,
};
use crate::{
    domain::{Input, Json, RunAddress, Timestamp, to_stored},
    http::protocols::{calling, parse, translate::Frames},
    service::{
        Error, Result,
        segment::{Item, TextTiming},
        tasks::{NewTask, Task, TaskState, TaskThread, Update},
    },
};

/// A call that takes longer becomes a task, if its client can follow one.
const TASK_AFTER: Duration = Duration::from_secs(2);
/// A client may time a call out unless it hears of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);
/// The first revision whose clients take an event without data.
const RESUMES_FROM: ProtocolVersion = ProtocolVersion::V_2025_11_25;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    input: String,
    thread_id: Option<String>,
}

pub struct Call<'a> {
    handler: &'a Handler,
    context: RequestContext<RoleServer>,
    version: ProtocolVersion,
    takes_tasks: bool,
    /// The key of the prompt that the client has been given, and that it or a sign-in will answer elsewhere.
    asked: Option<String>,
    /// What the run is doing, as the client is told.
    activity: String,
    /// When the run was created, and the milliseconds since then that were last reported.
    began: Timestamp,
    progress: u64,
}

impl<'a> Call<'a> {
    pub fn new(handler: &'a Handler, context: RequestContext<RoleServer>) -> Self {
        let version = context.protocol_version().unwrap_or(ProtocolVersion::V_2025_03_26);
        let takes_tasks = context.client_capabilities().is_some_and(|it| it.supports_tasks());
        Self {
            handler,
            context,
            version,
            takes_tasks,
            asked: None,
            activity: "Starting".into(),
            began: Timestamp::now(),
            progress: 0,
        }
    }

    fn has_handshake(&self) -> bool {
        self.version <= ProtocolVersion::LATEST_WITH_INITIALIZE
    }

    fn can_resume(&self) -> bool {
        self.has_handshake() && self.version >= RESUMES_FROM
    }

    pub async fn make(mut self, params: CallToolRequestParams) -> Result<CallToolResponse> {
        let agent = params.name.to_string();
        let mut task = if params.request_state.is_some() {
            self.take_up(params).await?
        } else {
            self.start(params).await?
        };
        task.run.input = None;
        let run = task.run.id;
        self.began = task.run.created_at;
        if self.can_resume() {
            let progress_token = self.context.meta.get_progress_token();
            let cursor = Cursor { request: self.context.id.clone(), agent, run, progress_token };
            self.send(format!("id: {}\nretry: 1000\ndata: \n\n", cursor.event_id()).into_bytes());
        }
        let closed = self.context.ct.clone();
        let is_cancel = !self.has_handshake();
        let Handler { app, caller, .. } = self.handler;
        if let Some(response) = closed.run_until_cancelled(self.follow(task)).await {
            return response;
        }
        // Since 2026-07-28, a client cancels by closing its request. An earlier one says so, and may come back.
        if is_cancel {
            app.service.cancel_task(caller, run).await?;
        }
        Ok(results::error("The call was cancelled.".into()).into())
    }

    async fn start(&self, params: CallToolRequestParams) -> Result<Task> {
        let Handler { app, caller, session, .. } = self.handler;
        let arguments = Value::Object(params.arguments.unwrap_or_default());
        // An agent that is not there is an error of the protocol, whatever its arguments.
        let Arguments { input, thread_id } = match parse("arguments", &arguments) {
            Ok(arguments) => arguments,
            Err(error) => {
                return app
                    .service
                    .ensure_agent(caller, &params.name)
                    .await
                    .and(Err(Error::Invalid(error.message)));
            }
        };
        // Models send an empty text for an argument that they mean to leave out.
        let thread =
            match thread_id.as_deref().map(str::trim).unwrap_or_default() {
                "" => TaskThread::New,
                id => TaskThread::Id(id.parse().map_err(|_| {
                    Error::invalid("thread_id: use that of an earlier result, or leave it out")
                })?),
            };
        let idempotency = session.map(|session| {
            let mut key = session.key(caller, &self.context.id);
            key.fingerprint = Sha256::digest(to_stored(&(&params.name, &arguments))).to_vec();
            key
        });
        let new = NewTask {
            agent: params.name.into(),
            thread,
            input: Input::Text(input),
            metadata: Json::new(),
            idempotency,
        };
        app.service.start_task(caller, new).await
    }

    /// The state is the run's id, which gives its caller nothing that it could not ask for.
    async fn take_up(&mut self, params: CallToolRequestParams) -> Result<Task> {
        let Handler { app, caller, .. } = self.handler;
        let task = self.handler.task(params.request_state.as_deref().unwrap_or_default()).await?;
        if task.run.agent.as_deref() != Some(&params.name) {
            return Err(Error::invalid("requestState: this is the state of another tool's call"));
        }
        let responses = params.input_responses.unwrap_or_default();
        self.asked = task.prompt().map(|prompt| prompt.key()).filter(|key| responses.contains_key(key));
        let place = results::console_url(&task.run, &self.handler.base_url);
        let refused = |error| {
            Error::Invalid(format!("{error}. The run still waits, and its user can answer at {place}"))
        };
        results::take_responses(&app.service, caller, task, &responses).await.map_err(refused)
    }

    async fn follow(&mut self, task: Task) -> Result<CallToolResponse> {
        let Handler { app, caller, .. } = self.handler;
        let deadline = Instant::now() + TASK_AFTER;
        if let Some(response) = self.respond_to(&task).await? {
            return Ok(response);
        }
        let mut follower = app.service.follow_task(caller, &task, TextTiming::LastAnswer);
        let mut next_report = Instant::now();
        loop {
            let update = tokio::select! {
                update = follower.next() => update?,
                () = sleep_until(deadline), if self.takes_tasks => return Ok(as_task(&task)),
                () = sleep_until(next_report) => {
                    self.report().await;
                    next_report = Instant::now() + PROGRESS_INTERVAL;
                    continue;
                }
            };
            match update {
                Update::Items(items) => {
                    for activity in items.into_iter().filter_map(activity) {
                        self.activity = activity;
                        self.report().await;
                    }
                }
                Update::Changed(task) => match self.respond_to(&task).await? {
                    Some(response) => return Ok(response),
                    None => self.report().await,
                },
                Update::CutShort => return Ok(self.hand_over(&task)),
            }
        }
    }

    /// `None` while the call is to go on waiting.
    async fn respond_to(&mut self, task: &Task) -> Result<Option<CallToolResponse>> {
        self.activity = results::status_message(task).unwrap_or_else(|| self.activity.clone());
        let prompt = match &task.state {
            TaskState::Queued | TaskState::Working | TaskState::Waiting(_) => return Ok(None),
            TaskState::InputRequired(prompt) if self.asked == Some(prompt.key()) => return Ok(None),
            TaskState::InputRequired(prompt) => prompt,
            TaskState::Completed | TaskState::Failed(_) | TaskState::Cancelled => {
                return Ok(Some(results::of_task(self.handler, task).await?.into()));
            }
        };
        Ok(match results::input_requests(prompt, self.handler.elicits(&self.context)) {
            Some(requests) if self.has_handshake() => {
                let mut request = json!(requests.into_values().next());
                request["jsonrpc"] = "2.0".into();
                request["id"] = elicitation_id(task.run.id, prompt).into();
                let mut frames = Frames::default();
                frames.push(request);
                self.send(frames.0);
                self.asked = Some(prompt.key());
                None
            }
            Some(requests) => {
                Some(InputRequiredResult::new(Some(requests), Some(task.run.id.to_string())).into())
            }
            None if self.takes_tasks => Some(as_task(task)),
            None => Some(results::of_task(self.handler, task).await?.into()),
        })
    }

    /// Has the client go on at another node, if it has a way to.
    fn hand_over(&self, task: &Task) -> CallToolResponse {
        let RunAddress { id, key, .. } = task.run.address();
        if self.takes_tasks {
            return as_task(task);
        }
        if !self.has_handshake() {
            return InputRequiredResult::from_request_state(id.to_string()).into();
        }
        if self.can_resume() {
            self.handler.aside.send(Aside::Close).ok();
        }
        let thread = key.thread_id;
        results::error(format!("The server is stopping, and run {id} goes on elsewhere. Ask for its answer with the thread_id {thread}.")).into()
    }

    /// The figure is the time, since it must rise also across a resume.
    async fn report(&mut self) {
        let Some(token) = self.context.meta.get_progress_token() else { return };
        self.progress = (self.progress + 1).max(Timestamp::now().millis_since(self.began));
        let report =
            ProgressNotificationParam::new(token, self.progress as f64 / 1000.0).with_message(&self.activity);
        self.context.peer.notify_progress(report).await.ok();
    }

    fn send(&self, frame: Vec<u8>) {
        self.handler.aside.send(Aside::Frame(frame.into())).ok();
    }
}

fn as_task(task: &Task) -> CallToolResponse {
    CreateTaskResult::new(results::handle(task)).into()
}

fn activity(item: Item) -> Option<String> {
    match item {
        Item::Iteration(_) => Some("Thinking".into()),
        Item::ModelCallEnd(calls) => calling(&calls),
        _ => None,
    }
}
