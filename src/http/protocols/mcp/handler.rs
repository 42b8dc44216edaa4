//! The methods of the MCP server, for one request.

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CancelTaskParams, DetailedTask, GetTaskParams,
        GetTaskResult, Implementation, ListToolsResult, PaginatedRequestParams, ServerCapabilities,
        ServerConfig, TaskPayload, UpdateTaskParams, object,
    },
    service::RequestContext,
};
use serde_json::json;
use tokio::sync::mpsc::UnboundedSender;

use super::{
    call::Call,
    results::{self, rpc_error},
    session::{Elicits, Session},
    transport::Aside,
};
use crate::{
    http::App,
    service::{
        Caller, Error,
        tasks::{Task, TaskState},
    },
};

/// Many clients read only the first page.
const AGENTS_PER_PAGE: i64 = 1000;

type Context = RequestContext<RoleServer>;

#[derive(Clone)]
pub struct Handler {
    pub app: App,
    pub caller: Caller,
    pub base_url: String,
    /// Only a client from before 2026-07-28 has one.
    pub session: Option<Session>,
    pub aside: UnboundedSender<Aside>,
}

impl Handler {
    pub async fn task(&self, id: &str) -> Result<Task, Error> {
        self.app.service.task(&self.caller, id.parse().map_err(|_| Error::NotFound("run"))?).await
    }

    pub fn elicits(&self, context: &Context) -> Elicits {
        let of_request = || context.client_capabilities().map(|it| Elicits::of(&it)).unwrap_or_default();
        self.session.map_or_else(of_request, |session| session.elicits)
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_tasks().build())
            .with_server_info(Implementation::new("runwire", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListToolsResult, ErrorData> {
        let after = page.and_then(|page| page.cursor).filter(|cursor| !cursor.is_empty());
        if after.as_ref().is_some_and(|cursor| cursor.contains('\0')) {
            return Err(ErrorData::invalid_params("cursor: this is not a cursor of tools/list", None));
        }
        let agents = self
            .app
            .service
            .list_agent_summaries(&self.caller, after, AGENTS_PER_PAGE)
            .await
            .map_err(rpc_error)?;
        let next_cursor =
            if agents.more { agents.items.last().map(|agent| agent.name.clone()) } else { None };
        Ok(ListToolsResult {
            next_cursor,
            ..ListToolsResult::with_all_items(agents.items.into_iter().map(results::tool).collect())
        })
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        context: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        match Call::new(self, context).make(params).await {
            Ok(response) => Ok(response),
            Err(error @ (Error::UnknownAgent(_) | Error::Internal)) => Err(rpc_error(error)),
            // A model can act on a tool's error, and is not shown the protocol's.
            Err(error) => Ok(results::error(error.to_string()).into()),
        }
    }

    async fn get_task(&self, params: GetTaskParams, context: Context) -> Result<GetTaskResult, ErrorData> {
        let task = self.task(&params.task_id).await.map_err(rpc_error)?;
        let payload = match &task.state {
            TaskState::InputRequired(prompt)
                if let Some(input_requests) = results::input_requests(prompt, self.elicits(&context)) =>
            {
                TaskPayload::InputRequired { input_requests }
            }
            TaskState::Queued | TaskState::Working | TaskState::Waiting(_) | TaskState::InputRequired(_) => {
                TaskPayload::Working
            }
            // MCP's `failed` is for errors of the protocol. A tool's own error is its result.
            TaskState::Completed | TaskState::Failed(_) => {
                let result = results::of_task(self, &task).await.map_err(rpc_error)?;
                TaskPayload::Completed { result: object(json!(result)) }
            }
            TaskState::Cancelled => TaskPayload::Cancelled,
        };
        Ok(GetTaskResult::new(DetailedTask::new(results::handle(&task), payload)))
    }

    async fn update_task(&self, params: UpdateTaskParams, _: Context) -> Result<(), ErrorData> {
        let task = self.task(&params.task_id).await.map_err(rpc_error)?;
        let answered =
            results::take_responses(&self.app.service, &self.caller, task, &params.input_responses);
        answered.await.map(drop).map_err(rpc_error)
    }

    async fn cancel_task(&self, params: CancelTaskParams, _: Context) -> Result<(), ErrorData> {
        let task = self.task(&params.task_id).await.map_err(rpc_error)?;
        self.app.service.cancel_task(&self.caller, task.run.id).await.map(drop).map_err(rpc_error)
    }
}
