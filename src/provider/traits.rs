//! What refusals have taught this node about a provider's models.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{
    config::InputType,
    domain::{BlockId, Effort, ThreadId},
};

/// A server can be fixed, or put another model behind the same name.
const LIFETIME: Duration = Duration::from_secs(3600);
/// Callers may name any model and make any number of threads, so both need a bound.
const MAX_ENTRIES: usize = 2048;
const MAX_TRAITS: usize = 512;

/// Something that a model demands or refuses. Schemas are named by a hash. Stored requests hold these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trait {
    /// No system message in mid-thread, and no user message straight after a tool's result.
    StrictOrder,
    NoSystemRole,
    /// It has answered with a system message, so that is not the cause of a later refusal.
    TakesSystemRole,
    NoCallsWithoutTools,
    /// It takes no tools, so it cannot be offered `recall`.
    NoRecall,
    NoInput(InputType),
    NoEffort(Effort),
    /// It cannot enforce this `response_schema`, or with `None` any.
    NoResponseSchema(Option<u64>),
    /// It takes this tool only with the most basic keywords.
    PlainSchema(u64),
    NoTool(u64),
    /// It refuses the part with this index in a block.
    NoAttachment(BlockId, usize),
    /// It takes the blocks before this one only as text: without calls, and without its own state.
    PlainBefore(BlockId),
    /// It refuses the blocks from the first up to the second, apart from system messages.
    NoMessages(BlockId, BlockId),
    NoSystemMessagesBefore(BlockId),
}

/// A model, and a thread unless the traits hold for all of them.
type Scope = (String, Option<ThreadId>);

#[derive(Default)]
pub struct TraitMemory(Mutex<HashMap<Scope, (Instant, Vec<Trait>)>>);

impl TraitMemory {
    /// The model's own traits, and those that it has shown on this thread.
    pub fn get(&self, model: &str, thread: ThreadId) -> Vec<Trait> {
        let entries = self.0.lock();
        let found = [None, Some(thread)].into_iter().filter_map(|scope| entries.get(&(model.into(), scope)));
        found.filter(|(since, _)| since.elapsed() < LIFETIME).flat_map(|(_, known)| known.clone()).collect()
    }

    pub fn add(&self, model: &str, thread: Option<ThreadId>, traits: &[Trait]) {
        if traits.is_empty() {
            return;
        }
        let mut entries = self.0.lock();
        entries.retain(|_, (since, known)| since.elapsed() < LIFETIME && known.len() < MAX_TRAITS);
        if entries.len() >= MAX_ENTRIES {
            let oldest = entries.values().map(|(since, _)| *since).min();
            entries.retain(|_, (since, _)| Some(*since) != oldest);
        }
        let (_, known) = entries.entry((model.into(), thread)).or_insert_with(|| (Instant::now(), vec![]));
        for new in traits {
            if !known.contains(new) {
                known.push(*new);
            }
        }
    }
}
