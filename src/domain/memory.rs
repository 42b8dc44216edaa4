//! Memory: notes that belong to an owner, and outlast threads.

use serde::Serialize;
use utoipa::ToSchema;

use super::{MemoryId, Owner, RunId, ShownOwner, Timestamp};

/// One note.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Memory {
    pub id: MemoryId,
    #[serde(flatten, serialize_with = "Owner::show")]
    #[schema(value_type = ShownOwner)]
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

/// Whether an owner can take a new note.
pub enum Room {
    Free,
    Full,
    /// This note has the same text.
    Known(Memory),
}
