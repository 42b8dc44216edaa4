//! One call of a server's tool.

use std::sync::Arc;

use futures_util::{FutureExt, future::BoxFuture};
use rmcp::{
    Peer, RoleClient,
    model::{
        CallToolRequest, CallToolRequestParams, CallToolResult, CancelledNotificationParam, ClientRequest,
        GetExtensions, GetMeta, RequestId, ServerResult,
    },
    service::PeerRequestOptions,
};

use super::{
    Server, content,
    session::{Fault, Session},
    tap::ProgressSink,
};
use crate::{
    domain::{Part, ToolErrorCode},
    tool::{Invocation, Runner, ToolFailure, cut_to_limit},
};

#[derive(Clone)]
pub struct McpTool {
    pub server: Arc<Server>,
    /// The server's own name for the tool.
    pub name: String,
}

impl Runner for McpTool {
    fn call(&self, invocation: Invocation) -> BoxFuture<'static, Result<Vec<Part>, ToolFailure>> {
        let tool = self.clone();
        async move {
            let limit = tool.server.config.timeout;
            tokio::time::timeout(limit, tool.run(invocation))
                .await
                .map_err(|_| ToolFailure::timeout(limit))?
        }
        .boxed()
    }
}

impl McpTool {
    async fn run(&self, invocation: Invocation) -> Result<Vec<Part>, ToolFailure> {
        let server = &self.server;
        let failed = |message| ToolFailure::new(ToolErrorCode::Failed, message);
        let session = server.session().await.map_err(failed)?;
        let result = self.exchange(&session, invocation).await.map_err(|fault| {
            // The fault may be the first sign that the server or its session is gone.
            session.signals.stale.notify_one();
            let cause = cut_to_limit(server.connector.secrets.hide(&fault.cause), server.result_bytes);
            if fault.is_definite { failed(cause) } else { ToolFailure::unanswered(&cause) }
        })?;
        let is_error = result.is_error == Some(true);
        let content = content::read(result, server.result_bytes);
        if is_error {
            Err(failed(server.connector.secrets.hide(&content.text)))
        } else {
            Ok(content.into_parts())
        }
    }

    async fn exchange(&self, session: &Session, invocation: Invocation) -> Result<CallToolResult, Fault> {
        let params = CallToolRequestParams::new(self.name.clone()).with_arguments(invocation.arguments);
        let mut request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
        request.extensions_mut().insert::<ProgressSink>(invocation.progress.downgrade());
        if let Some(traceparent) = &invocation.traceparent {
            request.get_meta_mut().set_traceparent(traceparent);
        }
        let call =
            session.service.send_cancellable_request(request, PeerRequestOptions::no_options()).await?;
        let mut cancel = CancelOnDrop { peer: call.peer.clone(), id: Some(call.id.clone()) };
        let answer = call.await_response().await;
        cancel.id = None;
        match answer? {
            ServerResult::CallToolResult(result) => Ok(result),
            _ => Err(Fault::new("the server's answer is not a tool's result")),
        }
    }
}

/// Tells the server when nobody waits for a call any more: after a cancel, a timeout or a handover.
struct CancelOnDrop {
    peer: Peer<RoleClient>,
    id: Option<RequestId>,
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        if let Some(id) = self.id.take() {
            let peer = self.peer.clone();
            tokio::spawn(async move {
                peer.notify_cancelled(CancelledNotificationParam::new(Some(id), None)).await
            });
        }
    }
}
