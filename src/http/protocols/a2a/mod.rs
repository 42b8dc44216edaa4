//! Serves an agent by A2A 1.0, over JSON-RPC. A task is a run, and a context is a thread.

mod card;
mod error;
mod list;
mod send;
mod stream;
mod tasks;

use a2a::{
    A2AError, CancelTaskRequest, GetTaskRequest, SendMessageRequest, SendMessageResponse,
    SubscribeToTaskRequest,
};
use axum::{
    Json,
    extract::State,
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use utoipa_axum::routes;

use self::error::{Failure, RpcResult};
use super::parse;
use crate::{
    http::{
        App,
        capacity::BodyShare,
        error::{ApiResult, Code},
        extract::{access::PageCaller, body::Body, path::Segments},
        headers::id_headers,
        middleware::outage,
        openapi::Routes,
        own_url::own_url,
    },
    service::{
        Caller, Error,
        tasks::{Task, TaskState},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(call_a2a)).merge(card::routes())
}

#[derive(Deserialize)]
struct Request {
    jsonrpc: String,
    method: String,
    #[serde(default)]
    params: Value,
}

/// What the methods share.
struct Call {
    app: App,
    caller: Caller,
    agent: String,
    base_url: String,
    id: Value,
}

/// Call an agent by A2A
///
/// JSON-RPC with the methods `SendMessage`, `SendStreamingMessage`, `GetTask`, `ListTasks`, `CancelTask` and
/// `SubscribeToTask`.
#[utoipa::path(post, path = "/v1/agents/{name}/a2a", tag = "adapters", request_body = Object,
    extensions(("x-starts-run" = json!(true))),
    params(("name" = String, Path, description = "The agent")),
    responses((status = 200, description = "A JSON-RPC response, which may be an error, or a stream of them",
        content((Object = "application/json"), (String = "text/event-stream")))))]
async fn call_a2a(
    State(app): State<App>,
    PageCaller(caller): PageCaller,
    Segments(agent): Segments<String>,
    headers: HeaderMap,
    body: ApiResult<Body<Value>>,
) -> ApiResult<Response> {
    let Body(mut message, share) = match body {
        Err(error) if error.code == Code::InvalidJson => {
            return Ok(Failure::from(A2AError::parse_error(error.message)).respond(&Value::Null));
        }
        body => body?,
    };
    let id = message["id"].take();
    if let Err(cause) = super::json_rpc::check_id("id", &id) {
        return Ok(Failure::from(A2AError::invalid_request(cause)).respond(&Value::Null));
    }
    let call = Call { base_url: own_url(&app.config, &headers), app, caller, agent, id: id.clone() };
    Ok(call.dispatch(&headers, message, share).await.unwrap_or_else(|failure| failure.respond(&id)))
}

impl Call {
    async fn dispatch(self, headers: &HeaderMap, message: Value, share: BodyShare) -> RpcResult<Response> {
        let request: Request =
            serde_json::from_value(message).map_err(|error| A2AError::invalid_request(error.to_string()))?;
        if request.jsonrpc != "2.0" || !(self.id.is_string() || self.id.is_number()) {
            return Err(A2AError::invalid_request(r#"a request needs `"jsonrpc": "2.0"` and an `id`"#).into());
        }
        check_version(headers, &request.method)?;
        let params = if request.params.is_null() { json!({}) } else { request.params };
        match request.method.as_str() {
            "SendMessage" => self.send_message(read(params)?, share).await,
            "SendStreamingMessage" => {
                let request: SendMessageRequest = read(params)?;
                let history = request.configuration.as_ref().and_then(|it| it.history_length);
                let slot = self.app.capacity.stream(&self.caller.owner)?;
                let task = self.take_message(request).await?;
                Ok(self.stream(slot, task, history, None))
            }
            "GetTask" => {
                let GetTaskRequest { id, history_length, .. } = read(params)?;
                Ok(self.respond(self.whole(&self.task(&id).await?, history_length).await?))
            }
            "ListTasks" => Ok(self.respond(self.list(read(params)?).await?)),
            "CancelTask" => self.cancel(read(params)?).await,
            "SubscribeToTask" => self.subscribe(read(params)?).await,
            method if method.contains("PushNotificationConfig") => {
                Err(A2AError::push_notification_not_supported().into())
            }
            "GetExtendedAgentCard" => {
                Err(A2AError::unsupported_operation("there is only the one card").into())
            }
            method => Err(A2AError::method_not_found(method).into()),
        }
    }

    async fn send_message(self, request: SendMessageRequest, share: BodyShare) -> RpcResult<Response> {
        let settings = request.configuration.as_ref();
        let waits = settings.is_none_or(|it| it.return_immediately != Some(true));
        let history = settings.and_then(|it| it.history_length);
        let mut task = self.take_message(request).await?;
        // The run may be long, and other bodies should not wait for it.
        drop(share);
        if waits {
            outage::exempt_from_outage_deadline();
            task = self.wait(task).await?;
        }
        let response = self.respond(SendMessageResponse::Task(self.whole(&task, history).await?));
        Ok((id_headers(&task.run.address()), response).into_response())
    }

    async fn cancel(self, request: CancelTaskRequest) -> RpcResult<Response> {
        let mut task = self.task(&request.id).await?;
        if !task.run.status.has_ended() {
            task = self.app.service.cancel_task(&self.caller, task.run.id).await?;
        }
        if matches!(task.state, TaskState::Completed | TaskState::Failed(_)) {
            return Err(A2AError::task_not_cancelable(&request.id).into());
        }
        Ok(self.respond(self.whole(&task, None).await?))
    }

    async fn subscribe(self, request: SubscribeToTaskRequest) -> RpcResult<Response> {
        let task = self.task(&request.id).await?;
        if task.run.status.has_ended() {
            return Err(A2AError::unsupported_operation("this task has ended; read it with GetTask").into());
        }
        let slot = self.app.capacity.stream(&self.caller.owner)?;
        let until = self.caller.valid_until;
        Ok(self.stream(slot, task, None, until))
    }

    /// Another agent's run is not there.
    async fn task(&self, id: &str) -> RpcResult<Task> {
        let not_found = || A2AError::task_not_found(id);
        match self.app.service.task(&self.caller, id.parse().map_err(|_| not_found())?).await {
            Ok(task) if task.run.agent.as_ref() == Some(&self.agent) => Ok(task),
            Ok(_) | Err(Error::NotFound(_)) => Err(not_found().into()),
            Err(error) => Err(error.into()),
        }
    }

    fn envelope(&self, result: impl Serialize) -> Value {
        json!({"jsonrpc": "2.0", "id": self.id, "result": result})
    }

    fn respond(&self, result: impl Serialize) -> Response {
        Json(self.envelope(result)).into_response()
    }
}

/// A client of 0.3 sends no version, and is known by its methods, such as `message/send`.
fn check_version(headers: &HeaderMap, method: &str) -> Result<(), A2AError> {
    let version = match headers.get("a2a-version").and_then(|header| header.to_str().ok()) {
        Some(version) if !version.is_empty() => version,
        _ if method.contains('/') => "0.3",
        _ => return Ok(()),
    };
    if version == a2a::VERSION || version.starts_with("1.0.") {
        return Ok(());
    }
    Err(A2AError::version_not_supported(&format!("{version}; this server speaks A2A 1.0")))
}

fn read<T: DeserializeOwned>(params: Value) -> RpcResult<T> {
    Ok(parse("params", &params)?)
}
