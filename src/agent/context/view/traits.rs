//! The ways in which a request can be changed for a model.

use serde::{Deserialize, Serialize};

use crate::{
    config::InputType,
    domain::{BlockId, Effort},
};

/// Something that a model demands or refuses. Schemas are named by a hash. Stored requests hold these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trait {
    /// No system message in mid-thread, and no user message straight after a tool's result.
    StrictOrder,
    /// It takes the thread's system messages only as the user's.
    NoSystemMessages,
    /// It takes the instructions, too, only as the user's.
    NoSystemRole,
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
    /// It needs its protocol's workaround of this name.
    Workaround(String),
    /// The server has a tool of this name, so a result that a client has given for it is told as the user's word.
    ServerTool(String),
    /// This answer was cut short by a cancel, and the run is a retry that gives it anew.
    Withdrawn(BlockId),
}
