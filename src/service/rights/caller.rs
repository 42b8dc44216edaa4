//! Who is asking: each way of getting in, and the role that it gives.

use std::sync::Arc;

use super::Right;
use crate::{
    config::{ApiKey, Auth, Jwt, Secret},
    domain::{Access, Json, KeyId, KeyName, Owner, Pattern, Permission, StoredKey, Tenant, Timestamp},
    service::Result,
};

#[derive(Clone)]
pub struct Caller {
    /// Owns what the caller creates.
    pub owner: Owner,
    /// The trusted context of the caller's runs: an end user's claims, or what a key's holder has sent.
    pub context: Option<Json>,
    /// The trace that the caller's runs continue.
    pub traceparent: Option<String>,
    /// When the caller's token or key expires.
    pub valid_until: Option<Timestamp>,
    pub(super) role: Role,
    pub(super) proof: Proof,
    /// `None` for all.
    pub(super) agents: Option<Arc<[Pattern]>>,
    /// The tenant whose grants hold for the caller, and that tenant as an owner.
    pub(super) tenant: Option<(Arc<Tenant>, Owner)>,
    /// The request names its owner, and so is made for a user.
    names_owner: bool,
}

#[derive(Clone)]
pub(super) enum Role {
    /// `table` is where the file has this `allow`.
    EndUser { allow: Arc<[Permission]>, table: &'static str },
    /// The holder of a key, within one owner.
    Backend,
    /// Anyone, while authentication is off.
    Operator,
    /// Of the caller's tenant or, outside any, of the server.
    Admin,
}

/// What the caller has shown. Each names its holder, who may be acting for another owner.
#[derive(Clone)]
pub(super) enum Proof {
    /// Authentication is off.
    None,
    /// The server starts a run for another, which the operator may have set up.
    Parent {
        by_operator: bool,
    },
    FileKey {
        name: String,
        key: Secret,
    },
    StoredKey {
        id: KeyId,
        holder: Owner,
    },
    Token {
        holder: Owner,
    },
}

impl Caller {
    fn new(owner: Owner, role: Role, proof: Proof) -> Self {
        Self {
            owner,
            role,
            proof,
            context: None,
            traceparent: None,
            valid_until: None,
            agents: None,
            tenant: None,
            names_owner: false,
        }
    }

    pub fn without_authentication() -> Self {
        Self::new(Owner::default(), Role::Operator, Proof::None)
    }

    pub fn with_key(key: &ApiKey) -> Self {
        let role = if key.admin { Role::Admin } else { Role::Backend };
        let proof = Proof::FileKey { name: key.owner.clone(), key: key.key.clone() };
        Self { agents: key.agents.clone(), ..Self::new(Owner(key.owner.clone()), role, proof) }
    }

    pub(in crate::service) fn with_stored_key(key: &StoredKey) -> Self {
        let role = if key.admin { Role::Admin } else { Role::Backend };
        let proof = Proof::StoredKey { id: key.id, holder: key.owner.clone() };
        let agents = key.agents.as_deref().map(Into::into);
        Self { agents, valid_until: key.expires_at, ..Self::new(key.owner.clone(), role, proof) }
    }

    pub(in crate::service) fn with_token(jwt: &Jwt, owner: Owner) -> Self {
        let role = Role::EndUser { allow: jwt.allow.clone(), table: "auth.jwt" };
        Self {
            agents: Some(jwt.agents.clone()),
            ..Self::new(owner.clone(), role, Proof::Token { holder: owner })
        }
    }

    pub(in crate::service) fn with_admin_token(owner: Owner) -> Self {
        Self::new(owner.clone(), Role::Admin, Proof::Token { holder: owner })
    }

    /// For what an admitted run starts by itself. Its agent's definition says which sub-agents it has.
    pub(in crate::service) fn for_run(owner: Owner, context: Option<Json>, by_operator: bool) -> Self {
        Self { context, ..Self::new(owner, Role::Backend, Proof::Parent { by_operator }) }
    }

