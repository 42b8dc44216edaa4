//! Reads what the loop needs from the store.

use super::RunHost;
use crate::{
    agent::Data,
    builtin::{Builtin, CallError, Output, PromptRequest, RunContext},
    config::Secret,
    domain::{
        BlockId, FileId, InitialContext, MessageBody, Owner, PastCall, RunId, RunSpec, ThreadId, ToolCall,
    },
    store::{PAGE_BYTES, StoreError},
    workspace::{self, Workspace},
};

const MESSAGES_PER_READ: i64 = 500;

impl Data for RunHost {
    async fn initial_context(&self, spec: &RunSpec, prompt: Option<PromptRequest>) -> InitialContext {
        let context = self.load_history(spec, prompt.as_ref()).await;
        self.begin_work();
        context
    }

    async fn call_builtin(&self, builtin: &dyn Builtin, run: &RunContext, call: &ToolCall) -> Output {
        let attempt = || async {
            match builtin.call(&self.node.store, run, call).await {
                Ok(output) => Ok(output),
                Err(CallError::Failed(failure)) => Ok(Output::from(Err(failure))),
                Err(CallError::Store(error)) => Err(error),
            }
        };
        if builtin.takes_long() { self.or_give_up(attempt().await).await } else { self.query(attempt).await }
    }

    async fn workspace(&self, thread: ThreadId, owner: &Owner) -> Workspace {
        self.appender.committed().await;
        let head = self.query(|| self.node.store.workspace_head(thread, None)).await;
        let config = self.node.runtime.config.clone();
        let mut workspace = Workspace::of_run(self.node.store.clone(), config, thread, owner.clone());
        workspace.head = head;
        workspace
    }

    async fn on_workspace<T: Send>(&self, outcome: workspace::Result<T>) -> Result<T, String> {
        match outcome {
            Ok(value) => Ok(value),
            Err(workspace::Error::Store(StoreError::NotFound(_))) => Err("the file has been deleted".into()),
            Err(workspace::Error::Store(error)) => self.or_give_up(Err(error)).await,
            Err(refusal) => Err(refusal.to_string()),
        }
    }

    async fn file(&self, owner: &Owner, id: FileId) -> Option<Vec<u8>> {
        self.query(|| self.node.store.whole_file(owner, id))
            .await
            .inspect(|bytes| self.note_bytes(bytes.len()))
    }

    async fn messages_at(&self, blocks: Vec<BlockId>) -> Vec<(BlockId, MessageBody)> {
        let stretches = || blocks.iter().map(|block| (*block, *block)).collect();
        self.query(|| self.node.store.messages_in(self.key.thread_id, stretches(), None)).await
    }

    async fn parked_messages(&self, mut after: Option<BlockId>) -> Vec<(BlockId, MessageBody)> {
        self.appender.committed().await;
        let mut parked = Vec::new();
        let mut bytes = 0;
        loop {
            let page = self
                .query(|| self.node.store.messages(self.key.thread_id, after, false, MESSAGES_PER_READ))
                .await;
            after = page.items.last().map(|message| message.block_id);
            for message in page.items.into_iter().filter(|message| message.parked) {
                bytes += message.body.bytes();
                parked.push((message.block_id, message.body));
            }
            if !page.more || bytes >= PAGE_BYTES {
                return parked;
            }
        }
    }

    async fn provider_key(&self, tenant: &str, name: &str) -> Option<Secret> {
        self.query(|| self.node.service().provider_key(tenant, name)).await
    }

    async fn has_result(&self, call_id: &str) -> bool {
        let ids = [call_id.into()];
        !self.query(|| self.node.store.results_of(self.key.thread_id, &ids)).await.is_empty()
    }

    async fn calls_of(&self, run: RunId) -> Vec<PastCall> {
        self.appender.committed().await;
        self.query(|| self.node.store.calls_of(run)).await
    }
}
