//! Files: uploaded once, and named in messages by id.

use serde::Serialize;
use utoipa::ToSchema;

use super::{FileId, Owner, Timestamp};

#[derive(Clone, Debug, Serialize, ToSchema, sqlx::FromRow)]
pub struct File {
    pub id: FileId,
    pub owner: Owner,
    pub filename: String,
    /// From the file's bytes, else from its label and name.
    pub media_type: String,
    /// In bytes.
    pub size: i64,
    pub created_at: Timestamp,
    /// Null if it is kept until it is deleted.
    pub expires_at: Option<Timestamp>,
}