    /// The caller keeps its name, which is then one within the tenant.
    pub(in crate::service) fn inside(self, tenant: Arc<Tenant>) -> Self {
        let owner = Owner::new(Some(&tenant.name), self.owner.name());
        let whole = Owner::of_tenant(&tenant.name);
        Self { owner, tenant: Some((tenant, whole)), ..self }
    }

    /// An admin who acts for an owner sees that owner's data and no more.
    pub(in crate::service) fn acting_for(self, owner: Owner) -> Result<Self> {
        if owner != self.owner {
            self.ensure(Right::SeeAllOwners, "Runwire-Owner: acting for another owner")?;
        }
        let role = if matches!(self.role, Role::Admin) { Role::Backend } else { self.role };
        Ok(Self { owner, role, names_owner: true, ..self })
    }

    /// A key, as it fires a schedule of `owner`. `None` if it may not act for that owner.
    pub(in crate::service) fn firing_for(self, owner: Owner) -> Option<Self> {
        self.sees(&owner).then_some(Self { owner, role: Role::Backend, valid_until: None, ..self })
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
        self.has_token() || self.names_owner
    }

    pub(in crate::service) fn has_token(&self) -> bool {
        matches!(self.proof, Proof::Token { .. })
    }

    /// Whether it speaks for whoever runs the server, also while it acts inside a tenant.
    pub(in crate::service) fn is_operators(&self) -> bool {
        match &self.proof {
            Proof::None | Proof::Parent { .. } | Proof::FileKey { .. } => true,
            Proof::StoredKey { holder, .. } => holder.tenant().is_none(),
            Proof::Token { .. } => false,
        }
    }

    pub(in crate::service) fn tenant(&self) -> Option<&Tenant> {
        self.tenant.as_ref().map(|(tenant, _)| &**tenant)
    }

    pub(in crate::service) fn tenant_name(&self) -> Option<&str> {
        self.tenant().map(|tenant| tenant.name.as_str())
    }

    /// The owner whom the caller means by this name.
    pub fn owner_named(&self, name: &str) -> Owner {
        Owner::new(self.tenant_name(), name)
    }

    /// `None` for a caller whom no list limits.
    pub(in crate::service) fn allow(&self) -> Option<&[Permission]> {
        match &self.role {
            Role::EndUser { allow, .. } => Some(allow),
            Role::Backend | Role::Operator | Role::Admin => None,
        }
    }

    /// Whose key or token it is. `None` while authentication is off.
    pub(in crate::service) fn holder(&self) -> Option<&str> {
        match &self.proof {
            Proof::None | Proof::Parent { .. } => None,
            Proof::FileKey { name, .. } => Some(name),
            Proof::StoredKey { holder, .. } | Proof::Token { holder } => Some(holder.name()),
        }
    }

    pub(in crate::service) fn key_name(&self) -> Option<KeyName<'_>> {
        match &self.proof {
            Proof::FileKey { name, .. } => Some(KeyName::InFile(name)),
            Proof::StoredKey { id, holder } => Some(KeyName::Stored { id: *id, tenant: holder.tenant() }),
            Proof::None | Proof::Parent { .. } | Proof::Token { .. } => None,
        }
    }

    pub(in crate::service) fn file_key(&self) -> Option<&Secret> {
        if let Proof::FileKey { key, .. } = &self.proof { Some(key) } else { None }
    }

    /// What the API can take away from the caller. For a key of the file, by itself, that is nothing.
    pub fn access(&self) -> Access {
        let key_id = if let Proof::StoredKey { id, .. } = self.proof { Some(id) } else { None };
        let owner = match &self.proof {
            Proof::Token { holder } => Some(holder),
            _ if key_id.is_some() || self.names_owner || self.tenant.is_some() => Some(&self.owner),
            _ => None,
        };
        Access { key_id, owner: owner.cloned() }
    }
}
