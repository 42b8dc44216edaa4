//! Each tenant's own keys for providers. They are credentials of the tenant as a whole.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    check_token,
    cipher::{Cipher, Tokens},
};
use crate::{
    config::Secret,
    domain::{Credential, Owner, Tenant, Timestamp, ToolSpec, split_model},
    service::{Error, Result, Service},
    store::StoreError,
};

/// What is known of a tenant's key for a provider. The key itself cannot be read back.
#[derive(Serialize, ToSchema)]
pub struct TenantCredential {
    name: String,
    updated_at: Timestamp,
}

impl From<Credential> for TenantCredential {
    fn from(Credential { name, updated_at, .. }: Credential) -> Self {
        Self { name, updated_at }
    }
}

impl Service {
    pub async fn put_provider_key(
        &self,
        tenant: &Tenant,
        name: &str,
        token: Secret,
    ) -> Result<TenantCredential> {
        if !self.config.providers.values().any(|provider| provider.credential.as_deref() == Some(name)) {
            return Err(Error::NotFound("provider's credential"));
        }
        check_token("token", &token)?;
        let owner = Owner::of_tenant(&tenant.name);
        let sealed = Cipher(&self.config.credentials).seal(&owner, name, &Tokens::new(&token, None));
        let mut tx = self.store.begin_access_change(Some(&tenant.name)).await?;
        let credential = tx.put_credential(&owner, name, &sealed, None, Duration::ZERO).await?;
        tx.note_access_change(&owner).await?;
        self.commit_access_change(tx).await?;
        Ok(credential.into())
    }

    pub async fn list_provider_keys(&self, tenant: &Tenant) -> Result<Vec<TenantCredential>> {
        Ok(self
            .store
            .credentials(&Owner::of_tenant(&tenant.name))
            .await?
            .into_iter()
            .map(Into::into)
            .collect())
    }

    pub async fn delete_provider_key(&self, tenant: &Tenant, name: &str) -> Result<()> {
        if !ToolSpec::is_portable_name(name) {
            return Err(Error::NotFound("credential"));
        }
        let owner = Owner::of_tenant(&tenant.name);
        let mut tx = self.store.begin_access_change(Some(&tenant.name)).await?;
        tx.delete_credential(&owner, name).await?;
        tx.note_access_change(&owner).await?;
        self.commit_access_change(tx).await
    }

    pub(in crate::service) async fn open_provider_key(
        &self,
        tenant: &str,
        name: &str,
    ) -> Result<Option<Secret>, StoreError> {
        let owner = Owner::of_tenant(tenant);
        let cipher = Cipher(&self.config.credentials);
        let tokens = self.directory.find(|entries| {
            cipher.open(entries.provider_keys.get(&owner)?.iter().find(|row| row.name == name)?)
        });
        Ok(tokens.await?.map(|tokens| Secret::new(tokens.token)))
    }

    /// The name of the tenant's key that this model is called with, if it takes one.
    pub(in crate::service) fn credential_for(&self, model: &str) -> Option<&str> {
        self.config.providers.get(split_model(model).0)?.credential.as_deref()
    }

    /// Refuses a run that would fail at its first model call, for want of its tenant's key.
    pub(in crate::service) async fn ensure_provider_key(&self, owner: &Owner, model: &str) -> Result<()> {
        match owner.tenant().zip(self.credential_for(model)) {
            Some((tenant, name)) if self.open_provider_key(tenant, name).await?.is_none() => {
                Err(Error::invalid(format!(
                    "model: `{model}` needs the tenant's own key; store it at PUT /v1/tenants/{{tenant}}/credentials/{name}"
                )))
            }
            _ => Ok(()),
        }
    }
}
