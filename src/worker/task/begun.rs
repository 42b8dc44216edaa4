//! A run that begins before it is stored, so that it commits together with its start and its first `llm_request`.
//!
//! Until then it only reads its history and lists its tools: its host holds back every other query, and every model or
//! tool call waits for a commit. A run that loses its turn is therefore just dropped.

use std::sync::Arc;

use futures_util::FutureExt;

use super::{Resources, RunTask, Start, host_of_new_run};
use crate::{
    log::Opening,
    store::{Claim, FirstEvents},
    worker::{claimed::Signals, node::Node},
};

pub struct BegunRun {
    task: RunTask,
    opening: Opening,
}

impl BegunRun {
    /// Takes the run as far as it gets without waiting.
    pub(in crate::worker) fn new(node: &Arc<Node>, claim: Claim, resources: Resources) -> Self {
        let signals = Signals::default();
        let host = host_of_new_run(node, &claim, &signals, resources);
        let opening = node.log.opening(&host.appender);
        let mut task = RunTask::starting(node, claim, signals, Start::New(host));
        (&mut task.work).now_or_never();
        Self { task, opening }
    }

    /// Has `store` commit the run with the events that it has so far. The run goes on reading meanwhile.
    pub async fn store_with<F: Future>(
        &mut self,
        store: impl FnOnce(Option<Arc<FirstEvents>>) -> F,
    ) -> F::Output {
        let mut storing = std::pin::pin!(store(self.opening.take()));
        tokio::select! {
            biased;
            stored = &mut storing => stored,
            () = &mut self.task.work => storing.await,
        }
    }

    /// The run is stored.
    pub(in crate::worker) fn confirm(self) -> RunTask {
        self.opening.confirm();
        self.task
    }

    /// The run is not stored, though the node's log says that it has started.
    pub fn withdraw(self) {
        tracing::info!(parent: &self.task.span, "the run's start is withdrawn, since it could not take its turn");
    }
}
