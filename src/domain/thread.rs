//! Threads: conversations that runs take turns on.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Cursor, Json, Owner, ThreadId, Timestamp};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Thread {
    pub id: ThreadId,
    pub owner: Owner,
    pub title: Option<String>,
    /// The caller's own name for the thread, unique per owner.
    pub external_id: Option<String>,
    #[schema(value_type = Object)]
    pub metadata: Json,
    /// Set on a sub-agent's thread, which is left out of the list.
    pub parent_thread_id: Option<ThreadId>,
    /// The start of the first unfinished turn, or of the next one. Show the messages of earlier turns,
    /// and follow the thread's stream from here.
    #[schema(value_type = String, example = "3:0")]
    pub resume_cursor: Cursor,
    pub created_at: Timestamp,
    /// When the thread was last changed or given a turn.
    pub updated_at: Timestamp,
}
