//! Lets in the holders of stored keys and of tokens, and moves a caller into a tenant or to another owner.

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::{directory::Entries, keys::id_in};
use crate::{
    config::Jwt,
    domain::{Access, KeyName, Owner, Pattern, StoredKey, Timestamp},
    service::{Caller, Error, Result, Service, rights::Right},
};

/// What a valid token says of its holder.
pub struct TokenHolder {
    pub subject: String,
    pub tenant: Option<String>,
    /// Of that tenant.
    pub is_admin: bool,
}

impl Service {
    /// `None` if no such key has been stored.
    pub async fn caller_with_stored_key(&self, text: &[u8]) -> Result<Option<Caller>> {
        let Some(id) = id_in(text) else { return Ok(None) };
        let key = self.directory.find(|entries| entries.keys.get(&id).cloned()).await?;
        let Some(key) = key.filter(|key| key.digest.ct_eq(&Sha256::digest(text)).into()) else {
            return Ok(None);
        };
        if has_expired(&key) {
            return Err(Error::KeyExpired);
        }
        self.let_in(self.holder_of(key)).await.map(Some)
    }

    pub async fn caller_with_token(&self, jwt: &Jwt, holder: TokenHolder) -> Result<Caller> {
        let owner = Owner::of_subject(holder.tenant.as_deref(), &holder.subject);
        self.let_in(if holder.is_admin {
            Caller::with_admin_token(owner)
        } else {
            Caller::with_token(jwt, owner)
        })
        .await
    }

    /// For `Runwire-Tenant`. A tenant's own callers may name their own.
    pub async fn enter_tenant(&self, caller: Caller, name: &str) -> Result<Caller> {
        if caller.tenant_name() == Some(name) {
            return Ok(caller);
        }
        caller.ensure(Right::Operate, "Runwire-Tenant: acting inside another tenant")?;
        Ok(caller.inside(self.directory.tenant(name).await?.ok_or(Error::NotFound("tenant"))?))
    }

    /// The operator sees every tenant's threads. A run on one is under that tenant's agents and grants.
    pub(in crate::service) async fn enter_tenant_of(&self, caller: Caller, owner: &Owner) -> Result<Caller> {
        match owner.tenant() {
            Some(name) => self.enter_tenant(caller, name).await,
            None => Ok(caller),
        }
    }

    /// For `Runwire-Owner`.
    pub async fn act_for(&self, caller: Caller, owner: Owner) -> Result<Caller> {
        let caller = caller.acting_for(owner)?;
        // Backends pass on names that their users have chosen.
        if self.is_owner_of_admin_key(&caller.owner).await? {
            return Err(Error::Forbidden(
                "Runwire-Owner: this is the owner of an admin key, for whom nobody can act; give your users other names".into(),
            ));
        }
        self.ensure_not_blocked(&caller.owner).await?;
        Ok(caller)
    }

    /// An admin key of the file has its name in every tenant.
    pub(super) async fn is_owner_of_admin_key(&self, owner: &Owner) -> Result<bool> {
        let in_file = self.config.auth.key_named(owner.name()).is_some_and(|key| key.admin);
        Ok(in_file || self.directory.read(|entries| entries.admins.contains_key(owner)).await?)
    }

    /// Whoever made a schedule, with the rights that they have now. `None` if they have none.
    pub(in crate::service) async fn maker_of_schedule(
        &self,
        owner: &Owner,
        by_end_user: bool,
        key: Option<KeyName<'_>>,
    ) -> Result<Option<Caller>> {
        let auth = &self.config.auth;
        let maker = match key {
            _ if by_end_user => {
                let jwt =
                    auth.jwt.as_ref().filter(|jwt| jwt.tenant_claim.is_some() == owner.tenant().is_some());
                jwt.map(|jwt| Caller::with_token(jwt, owner.clone()))
            }
            Some(KeyName::InFile(name)) => auth.key_named(name).map(Caller::with_key),
            Some(KeyName::Stored { id, .. }) => {
                let key = self.directory.find(|entries| entries.keys.get(&id).cloned()).await?;
                key.filter(|key| !has_expired(key)).map(|key| self.holder_of(key))
            }
            None if !auth.is_on() => Some(Caller::for_run(owner.clone(), None, false)),
            None if owner.tenant().is_some() => None,
            // It was made without authentication, or for a user before keys were noted.
            None => auth
                .key_named(&owner.0)
                .or_else(|| auth.keys.iter().find(|key| key.admin))
                .map(Caller::with_key),
        };
        let maker = if by_end_user { maker } else { maker.and_then(|key| key.firing_for(owner.clone())) };
        let Some(maker) = maker else { return Ok(None) };
        match self.let_in(maker).await {
            Err(Error::Forbidden(_)) => Ok(None),
            maker => maker.map(Some),
        }
    }

    pub(in crate::service) async fn still_holds(&self, access: &Access) -> Result<bool> {
        let look = |entries: &Entries| entries.holds(access).then_some(());
        Ok(*access == Access::default() || self.directory.find(look).await?.is_some())
    }

    /// Resolves when the access has been taken away.
    pub async fn access_ended(&self, access: &Access) {
        self.directory.ended(access).await;
    }

    /// Outside a tenant, a key that lists no agents has those of the file, as the file's own keys do.
    fn holder_of(&self, mut key: StoredKey) -> Caller {
        if key.owner.tenant().is_none() && !key.admin {
            key.agents.get_or_insert_with(|| self.config.agents.keys().cloned().map(Pattern).collect());
        }
        Caller::with_stored_key(&key)
    }

    /// Puts the caller inside its owner's tenant, unless that is gone or the owner is blocked.
    async fn let_in(&self, caller: Caller) -> Result<Caller> {
        self.ensure_not_blocked(&caller.owner).await?;
        let Some(name) = caller.owner.tenant() else { return Ok(caller) };
        match self.directory.tenant(name).await? {
            Some(tenant) => Ok(caller.inside(tenant)),
            None => Err(Error::Forbidden(format!("Authorization: this server has no tenant {name:?}"))),
        }
    }

    async fn ensure_not_blocked(&self, owner: &Owner) -> Result<()> {
        let is_open = |entries: &Entries| (!entries.blocked.contains(owner)).then_some(());
        self.directory
            .find(is_open)
            .await?
            .ok_or_else(|| Error::Forbidden("an admin has blocked this owner".into()))
    }
}

fn has_expired(key: &StoredKey) -> bool {
    key.expires_at.is_some_and(|time| time <= Timestamp::now())
}
