//! Memory: notes that belong to an owner, and outlast threads.

use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{MemoryId, Owner, RunId, Timestamp, ToolSpec};

/// One note.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Memory {
    pub id: MemoryId,
    pub owner: Owner,
    /// Whom it is about, as OpenAI's `safety_identifier` or `user` has named them. Left out if nobody was named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    pub text: String,
    /// The run that wrote it, which may have been deleted since. Null if it came through the API.
    #[schema(required)]
    pub run_id: Option<RunId>,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

impl Memory {
    /// Of a note, and of a query.
    pub const MAX_CHARS: usize = 1000;

    pub fn new(owner: Owner, user: Option<String>, text: String, run_id: Option<RunId>) -> Self {
        let now = Timestamp::now();
        Self { id: MemoryId::generate(), owner, user, text, run_id, created_at: now, updated_at: now }
    }

    /// Whether `text` can be a note or a query. The error names `field`.
    pub fn check(field: &str, text: &str) -> Result<(), String> {
        if text.trim().is_empty() {
            return Err(format!("{field}: must not be blank"));
        }
        if text.chars().nth(Self::MAX_CHARS).is_some() {
            return Err(format!("{field}: must be at most {} characters", Self::MAX_CHARS));
        }
        Ok(())
    }
}

/// What a tool call does to its owner's notes. It commits with the call's result.
pub enum MemoryChange {
    Add(Memory),
    Remove(Owner, MemoryId),
}

/// Whether an owner can take a new note.
pub enum Room {
    Free,
    Full,
    /// This note has the same text.
    Known(Memory),
}

/// Which notes a prompt takes.
#[derive(Clone)]
pub struct MemoryWindow {
    pub owner: Owner,
    pub person: Option<String>,
    pub bytes: usize,
    /// What a note takes beside its text as JSON.
    pub bytes_per_note: usize,
    /// The oldest notes leave this many bytes at a time.
    pub step: usize,
    /// Later notes are left out.
    pub until: Option<Timestamp>,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum MemoryTool {
    Remember,
    Forget,
    SearchMemory,
}

impl MemoryTool {
    pub const ALL: [Self; 3] = [Self::Remember, Self::Forget, Self::SearchMemory];

    /// The name of its one argument.
    pub fn argument(self) -> &'static str {
        match self {
            Self::Remember => "text",
            Self::Forget => "id",
            Self::SearchMemory => "query",
        }
    }

    pub fn spec(self) -> ToolSpec {
        let (description, argument) = match self {
            Self::Remember => (
                "Saves a note for later conversations with this user, such as a lasting fact or preference. \
                 To correct a note, forget it and remember the new text.",
                format!("One fact that makes sense by itself, in at most {} characters", Memory::MAX_CHARS),
            ),
            Self::Forget => {
                ("Deletes a saved note that is wrong or no longer wanted.", "The note's id".into())
            }
            Self::SearchMemory => (
                "Searches all saved notes, of which you are shown only the latest. The best matches come first.",
                "Words that the note may contain, in its language".into(),
            ),
        };
        ToolSpec {
            name: <&str>::from(self).into(),
            description: description.into(),
            parameters: json!({
                "type": "object",
                "properties": {self.argument(): {"type": "string", "description": argument}},
                "required": [self.argument()],
            }),
        }
    }
}
