//! Who is asking: each way of getting in, and the role that it gives.

use std::sync::Arc;

use super::Right;
use crate::{
    config::{ApiKey, Auth, Jwt, Secret},
    domain::{AgentPattern, Json, Owner, Permission, Timestamp},
    service::{Error, Result},
};

#[derive(Clone)]
pub struct Caller {
    /// Owns what the caller creates.
    pub owner: Owner,
    /// The trusted context of the caller's runs: an end user's claims, or what a key's holder has sent.
    pub context: Option<Json>,
    /// The trace that the caller's runs continue.
    pub traceparent: Option<String>,
    /// When the caller's token expires.
    pub valid_until: Option<Timestamp>,
    pub(super) role: Role,
    /// `None` for all.
    pub(super) agents: Option<Arc<[AgentPattern]>>,
    /// The name of its table, and the key itself.
    key: Option<(String, Secret)>,
    /// The request names its owner, and so is made for a user.
    names_owner: bool,
}

#[derive(Clone)]
pub(super) enum Role {
    /// `table` is where the file has this `allow`.
    EndUser {
        allow: Arc<[Permission]>,
        table: &'static str,
    },
    /// The holder of a key, within one owner.
    Backend,
    /// Anyone, while authentication is off.
    Operator,
    Admin,
}

impl Caller {
    fn new(owner: Owner, role: Role) -> Self {
        Self {
            owner,
            role,
            context: None,
            traceparent: None,
            valid_until: None,
            agents: None,
            key: None,
            names_owner: false,
        }
    }

    pub fn without_authentication() -> Self {
        Self::new(Owner::default(), Role::Operator)
    }

    pub fn with_key(key: &ApiKey) -> Self {
        let role = if key.admin { Role::Admin } else { Role::Backend };
        Self {
            agents: key.agents.clone(),
            key: Some((key.owner.clone(), key.key.clone())),
            ..Self::new(Owner(key.owner.clone()), role)
        }
    }

    pub fn with_token(jwt: &Jwt, owner: Owner, claims: Option<Json>) -> Self {
        let role = Role::EndUser { allow: jwt.allow.clone(), table: "auth.jwt" };
        Self { context: claims, agents: Some(jwt.agents.clone()), ..Self::new(owner, role) }
    }

    /// For what an admitted run starts by itself. Its agent's definition says which sub-agents it has.
    pub(in crate::service) fn for_run(owner: Owner, context: Option<Json>) -> Self {
        Self { context, ..Self::new(owner, Role::Backend) }
    }

    /// Whoever made a schedule, with the rights that the file gives them now. `None` if it gives them none.
    pub(in crate::service) fn for_schedule(
        auth: &Auth,
        owner: Owner,
        by_end_user: bool,
        key_name: Option<&str>,
    ) -> Option<Self> {
        let key = match key_name {
            _ if by_end_user => return Some(Self::with_token(auth.jwt.as_ref()?, owner, None)),
            Some(name) => auth.key_named(name)?,
            None if !auth.is_on() => return Some(Self::for_run(owner, None)),
            // It was made without authentication, or for a user before keys were noted.
            None => auth.key_named(&owner.0).or_else(|| auth.keys.iter().find(|key| key.admin))?,
        };
        (key.admin || key.owner == owner.0).then(|| Self {
            owner,
            role: Role::Backend,
            ..Self::with_key(key)
        })
    }

    /// An admin who acts for an owner sees that owner's data and no more.
    pub fn acting_for(self, auth: &Auth, owner: Owner) -> Result<Self> {
        if owner != self.owner {
            self.ensure(Right::SeeAllOwners, "Runwire-Owner: acting for another owner")?;
        }
        // Backends pass on names that their users have chosen.
        if auth.keys.iter().any(|key| key.admin && key.owner == owner.0) {
            return Err(Error::Forbidden(
                "Runwire-Owner: this is the owner of an admin key, for whom nobody can act; give your users other names".into(),
            ));
        }
        let role = if matches!(self.role, Role::Admin) { Role::Backend } else { self.role };
        Ok(Self { owner, role, names_owner: true, ..self })
    }

    /// For the protocols of front ends. A backend that names an owner passes on what that owner's page has written.
    pub fn relaying_page(self, auth: &Auth) -> Self {
        match self.role {
            Role::Backend if self.names_owner => {
                Self { role: Role::EndUser { allow: auth.pages_allow.clone(), table: "auth.pages" }, ..self }
            }
            _ => self,
        }
    }

    pub fn with_context(self, context: Json) -> Result<Self> {
        self.ensure(Right::SetContext, "context")?;
        Ok(Self { context: Some(context), ..self })
    }

    /// For settings that the server puts in place of one that the caller may send.
    pub(in crate::service) fn also_allowed(mut self, more: &[Permission]) -> Self {
        if let Role::EndUser { allow, .. } = &mut self.role {
            *allow = [&allow[..], more].concat().into();
        }
        self
    }

    pub fn is_end_user(&self) -> bool {
        self.allow().is_some()
    }

    /// Whether its owner stands for one user, and not for all whom a key serves.
    pub(in crate::service) fn is_one_user(&self) -> bool {
        self.is_end_user() || self.names_owner
    }

    /// `None` for a caller whom no list limits.
    pub(in crate::service) fn allow(&self) -> Option<&[Permission]> {
        match &self.role {
            Role::EndUser { allow, .. } => Some(allow),
            Role::Backend | Role::Operator | Role::Admin => None,
        }
    }

    /// How others are told who has done something. `None` while authentication is off.
    pub(in crate::service) fn name(&self) -> Option<&str> {
        if self.is_end_user() { Some(&self.owner.0) } else { self.key_name() }
    }

    pub(in crate::service) fn key_name(&self) -> Option<&str> {
        self.key.as_ref().map(|(name, _)| name.as_str())
    }

    pub(in crate::service) fn key(&self) -> Option<&Secret> {
        self.key.as_ref().map(|(_, key)| key)
    }
}
