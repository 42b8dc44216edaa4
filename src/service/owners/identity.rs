//! Tells callers who they are, so that a page can offer only what will work.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    domain::{Owner, ShownOwner, Timestamp},
    service::{Caller, Service, rights::Right},
};

#[derive(Serialize, ToSchema)]
pub struct Identity {
    #[serde(flatten, serialize_with = "Owner::show")]
    #[schema(value_type = ShownOwner)]
    owner: Owner,
    /// True for an admin key, for an admin of a tenant, and for everyone on a server without authentication.
    admin: bool,
    /// True for the bearer of a JWT who is no admin.
    end_user: bool,
    /// An end user's `allow` list. Null for others, whom it does not limit.
    allow: Option<Vec<String>>,
    /// The server's clock.
    time: Timestamp,
}

impl Service {
    pub fn identity(&self, caller: Caller) -> Identity {
        Identity {
            admin: caller.may(Right::Administer),
            end_user: caller.is_end_user(),
            allow: caller.allow().map(|allow| allow.iter().map(ToString::to_string).collect()),
            owner: caller.owner,
            time: Timestamp::now(),
        }
    }
}
