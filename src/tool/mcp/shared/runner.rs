//! A tool of a server whose one session all owners share.

use std::sync::Arc;

use futures_util::{FutureExt, future::BoxFuture};
use tokio::time::{Instant, timeout_at};

use super::SharedServer;
use crate::tool::{CallResult, Invocation, Runner, ToolFailure};

#[derive(Clone)]
pub struct SharedTool {
    pub server: Arc<SharedServer>,
    /// The server's own name for the tool.
    pub name: String,
}

impl Runner for SharedTool {
    fn call(&self, invocation: Invocation) -> BoxFuture<'static, CallResult> {
        let Self { server, name } = self.clone();
        async move {
            let connector = &server.connector;
            let limit = connector.config.timeout;
            let deadline = Instant::now() + limit;
            let session = timeout_at(deadline, server.session()).await;
            let session = session
                .map_err(|_| ToolFailure::timeout(limit))?
                .map_err(|fault| connector.failure(fault))?;
            let call = connector.call(&session, &name, &invocation);
            session.signals.liveness.watch(deadline, call).await.ok_or_else(|| ToolFailure::timeout(limit))?
        }
        .boxed()
    }
}
