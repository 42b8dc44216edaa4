//! What a caller may do and see. Nothing else decides that, and what is not granted here is denied.

mod audience;
mod caller;
mod runs;

use self::caller::Role;
use super::{Error, Result};
use crate::domain::{AgentPattern, Owner, Permission};

pub use self::{audience::Audience, caller::Caller};

#[derive(Clone, Copy)]
pub(super) enum Right {
    /// A permission that an end user has only if `allow` lists it.
    Granted(Permission),
    SetContext,
    /// Say which person a run is for, among those whom one owner serves.
    NamePerson,
    /// Answer an approval with `approver = "backend"`.
    ApproveForBackend,
    /// Read or change what the holder of a key has set: instructions, context and schedules.
    UseBackendSettings,
    ReadProviderErrors,
    /// Manage agents, quotas and owners, and read the metrics.
    Administer,
    SeeAllOwners,
}

impl Caller {
    pub(super) fn may(&self, right: Right) -> bool {
        use Right::*;
        match (&self.role, right) {
            (Role::Admin, _) => true,
            (Role::Operator, Administer) => true,
            (
                Role::Operator | Role::Backend,
                Granted(_) | SetContext | NamePerson | ApproveForBackend | UseBackendSettings
                | ReadProviderErrors,
            ) => true,
            (Role::EndUser { allow, .. }, Granted(permission)) => {
                allow.contains(&permission)
                    || permission == Permission::AdditionalInstructions
                        && allow.contains(&Permission::Instructions)
            }
            _ => false,
        }
    }

    /// `what` is the part of the request that needs the right.
    pub(super) fn ensure(&self, right: Right, what: &str) -> Result<()> {
        if self.may(right) {
            return Ok(());
        }
        Err(Error::Forbidden(match (&self.role, right) {
            (_, Right::Administer | Right::SeeAllOwners) => format!("{what} needs a key with `admin = true`"),
            (Role::EndUser { table, .. }, Right::Granted(name)) => {
                format!(
                    "{what}: an end user may not send this; leave it out, or add \"{name}\" to `allow` under [{table}]"
                )
            }
            _ => format!("{what}: this is only for the holder of a key, and not for an end user"),
        }))
    }

    pub(super) fn ensure_admin(&self) -> Result<()> {
        self.ensure(Right::Administer, "this")
    }

    pub(super) fn ensure_admin_or(&self, owner: &Owner) -> Result<()> {
        if self.owner == *owner { Ok(()) } else { self.ensure_admin() }
    }

    /// The owner to whom lists are narrowed, if any.
    pub(super) fn scope(&self) -> Option<&Owner> {
        (!self.may(Right::SeeAllOwners)).then_some(&self.owner)
    }

    pub(super) fn sees(&self, owner: &Owner) -> bool {
        self.scope().is_none_or(|own| own == owner)
    }

    /// The agents that the caller may see and start, or `None` for all.
    pub(super) fn agents(&self) -> Option<&[AgentPattern]> {
        self.agents.as_deref()
    }

    pub(super) fn may_use_agent(&self, name: &str) -> bool {
        self.agents().is_none_or(|patterns| patterns.iter().any(|pattern| pattern.matches(name)))
    }

    pub(super) fn ensure_may_use_agent(&self, name: &str) -> Result<()> {
        if self.may_use_agent(name) {
            return Ok(());
        }
        let table = self.key_name().map_or("auth.jwt".into(), |key| format!("auth.keys.{key}"));
        Err(Error::Forbidden(format!(
            "agent: you may not use `{name}`; `agents` under [{table}] lists those that you may"
        )))
    }

    pub fn audience(&self) -> Audience {
        if self.may(Right::ReadProviderErrors) { Audience::Operator } else { Audience::EndUser }
    }
}
