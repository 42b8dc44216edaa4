//! Tells callers who they are, so that a page can offer only what will work.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    domain::{Owner, Timestamp},
    service::{Access, Caller, Service},
};

#[derive(Serialize, ToSchema)]
pub struct Identity {
    owner: Owner,
    /// True for an admin key, and for everyone on a server without authentication.
    admin: bool,
    /// True for the bearer of a JWT.
    end_user: bool,
    /// An end user's `allow` list. Null for others, whom it does not limit.
    allow: Option<Vec<String>>,
    /// The server's clock.
    time: Timestamp,
}

impl Service {
    pub fn identity(&self, caller: Caller) -> Identity {
        let (auth, end_user) = (&self.config.auth, caller.access == Access::EndUser);
        Identity {
            admin: caller.is_admin(auth),
            end_user,
            allow: auth.jwt.as_ref().filter(|_| end_user).map(|jwt| jwt.allow.clone()),
            owner: caller.owner,
            time: Timestamp::now(),
        }
    }
}
