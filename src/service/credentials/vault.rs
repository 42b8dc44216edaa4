//! Gives tools their owners' tokens, and refreshes each once, however many nodes want it.
//!
//! An OAuth server may take a refresh token only once, and revoke the grant if it sees one again. So a
//! refresh first claims the row, and whoever finds it claimed waits. No transaction is open meanwhile.

use std::{collections::BTreeMap, convert::Infallible, sync::Arc, time::Duration};

use anyhow::Context;
use futures_util::{FutureExt, future::BoxFuture};
use tokio::time::sleep;
use tokio_util::task::TaskTracker;
use uuid::Uuid;

use super::cipher::{Cipher, Tokens};
use crate::{
    config::{Config, Secret},
    domain::{Owner, ToolErrorCode},
    store::{Store, StoreError, Write, credentials::SealedCredential, retry_until_available},
    tool::{
        Token, TokenSource, ToolFailure,
        oauth::{Client, Grant, OAuth, TokenError},
    },
};

/// A token is refreshed this long before it expires, so that it lasts through a call.
pub const REFRESH_MARGIN: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Vault {
    config: Arc<Config>,
    store: Store,
    oauth: Arc<BTreeMap<String, OAuth>>,
    refreshes: TaskTracker,
}

impl TokenSource for Vault {
    fn token<'a>(
        &'a self,
        owner: &'a Owner,
        name: &'a str,
        rejected: Option<&'a Token>,
    ) -> BoxFuture<'a, Result<Token, ToolFailure>> {
        self.fresh_token(owner, name, rejected).boxed()
    }

    fn is_gone<'a>(&'a self, owner: &'a Owner, name: &'a str, token: &'a Token) -> BoxFuture<'a, bool> {
        let holds = |row: SealedCredential| {
            !row.revoked && self.cipher().open(&row).is_some_and(|tokens| tokens.token == token.0.expose())
        };
        async move { self.row(owner, name).await.is_ok_and(|row| !row.is_some_and(holds)) }.boxed()
    }
}

impl Vault {
    pub fn new(config: Arc<Config>, store: Store) -> anyhow::Result<Self> {
        let mut oauth = BTreeMap::new();
        for (name, settings) in &config.credentials.declared {
            if let Some(settings) = settings {
                oauth.insert(
                    name.clone(),
                    OAuth::new(settings).context("could not set up the HTTP client for OAuth")?,
                );
            }
        }
        Ok(Self { config, store, oauth: Arc::new(oauth), refreshes: TaskTracker::new() })
    }

    pub(super) fn oauth(&self, name: &str) -> Option<&OAuth> {
        self.oauth.get(name)
    }

    /// Waits for the refreshes that are under way, whose new tokens an exit would lose.
    pub async fn drain(&self) {
        self.refreshes.close();
        self.refreshes.wait().await;
    }

    async fn fresh_token(
        &self,
        owner: &Owner,
        name: &str,
        rejected: Option<&Token>,
    ) -> Result<Token, ToolFailure> {
        // `awaited` is the row version that was found to need a refresh. `cause` is why our own
        // refresh failed, if it did.
        let mut awaited = None;
        let mut cause = None;
        loop {
            let (row, tokens) = self.read(owner, name).await?;
            let token = Token(Secret::new(&tokens.token));
            let is_usable = !row.expired && rejected != Some(&token);
            let client = self.oauth(name).and_then(|oauth| oauth.client(tokens.client.as_ref()));
            let Some(client) = client.filter(|_| tokens.refresh_token.is_some()) else {
                let state = if row.expired { "has expired" } else { "was refused by the tool" };
                return is_usable
                    .then_some(token)
                    .ok_or_else(|| ToolFailure::credential_required(name, state));
            };
            let is_new = awaited.is_some_and(|version| version != row.version);
            if (is_usable && !row.refresh_due) || (is_new && !row.expired) {
                return Ok(token);
            }
            let has_waited = awaited.replace(row.version) == Some(row.version);
            match row.claim_lapsed {
                Some(false) => sleep(POLL_INTERVAL).await,
                // The refresh has failed. Callers that waited for it share the failure, and do not each try in turn.
                None if has_waited => {
                    return is_usable.then_some(token).ok_or_else(|| not_refreshed(name, cause));
                }
                lapsed => {
                    if lapsed.is_some() {
                        // After a database outage, the node whose claim has lapsed may be about to store its tokens.
                        sleep(self.config.server.lease).await;
                    }
                    // The refresh is a task of its own, so that a cancelled run cannot drop the new tokens.
                    let refresh = self.refreshes.spawn(self.clone().refresh(row, client, tokens));
                    cause = refresh.await.map_err(|_| not_refreshed(name, None))?.map_err(unreadable)?;
                }
            }
        }
    }

