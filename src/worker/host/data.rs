//! Reads what the loop needs from the store.

use std::{collections::HashMap, sync::atomic::Ordering};

use super::RunHost;
use crate::{
    agent::{Data, MAX_LOADED_BYTES},
    builtin::{Builtin, CallError, Output, PromptRequest, RunContext},
    domain::{FileId, InitialContext, Input, Owner, Part, PastCall, RunId, RunSpec, ToolCall},
    store::{HistoryRead, StoreError},
    tool::ToolFailure,
    worker::run_memory::Contents,
};

impl RunHost {
    async fn read_history(&self, input: Contents, prompt: Option<&PromptRequest>) -> HistoryRead {
        let thread_is_empty = self.thread_is_empty.swap(false, Ordering::Relaxed);
        let has_room_for = |bytes| {
            let contents = Contents { history: input.history + bytes, ..input };
            self.try_hold(contents.memory_in(&self.node.runtime.memory))
        };
        let read = || async {
            let ahead = self.read_ahead.lock().take();
            let Some(ahead) = ahead else {
                return self.node.read_history(self.key, thread_is_empty, prompt, has_room_for).await;
            };
            let (mut read, held) =
                ahead.await.map_err(|error| StoreError::Unavailable(error.to_string()))??;
            drop(held);
            read.context.take_if(|_| !has_room_for(read.bytes));
            Ok(read)
        };
        self.query(read).await
    }

    /// The size of the uploaded files that the run will load.
    async fn file_bytes(&self, spec: &RunSpec, context: &InitialContext) -> usize {
        let bodies = context.messages.iter().map(|(_, body)| body).chain(&spec.preamble);
        let of_parts = bodies.flat_map(|body| &body.parts).filter_map(|part| match part {
            Part::Image(attachment) | Part::File(attachment) => attachment.file_id,
            _ => None,
        });
        let of_input = spec.input.iter().flat_map(Input::attachments).filter_map(|it| it.file_id);
        let ids: Vec<FileId> = of_parts.chain(of_input).collect();
        if ids.is_empty() {
            return 0;
        }
        let files = self.query(|| self.node.store.files_by_id(&ids)).await;
        let sizes: HashMap<FileId, usize> = files.iter().map(|file| (file.id, file.size as usize)).collect();
        let all: usize = ids.iter().filter_map(|id| sizes.get(id)).sum();
        // The file that takes the history past its limit is still loaded.
        all.min(MAX_LOADED_BYTES + sizes.values().max().unwrap_or(&0))
    }
}

impl Data for RunHost {
    async fn initial_context(&self, spec: &RunSpec, prompt: Option<PromptRequest>) -> InitialContext {
        let input = Contents::of_input(spec.input_bytes());
        loop {
            let HistoryRead { bytes, context } = self.read_history(input, prompt.as_ref()).await;
            let files = match &context {
                Some(context) if !self.is_ending() => self.file_bytes(spec, context).await,
                _ => 0,
            };
            let contents = Contents { history: input.history + bytes, files, ..input };
            let needed = contents.memory_in(&self.node.runtime.memory);
            if let Some(context) = context
                && self.try_hold(needed)
            {
                self.begin_work();
                self.note_bytes(bytes);
                return context;
            }
            self.hold(needed).await;
        }
    }

    async fn call_builtin(
        &self,
        builtin: &dyn Builtin,
        run: &RunContext,
        call: &ToolCall,
    ) -> Result<Output, ToolFailure> {
        let attempt = || async {
            match builtin.call(&self.node.store, run, call).await {
                Ok(output) => Ok(Ok(output)),
                Err(CallError::Failed(failure)) => Ok(Err(failure)),
                Err(CallError::Store(error)) => Err(error),
            }
        };
        self.query(attempt).await
    }

    async fn file(&self, owner: &Owner, id: FileId) -> Option<Vec<u8>> {
        self.query(|| self.node.store.whole_file(owner, id))
            .await
            .inspect(|bytes| self.note_bytes(bytes.len()))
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
