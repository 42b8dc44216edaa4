//! What a run starts from, or goes on from, beside its own log.

use super::PromptSize;
use crate::domain::{BlockId, Memory, MessageBody, Timestamp};

#[derive(Default)]
pub struct Opening {
    /// The thread's messages that are not parked, oldest first.
    pub messages: Vec<(BlockId, MessageBody)>,
    /// When each of them joined the thread.
    pub times: Vec<(BlockId, Timestamp)>,
    /// Where their calls' results are, if those are parked.
    pub parked_results: Vec<(String, BlockId)>,
    /// The latest that this run, or one of the few before it, has stored.
    pub prompt_size: Option<PromptSize>,
    /// The owner's notes for the prompt, oldest first.
    pub notes: Vec<Memory>,
}
