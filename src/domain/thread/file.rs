//! Files: uploaded once, and named in messages by id.

use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{FileId, Owner, ShownOwner};

#[derive(Clone, Debug, Serialize, ToSchema, sqlx::FromRow)]
pub struct File {
    pub id: FileId,
    #[serde(flatten, serialize_with = "Owner::show")]
    #[schema(value_type = ShownOwner)]
    pub owner: Owner,
    pub filename: String,
    /// From the file's bytes, else from its label and name.
    pub media_type: String,
    /// In bytes.
    pub size: i64,
    /// In seconds since 1970, which is what OpenAI's clients read here.
    pub created_at: i64,
    /// Likewise. Null if the file is kept until it is deleted.
    pub expires_at: Option<i64>,
}
