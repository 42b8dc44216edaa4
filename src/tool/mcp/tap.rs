//! Reads a server's notifications off the transport.
//!
//! rmcp hands each notification to a task of its own, so progress would arrive out of order, or after the
//! result that it came before.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use rmcp::{
    RoleClient,
    model::{
        ClientJsonRpcMessage, ClientRequest, GetExtensions, GetMeta, JsonRpcMessage, ProgressToken,
        ServerJsonRpcMessage, ServerNotification,
    },
    transport::Transport,
};
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::liveness::Liveness;
use crate::{domain::Progress, tool::Reports};

/// An extension of a request: where its progress goes, for as long as the call lasts.
pub type ProgressSink = Weak<Reports>;

#[derive(Default)]
pub struct Signals {
    /// There is reason to list the tools again.
    pub stale: Notify,
    pub closed: CancellationToken,
    pub liveness: Liveness,
}

pub struct Tap<T> {
    transport: T,
    signals: Arc<Signals>,
    sinks: HashMap<ProgressToken, ProgressSink>,
}

impl<T> Tap<T> {
    pub fn new(transport: T, signals: Arc<Signals>) -> Self {
        Self { transport, signals, sinks: HashMap::new() }
    }

    fn notice(&self, notification: &ServerNotification) {
        match notification {
            ServerNotification::ToolListChangedNotification(_) => self.signals.stale.notify_one(),
            ServerNotification::ProgressNotification(report) => {
                let report = &report.params;
                if let Some(sink) = self.sinks.get(&report.progress_token).and_then(Weak::upgrade) {
                    let message = report.message.clone();
                    sink.push(Progress { progress: report.progress, total: report.total, message });
                }
            }
            _ => {}
        }
    }
}

impl<T: Transport<RoleClient>> Transport<RoleClient> for Tap<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        mut message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Self::Error>> + Send + 'static {
        // An older server would ask its question in the middle of a call, which a pause cannot keep open.
        if let JsonRpcMessage::Request(call) = &mut message
            && let ClientRequest::InitializeRequest(initialize) = &mut call.request
        {
            initialize.params.capabilities.elicitation = None;
        }
        if let JsonRpcMessage::Request(call) = &message
            && let Some(sink) = call.request.extensions().get::<ProgressSink>()
            && let Some(token) = call.request.get_meta().get_progress_token()
        {
            self.sinks.retain(|_, sink| sink.strong_count() > 0);
            self.sinks.insert(token, sink.clone());
        }
        self.transport.send(message)
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        let message = self.transport.receive().await;
        self.signals.liveness.note_message();
        if let Some(JsonRpcMessage::Notification(message)) = &message {
            self.notice(&message.notification);
        }
        message
    }

    fn close(&mut self) -> impl Future<Output = Result<(), Self::Error>> + Send {
        self.transport.close()
    }
}

impl<T> Drop for Tap<T> {
    fn drop(&mut self) {
        self.signals.closed.cancel();
    }
}
