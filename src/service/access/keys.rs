//! Making, listing and deleting keys, and blocking owners.

use chrono::Datelike;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use uuid::Uuid;

use super::tenants::check_patterns;
use crate::{
    domain::{KeyId, KeyName, Owner, Pattern, StoredKey, Timestamp},
    service::{Caller, Error, Listed, Result, Service},
};

/// Every node holds all keys and blocks in memory.
const MAX_PER_TENANT: i64 = 10_000;
const PREFIX: &str = "rw_";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CreateKey)]
pub struct NewKey {
    /// Owns what the key creates. Several keys can have one owner.
    #[schema(min_length = 1, max_length = 512)]
    owner: String,
    /// An admin of the key's tenant or, outside a tenant, of the server.
    admin: Option<bool>,
    /// The agents that it may see and start, in whose names `*` stands for any text.
    #[schema(value_type = Option<Vec<String>>)]
    agents: Option<Vec<Pattern>>,
    expires_at: Option<Timestamp>,
}

#[derive(Serialize, ToSchema)]
pub struct CreatedKey {
    #[serde(flatten)]
    stored: StoredKey,
    /// Send it as `Authorization: Bearer KEY`. It is shown only this once.
    key: String,
}

/// A key is `rw_ID_SECRET`.
pub(super) fn id_in(key: &[u8]) -> Option<KeyId> {
    str::from_utf8(key).ok()?.strip_prefix(PREFIX)?.split_once('_')?.0.parse().ok()
}

impl Service {
    pub async fn create_key(&self, caller: &Caller, new: NewKey) -> Result<CreatedKey> {
        caller.ensure_admin()?;
        if !self.config.auth.is_on() {
            return Err(Error::invalid(
                "this server has no authentication, so a key would guard nothing; set RUNWIRE_API_KEY",
            ));
        }
        let owner = caller.owner_named(&new.owner);
        if !Owner::is_name(&new.owner) || new.owner.contains(char::is_control) || owner.is_end_user() {
            return Err(Error::invalid(
                "owner: must be 1 to 512 bytes of text that do not begin with `jwt:`",
            ));
        }
        // The operator's admins act inside every tenant, under their own names.
        let in_file = self.config.auth.key_named(&new.owner).is_some_and(|key| key.admin);
        if in_file
            || owner.tenant().is_some() && self.is_owner_of_admin_key(&Owner::new(None, &new.owner)).await?
        {
            return Err(Error::invalid(
                "owner: an admin key of the operator's has this name; choose another",
            ));
        }
        let created_at = Timestamp::now();
        if new.expires_at.is_some_and(|time| time <= created_at || time.0.year() > 9999) {
            return Err(Error::invalid("expires_at: must be in the future, and before the year 10000"));
        }
        // A key does not outlast the key that makes it.
        let latest = if caller.has_token() { None } else { caller.valid_until };
        let expires_at = new.expires_at.into_iter().chain(latest).min();
        let agents = agents_for(caller, new.agents)?;

        let id = KeyId::generate();
        let key = format!("{PREFIX}{id}_{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple());
        let digest = Sha256::digest(&key).to_vec();
        let admin = new.admin == Some(true);
        let stored = StoredKey { id, owner, admin, agents, expires_at, created_at, digest };
        let mut tx = self.store.begin_access_change(caller.tenant_name()).await?;
        if let Some(tenant) = caller.tenant_name()
            && tx.access_counts(tenant).await?.keys >= MAX_PER_TENANT
        {
            return Err(Error::TooMany { whose: "tenant", what: "keys", limit: MAX_PER_TENANT });
        }
        tx.insert_key(&stored).await?;
        self.commit_access_change(tx).await?;
        Ok(CreatedKey { stored, key })
    }

    pub async fn list_keys(
        &self,
        caller: &Caller,
        after: Option<KeyId>,
        limit: i64,
    ) -> Result<Listed<StoredKey>> {
        caller.ensure_admin()?;
        let _turn = self.list_turn(caller).await;
        Ok(self.store.keys(caller.scope(), after, limit).await?)
    }

    /// Its tickets and streams end with it, and its schedules are paused. Its runs go on.
    pub async fn delete_key(&self, caller: &Caller, id: KeyId) -> Result<()> {
        caller.ensure_admin()?;
        let key =
            self.store.key(id).await?.filter(|key| caller.sees(&key.owner)).ok_or(Error::NotFound("key"))?;
        let name = KeyName::Stored { id, tenant: key.owner.tenant() }.to_stored();
        let mut tx = self.store.begin_access_change(None).await?;
        tx.delete_key(id, &name, "the key that made it has been deleted").await?;
        self.commit_access_change(tx).await
    }

    pub async fn is_blocked(&self, caller: &Caller, owner: &Owner) -> Result<bool> {
        caller.ensure_admin()?;
        Ok(self.store.is_blocked(owner).await?)
    }

    pub async fn set_blocked(&self, caller: &Caller, owner: &Owner, is_blocked: bool) -> Result<()> {
        caller.ensure_admin()?;
        if is_blocked {
            let has_file_key = self.config.auth.key_named(&owner.0).is_some();
            if *owner == caller.owner || has_file_key || self.is_owner_of_admin_key(owner).await? {
                return Err(Error::invalid(
                    "owner: you cannot block yourself, or the owner of an admin key or of a key in the server's file; remove that key",
                ));
            }
        }
        let is_new = is_blocked && !self.store.is_blocked(owner).await?;
        let mut tx = self.store.begin_access_change(owner.tenant()).await?;
        if is_new
            && let Some(tenant) = owner.tenant()
            && tx.access_counts(tenant).await?.blocks >= MAX_PER_TENANT
        {
            return Err(Error::TooMany { whose: "tenant", what: "blocks", limit: MAX_PER_TENANT });
        }
        tx.set_blocked(owner, is_blocked).await?;
        self.commit_access_change(tx).await
    }
}

/// A key gets no agent that its maker lacks.
fn agents_for(maker: &Caller, wanted: Option<Vec<Pattern>>) -> Result<Option<Vec<Pattern>>> {
    let Some(wanted) = wanted else { return Ok(maker.agents(false).map(Vec::from)) };
    check_patterns("agents", &wanted)?;
    // A pattern that matches another's text, stars included, matches all that the other does.
    wanted.iter().try_for_each(|pattern| maker.ensure_lists_agent(&pattern.0, false))?;
    Ok(Some(wanted))
}
