//! Loads a run's history, once the node has memory for it and for its files.

use std::{collections::HashMap, sync::atomic::Ordering};

use futures_util::future::try_join;

use super::RunHost;
use crate::{
    builtin::PromptRequest,
    domain::{ErrorType, FileId, InitialContext, Input, MessageBody, RunError, RunSpec},
    store::{HistoryRead, retry_until_available},
    worker::run_memory::Contents,
};

impl RunHost {
    pub(super) async fn load_history(
        &self,
        spec: &RunSpec,
        prompt: Option<&PromptRequest>,
    ) -> InitialContext {
        let budget = &self.node.runtime.memory;
        let mut input = Contents::of_input(spec.input_bytes());
        if self.has_started {
            input.history = 0;
        }
        let with_history = |bytes| Contents { history: input.history + bytes, ..input };
        let has_room_for = |bytes| {
            let contents = with_history(bytes);
            !self.is_ending() && contents.can_fit_in(budget) && self.try_hold(self.memory_for(contents))
        };
        loop {
            let HistoryRead { bytes, last_block, context } = self.read_history(prompt, has_room_for).await;
            if self.is_ending() {
                return InitialContext::for_ending(last_block, None);
            }
            let (least, all) = self.with_files(with_history(bytes), spec, context.as_ref()).await;
            if !least.can_fit_in(budget) {
                return InitialContext::for_ending(last_block, Some(too_large(budget.limit())));
            }
            if let Some(context) = context
                && self.try_hold(self.memory_for(all))
            {
                self.note_bytes(bytes);
                return context;
            }
            self.hold(self.memory_for(all)).await;
        }
    }

    async fn read_history(
        &self,
        prompt: Option<&PromptRequest>,
        has_room_for: impl Fn(usize) -> bool,
    ) -> HistoryRead {
        let store = &self.node.store;
        let thread_is_empty = self.thread_is_empty.swap(false, Ordering::Relaxed);
        let history = || async {
            let rows = self.history.lock().take();
            match rows {
                _ if thread_is_empty => Ok(HistoryRead::empty()),
                Some(rows) => rows.decode(&has_room_for),
                None => store.initial_context(self.key, &has_room_for).await,
            }
        };
        let parts = || async {
            match prompt {
                Some(prompt) => prompt.read(store).await,
                None => Ok(vec![]),
            }
        };
        // These need not wait until the run is stored. If it gets its turn, its history cannot have changed.
        let both = retry_until_available(|| try_join(history(), parts()));
        let (mut read, prompt_parts) = self.or_give_up(both.await).await;
        if let Some(context) = &mut read.context {
            context.prompt_parts = prompt_parts;
        }
        read
    }

    /// Adds the files that the run must have room for, and all those that it may load. It must have room for its own,
    /// and for any single one of the thread's.
    async fn with_files(
        &self,
        contents: Contents,
        spec: &RunSpec,
        context: Option<&InitialContext>,
    ) -> (Contents, Contents) {
        let messages = context.iter().flat_map(|context| &context.messages);
        let earlier: Vec<FileId> = messages.flat_map(|(_, body)| files_in(body)).collect();
        let mut own = Vec::new();
        if !self.has_started {
            own.extend(spec.preamble.iter().flat_map(files_in));
            own.extend(spec.input.iter().flat_map(Input::attachments).filter_map(|it| it.file_id));
        }
        let ids = [&own[..], &earlier].concat();
        // The files of a run with a workspace stay in the store.
        if ids.is_empty() || spec.has_workspace() {
            return (contents, contents);
        }
        let files = self.query(|| self.node.store.files_by_id(&ids)).await;
        let sizes: HashMap<FileId, usize> = files.iter().map(|file| (file.id, file.size as usize)).collect();
        let sizes_of = |ids: &[FileId]| Vec::from_iter(ids.iter().filter_map(|id| sizes.get(id).copied()));

        let mut least = contents.with_files(&sizes_of(&own));
        least.files = sizes.values().fold(least.files, |most, size| most.max(*size));
        (least, contents.with_files(&sizes_of(&ids)))
    }
}

fn files_in(body: &MessageBody) -> impl Iterator<Item = FileId> {
    body.attachments().filter_map(|attachment| attachment.file_id)
}

fn too_large(limit: usize) -> RunError {
    let message = format!(
        "the thread is too large for this server's memory_bytes ({limit}); fork it at an earlier message, or start another"
    );
    RunError { error_type: ErrorType::ContextLength, message }
}
