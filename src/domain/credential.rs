//! An owner's token for a service that tools call.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Owner, ShownOwner, Timestamp};

/// What is known of a stored credential. Its tokens cannot be read back.
#[derive(Serialize, ToSchema, sqlx::FromRow)]
pub struct Credential {
    pub name: String,
    #[serde(flatten, serialize_with = "Owner::show")]
    #[schema(value_type = ShownOwner)]
    pub owner: Owner,
    /// Of the current token. Null if it is not known.
    #[schema(required)]
    pub expires_at: Option<Timestamp>,
    /// The OAuth server has refused the refresh token, so the user must sign in again.
    pub revoked: bool,
    /// When it was last stored or refreshed.
    pub updated_at: Timestamp,
}
