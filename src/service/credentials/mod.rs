//! Each owner's own tokens for tools: store, list, delete and sign in for. Only tools get to read one.

mod cipher;
mod provider_keys;
mod rotation;
mod sign_in;
mod vault;

use std::time::Duration;

use chrono::Datelike;
use serde::{Deserialize, Serialize};

use self::{
    cipher::{Cipher, Tokens},
    vault::REFRESH_MARGIN,
};
use super::{Caller, Error, Result, Service};
use crate::{
    config::Secret,
    domain::{Credential, RunId, Timestamp, ToolSpec},
    log::Notice,
};

pub use self::{
    provider_keys::TenantCredential,
    sign_in::{Consent, SignInStep},
    vault::Vault,
};

const MAX_TOKEN_BYTES: usize = 8 * 1024;

pub struct NewCredential {
    pub token: Secret,
    pub refresh_token: Option<Secret>,
    pub expires_at: Option<Timestamp>,
}

/// Tokens on their way to the store.
#[derive(Serialize, Deserialize)]
struct Granted {
    tokens: Tokens,
    expires_at: Option<Timestamp>,
    /// A refresh is due this long before the expiry.
    margin: Duration,
    /// The run whose link the user has followed.
    run: Option<RunId>,
}

impl Service {
    /// Replaces all that the caller had stored under this name.
    pub async fn put_credential(
        &self,
        caller: &Caller,
        name: &str,
        new: NewCredential,
    ) -> Result<Credential> {
        if !self.config.credentials.declared.contains_key(name) {
            return Err(Error::NotFound("declared credential"));
        }
        let NewCredential { token, refresh_token, expires_at } = new;
        check_token("token", &token)?;
        refresh_token.iter().try_for_each(|token| check_token("refresh_token", token))?;
        if expires_at.is_some_and(|time| !(1..=9999).contains(&time.0.year())) {
            return Err(Error::invalid("expires_at: must be in the years 1 to 9999"));
        }
        let tokens = Tokens::new(&token, refresh_token.as_ref());
        self.store_tokens(caller, name, Granted { tokens, expires_at, margin: REFRESH_MARGIN, run: None })
            .await
    }

    /// The runs that wait for the credential go on in the same commit.
    async fn store_tokens(&self, caller: &Caller, name: &str, granted: Granted) -> Result<Credential> {
        let Granted { tokens, expires_at, margin, run } = granted;
        let sealed = Cipher(&self.config.credentials).seal(&caller.owner, name, &tokens);
        let waiting = self.runs_waiting_for(&caller.owner, name, run).await?;
        let mut tx = self.store.begin().await?;
        let credential = tx.put_credential(&caller.owner, name, &sealed, expires_at, margin).await?;
        for run in &waiting {
            tx.answer(run, &sign_in::answers(run, true, caller.answerer())).await?;
        }
        tx.commit().await?;
        if !waiting.is_empty() {
            self.log.bus().tell_all(Notice::Work);
        }
        Ok(credential)
    }

    /// The caller's own, also for an admin.
    pub async fn list_credentials(&self, caller: &Caller) -> Result<Vec<Credential>> {
        Ok(self.store.credentials(&caller.owner).await?)
    }

    /// Also one that the file no longer declares.
    pub async fn delete_credential(&self, caller: &Caller, name: &str) -> Result<()> {
        if !ToolSpec::is_portable_name(name) {
            return Err(Error::NotFound("credential"));
        }
        let mut tx = self.store.begin().await?;
        tx.delete_credential(&caller.owner, name).await?;
        Ok(tx.commit().await?)
    }
}

fn check_token(field: &str, token: &Secret) -> Result<()> {
    let token = token.expose();
    if (1..=MAX_TOKEN_BYTES).contains(&token.len()) && token.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "{field}: must be 1 to {MAX_TOKEN_BYTES} visible ASCII characters, with no space and no `Bearer` before them"
    )))
}
