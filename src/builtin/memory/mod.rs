//! An agent's memory: the owner's notes in its prompt, and the tools that change and search them.

mod prompt;
mod tools;

use futures_util::future::BoxFuture;

use super::{Builtin, CallError, Output, RunContext};
use crate::{
    domain::{PromptPart, ToolCall, ToolSpec},
    store::{Store, StoreError},
};

pub struct Memories;

impl Builtin for Memories {
    fn tools(&self) -> &[ToolSpec] {
        &*tools::SPECS
    }

    fn prompt<'a>(
        &'a self,
        store: &'a Store,
        run: &'a RunContext,
    ) -> BoxFuture<'a, Result<PromptPart, StoreError>> {
        Box::pin(prompt::read(store, run))
    }

    fn call<'a>(
        &'a self,
        store: &'a Store,
        run: &'a RunContext,
        call: &'a ToolCall,
    ) -> BoxFuture<'a, Result<Output, CallError>> {
        Box::pin(tools::call(store, run, call))
    }
}
