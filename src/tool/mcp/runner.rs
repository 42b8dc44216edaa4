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
    session::{Fault, FaultKind, Session},
    tap::ProgressSink,
};
use crate::{
    domain::ToolErrorCode,
    tool::{CallResult, Invocation, Runner, ToolFailure, cut_to_limit},
};

#[derive(Clone)]
pub struct McpTool {
    pub server: Arc<Server>,
    /// The server's own name for the tool.
    pub name: String,
}

impl Runner for McpTool {
    fn call(&self, invocation: Invocation) -> BoxFuture<'static, CallResult> {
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
    async fn run(&self, invocation: Invocation) -> CallResult {
        let session = self.server.session().await.map_err(|fault| self.failure(fault))?;
        let result = self.exchange(&session, invocation).await.map_err(|fault| {
            // The fault may be the first sign that the server or its session is gone.
            session.signals.stale.notify_one();
            self.failure(fault)
        })?;
        let is_error = result.is_error == Some(true);
        let content = content::read(result, self.server.result_bytes);
        if is_error {
            Err(ToolFailure::new(ToolErrorCode::Failed, self.server.connector.scrubber.hide(&content.text)))
        } else {
            Ok(content.into_parts())
        }
    }

    fn failure(&self, Fault { cause, kind }: Fault) -> ToolFailure {
        let cause = cut_to_limit(self.server.connector.scrubber.hide(&cause), self.server.result_bytes);
        let outage = self.server.down_because(&cause);
        let failure = match kind {
            FaultKind::Refused => return ToolFailure::new(ToolErrorCode::Failed, cause),
            FaultKind::Unreached => ToolFailure::new(ToolErrorCode::Failed, &outage),
            FaultKind::Lost => ToolFailure::unanswered(&cause),
        };
        ToolFailure { warning: Some(outage), ..failure }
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
            _ => Err(Fault::lost("the server's answer is not a tool's result")),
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
