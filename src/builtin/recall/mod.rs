//! `recall`, which reads a parked block back, or searches all of them.

mod search;

use std::sync::LazyLock;

use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::{Builtin, CallError, Output, RunContext};
use crate::{
    config::Config,
    domain::{BlockId, MessageBody, Part, RECALL, RECALL_ALIAS, Role, ToolCall, ToolSpec, media},
    store::{Store, retry_until_available},
};

const PAGE_BYTES: usize = 8000;

/// The same tool under two names, of which a run is offered one.
static SPECS: LazyLock<[ToolSpec; 2]> = LazyLock::new(|| {
    [RECALL, RECALL_ALIAS].map(|name| ToolSpec {
        name: name.into(),
        description:
            "Reads a parked message of this conversation by its block_id, or searches all of them by a query."
                .into(),
        parameters: json!({
            "type": "object",
            "properties": {
                "block_id": {"type": "string", "description": "Such as m3"},
                "page": {"type": "integer", "minimum": 1},
                "query": {"type": "string", "description": "Words that the message may contain"},
            },
        }),
    })
});

pub struct Recall;

impl Builtin for Recall {
    fn tools(&self) -> &[ToolSpec] {
        &*SPECS
    }

    fn call<'a>(
        &'a self,
        store: &'a Store,
        run: &'a RunContext,
        call: &'a ToolCall,
    ) -> BoxFuture<'a, Result<Output, CallError>> {
        // Some models fill in every argument, and leave the unwanted one empty.
        let argument = |name| {
            call.arguments.get(name).and_then(Value::as_str).map(str::trim).filter(|it| !it.is_empty())
        };
        let page = call.arguments.get("page").and_then(Value::as_f64).map_or(1, |page| page as usize);
        Box::pin(async move {
            let block =
                argument("block_id").map(str::parse).transpose().map_err(CallError::invalid_arguments)?;
            match (block, argument("query")) {
                (block, Some(query)) => search::search(store, run, query, block).await,
                (Some(block), None) => read(store, run, block, page).await,
                (None, None) => {
                    Err(CallError::invalid_arguments("give a block_id to read, or a query to search for"))
                }
            }
        })
    }

    fn takes_long(&self) -> bool {
        true
    }

    fn runs_in_replay(&self, _: &Config) -> bool {
        true
    }
}

/// The size of a page: at most about an eighth of the window, so that reading one does not set off the next prune.
pub fn page_bytes(window: Option<u64>) -> usize {
    window.map_or(PAGE_BYTES, |window| (window as usize / 2).clamp(1, PAGE_BYTES))
}

/// Replaces each text file of a message with its text.
async fn open_text_files(store: &Store, run: &RunContext, block: &mut MessageBody) -> Result<(), CallError> {
    for part in &mut block.parts {
        let Part::File(file) = part else { continue };
        let stored = match file.file_id {
            Some(_) if !file.media_type.as_deref().is_some_and(media::is_text) => continue,
            Some(id) => retry_until_available(|| store.whole_file(&run.data_owner, id)).await?,
            None => None,
        };
        if let text @ Part::Text { .. } = file.clone().identify(stored, false) {
            *part = text;
        }
    }
    Ok(())
}

async fn load(store: &Store, run: &RunContext, id: BlockId) -> Result<MessageBody, CallError> {
    let Some(mut block) =
        retry_until_available(|| store.message(run.thread_id, id)).await?.map(|message| message.body)
    else {
        return Err(CallError::invalid_arguments(format!("this conversation has no block {id}")));
    };
    open_text_files(store, run, &mut block).await?;
    Ok(block)
}

async fn read(store: &Store, run: &RunContext, id: BlockId, page: usize) -> Result<Output, CallError> {
    let block = load(store, run, id).await?;
    // A result is shown to readers who may not see system messages.
    if block.role == Role::System {
        return Err(CallError::invalid_arguments(format!("{id} is a system message, and is never parked")));
    }
    let page_bytes = page_bytes(run.context_window);
    let text = transcript(&block);
    let pages = text.len().div_ceil(page_bytes).max(1);
    if page > pages {
        return Err(CallError::invalid_arguments(format!("{id} has only {pages} page(s)")));
    }
    let end_of = |page: usize| text.floor_char_boundary(page * page_bytes);
    let mut shown = text[end_of(page - 1)..end_of(page)].to_owned();
    if pages > 1 {
        shown.push_str(&format!("\n[{id}, page {page} of {pages}]"));
    }
    let images = block.parts.into_iter().filter(|part| page == 1 && matches!(part, Part::Image(_)));
    Ok(Output::from(Ok(std::iter::once(Part::text(shown)).chain(images).collect())))
}

/// A message as plain text.
pub fn transcript(message: &MessageBody) -> String {
    let text = |part: &Part| match part {
        Part::Text { text, .. } => text.clone(),
        Part::Reasoning { .. } => String::new(),
        Part::Image(_) => "[an image]".into(),
        Part::File(file) => format!("[a file: {}]", file.filename.as_deref().unwrap_or("unnamed")),
        Part::ToolCall { call, .. } => format!("[called {} with {}]", call.name, json!(call.arguments)),
        Part::BuiltinTool { tool, result, .. } => format!("[{tool} gave {result}]"),
    };
    message.parts.iter().map(text).collect()
}