    async fn read(&self, owner: &Owner, name: &str) -> Result<(SealedCredential, Tokens), ToolFailure> {
        let required = |state| ToolFailure::credential_required(name, state);
        let row = self.row(owner, name).await.map_err(unreadable)?.ok_or_else(|| required("is missing"))?;
        if row.revoked {
            return Err(required("has been revoked"));
        }
        let Some(tokens) = self.cipher().open(&row) else {
            tracing::error!(credential = name, "no key in RUNWIRE_ENCRYPTION_KEY opens a stored credential");
            return Err(required("cannot be decrypted"));
        };
        let is_for_this_server =
            |client| self.oauth(name).is_some_and(|oauth| oauth.is_for_this_server(client));
        if !tokens.client.as_ref().is_none_or(is_for_this_server) {
            return Err(required("is for another server"));
        }
        Ok((row, tokens))
    }

    /// Refreshes the token, unless another task holds the claim. Returns the cause if the failure may be transient.
    async fn refresh(
        self,
        row: SealedCredential,
        client: Client,
        tokens: Tokens,
    ) -> Result<Option<String>, StoreError> {
        let store = &self.store;
        let claim = Uuid::new_v4();
        let term = self.config.server.lease;
        if retry_until_available(|| store.claim_refresh(&row, claim, term)).await? == Write::Outdated {
            return Ok(None);
        }
        let refresh_token = Secret::new(tokens.refresh_token.as_deref().unwrap_or_default());
        let answer = tokio::select! {
            answer = self.oauth[&row.name].refresh(&client, &refresh_token) => answer,
            never = self.keep_claim(&row, claim) => match never {},
        };
        let cause = match answer {
            Ok(grant) => return self.save(&row, grant, tokens).await.map(|()| None),
            Err(TokenError { is_dead: true, .. }) => None,
            Err(TokenError { cause, .. }) => {
                tracing::warn!(credential = row.name, cause, "cannot refresh a token");
                Some(cause)
            }
        };
        retry_until_available(|| store.abandon_refresh(&row, claim, cause.is_none())).await?;
        Ok(cause)
    }

    async fn keep_claim(&self, row: &SealedCredential, claim: Uuid) -> Infallible {
        let term = self.config.server.lease;
        loop {
            sleep(term / 3).await;
            retry_until_available(|| self.store.claim_refresh(row, claim, term)).await.ok();
        }
    }

    async fn save(&self, row: &SealedCredential, grant: Grant, old: Tokens) -> Result<(), StoreError> {
        let Grant { token, refresh_token, lifetime } = grant;
        let new = Tokens::new(&token, refresh_token.as_ref());
        let tokens =
            Tokens { token: new.token, refresh_token: new.refresh_token.or(old.refresh_token), ..old };
        let sealed = self.cipher().seal(&row.owner, &row.name, &tokens);
        let due_in = lifetime.map(|lifetime| lifetime - refresh_margin(lifetime));
        retry_until_available(|| self.store.finish_refresh(row, &sealed, lifetime, due_in)).await
    }

    async fn row(&self, owner: &Owner, name: &str) -> Result<Option<SealedCredential>, StoreError> {
        retry_until_available(|| self.store.sealed_credential(owner, name)).await
    }

    fn cipher(&self) -> Cipher<'_> {
        Cipher(&self.config.credentials)
    }
}

/// With the whole margin, a short-lived token would be due again at once.
pub fn refresh_margin(lifetime: Duration) -> Duration {
    REFRESH_MARGIN.min(lifetime / 2)
}

fn not_refreshed(name: &str, cause: Option<String>) -> ToolFailure {
    let cause = cause.unwrap_or_else(|| "the server's log has the cause".into());
    ToolFailure::new(
        ToolErrorCode::Failed,
        format!("the credential `{name}` could not be refreshed: {cause}"),
    )
}

fn unreadable(error: StoreError) -> ToolFailure {
    tracing::error!(%error, "cannot read or write a credential");
    ToolFailure::new(
        ToolErrorCode::Failed,
        "the credential could not be read; the server's log has the cause",
    )
}
