//! What a run starts from, or goes on from, beside its own log.

use super::PromptSize;
use crate::domain::{BlockId, MessageBody, Timestamp};

#[derive(Default)]
pub struct InitialContext {
    /// The thread's messages that are not parked, oldest first.
    pub messages: Vec<(BlockId, MessageBody)>,
    /// When each of them joined the thread.
    pub times: Vec<(BlockId, Timestamp)>,
    /// Where their calls' results are, if those are parked.
    pub parked_results: Vec<(String, BlockId)>,
    /// The latest that this run, or one of the few before it, has stored.
    pub prompt_size: Option<PromptSize>,
    pub prompt_parts: Vec<PromptPart>,
}

/// What a built-in adds to a run's prompt. It is no part of the thread.
///
/// An entry goes before the first user message that is newer than it, so a new entry only extends what the provider
/// has cached. Entries that come to the same place share one heading and one ending.
#[derive(Default)]
pub struct PromptPart {
    pub heading: &'static str,
    /// Oldest first.
    pub entries: Vec<(Timestamp, String)>,
    pub ending: &'static str,
}
