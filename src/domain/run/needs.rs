//! What a run needs of a node. A node claims only the runs whose needs it offers.

use std::fmt;

use crate::domain::Attachment;

/// The newest format of runs and messages that this binary reads. A run or thread that holds something
/// which earlier releases cannot decode, or would ignore, must name a format above theirs.
pub const FORMAT: i16 = 2;

/// The format of messages with these attachments. Format 1 has no `file_id`.
pub fn format_of<'a>(mut attachments: impl Iterator<Item = &'a Attachment>) -> i16 {
    if attachments.any(|attachment| attachment.file_id.is_some()) { 2 } else { 1 }
}

pub enum Need<'a> {
    Format(i16),
    Agent(&'a str),
    Provider(&'a str),
    /// A table of `[tools]` or `[mcp]`.
    Tool(&'a str),
    /// A table of `[auth.keys]`, for the schedules that were made with it.
    Key(&'a str),
}

/// As stored, and as shown to a client.
impl fmt::Display for Need<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(format) => write!(f, "format {format}"),
            Self::Agent(name) => write!(f, "agent {name}"),
            Self::Provider(name) => write!(f, "provider {name}"),
            Self::Tool(name) => write!(f, "tool {name}"),
            Self::Key(name) => write!(f, "key {name}"),
        }
    }
}
