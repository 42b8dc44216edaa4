//! Whose data it is. An owner is a name, within a tenant or within none.

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

/// It stands before and after a tenant's name. No other name may begin with it.
const TENANT_MARK: char = '\u{1f}';

/// Whose a thread is: the name of an API key's table, or `jwt:SUBJECT`.
// This is the stored form, which includes the tenant. A client is shown `Owner::show`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[sqlx(transparent)]
pub struct Owner(pub String);

/// An owner as the API shows it.
#[derive(Serialize, ToSchema)]
#[schema(as = Owned)]
pub struct ShownOwner<'a> {
    #[schema(value_type = Owner)]
    owner: &'a str,
    /// The tenant within which the owner has its name. Left out if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    tenant: Option<&'a str>,
}

impl Default for Owner {
    /// The owner of what is made without authentication.
    fn default() -> Self {
        Self("default".into())
    }
}

impl Owner {
    pub const END_USER_PREFIX: &str = "jwt:";

    pub fn new(tenant: Option<&str>, name: &str) -> Self {
        Self(within_tenant(tenant, name))
    }

    pub fn of_subject(tenant: Option<&str>, subject: &str) -> Self {
        Self::new(tenant, &format!("{}{subject}", Self::END_USER_PREFIX))
    }

    /// The tenant as a whole, which has a quota and credentials of its own.
    pub fn of_tenant(tenant: &str) -> Self {
        Self::new(Some(tenant), "")
    }

    /// Whether a client may use this name.
    pub fn is_name(name: &str) -> bool {
        (1..=512).contains(&name.len()) && !name.contains('\0') && !name.starts_with(TENANT_MARK)
    }

    pub fn tenant(&self) -> Option<&str> {
        split_tenant(&self.0).0
    }

    pub fn name(&self) -> &str {
        split_tenant(&self.0).1
    }

    pub fn is_whole_tenant(&self) -> bool {
        self.name().is_empty()
    }

    /// Who takes turns with others: its tenant, or else the owner itself.
    pub fn party(&self) -> Self {
        self.tenant().map_or_else(|| self.clone(), Self::of_tenant)
    }

    /// Whether `other` is this owner, or is within this tenant.
    pub fn covers(&self, other: &Self) -> bool {
        self == other || self.is_whole_tenant() && self.tenant() == other.tenant()
    }

    /// Whether it is the subject of a JWT, whoever acts for it.
    pub fn is_end_user(&self) -> bool {
        self.name().starts_with(Self::END_USER_PREFIX)
    }

    pub fn shown(&self) -> ShownOwner<'_> {
        ShownOwner { owner: self.name(), tenant: self.tenant() }
    }

    /// For a field with `#[serde(flatten, serialize_with = "Owner::show")]`.
    pub fn show<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.shown().serialize(serializer)
    }
}

/// The stored form of an owner's or an agent's name.
pub fn within_tenant(tenant: Option<&str>, name: &str) -> String {
    tenant.map_or_else(|| name.into(), |tenant| format!("{TENANT_MARK}{tenant}{TENANT_MARK}{name}"))
}

/// The tenant and the name in a stored form.
pub fn split_tenant(stored: &str) -> (Option<&str>, &str) {
    match stored.strip_prefix(TENANT_MARK).and_then(|rest| rest.split_once(TENANT_MARK)) {
        Some((tenant, name)) => (Some(tenant), name),
        None => (None, stored),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_reaches_into_another_tenant() {
        let tenants = [None, Some("a"), Some("ab")];
        let names = ["b", "jwt:b", "b\u{1f}c", "a"];
        let owners =
            tenants.iter().flat_map(|tenant| names.map(|name| (*tenant, name, Owner::new(*tenant, name))));
        for (tenant, name, owner) in owners {
            assert_eq!((owner.tenant(), owner.name()), (tenant, name));
            assert_eq!(owner.is_end_user(), name == "jwt:b");
            assert_eq!(Owner::of_tenant("a").covers(&owner), tenant == Some("a"));
            assert!(!owner.covers(&Owner::of_tenant("a")));
        }
        assert!(!Owner::is_name(&Owner::new(Some("a"), "b").0));
    }
}
