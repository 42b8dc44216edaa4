//! Taking a user through a service's consent.
//!
//! Anyone who has a run's link can open it and consent, so the link proves nothing. The tokens are stored only once the
//! browser that has consented shows the owner's key or token. Until then they wait under a confirmation, which only that
//! browser is given.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use url::Url;

use super::{
    Granted, check_token,
    cipher::{Cipher, Tokens},
    vault::{REFRESH_MARGIN, refresh_margin},
};
use crate::{
    config,
    domain::{Action, CallbackToken, Credential, Owner, Run, RunId, RunStatus, Timestamp},
    log::Notice,
    service::{Caller, Error, Result, Service},
    store::{RunFilter, SignInStage, StoreError},
    tool::oauth::{Flow, Grant, Identity, OAuth, client_metadata},
};

/// Of a state, and then of its confirmation.
const LIFETIME: Duration = Duration::from_secs(10 * 60);
/// How many of an owner's newest paused runs a sign-in looks at, beside the one that it was begun for.
const MAX_RESUMED: i64 = 100;
/// The errors of RFC 6749 and 8707 that are passed on. Any other text might be anybody's.
const ERRORS: [&str; 7] = [
    "invalid_request",
    "unauthorized_client",
    "unsupported_response_type",
    "invalid_scope",
    "invalid_target",
    "server_error",
    "temporarily_unavailable",
];

/// What the authorization server sends the user back with.
pub struct Consent {
    pub state: String,
    pub code: Option<String>,
    pub error: Option<String>,
    pub iss: Option<String>,
}

pub enum SignInStep {
    Connected,
    Declined,
    /// The browser must go to this page, which shows that it is the owner's.
    Confirm(Url),
}

#[derive(Serialize, Deserialize)]
struct Begun {
    flow: Flow,
    run: Option<RunId>,
}

impl Service {
    /// Returns the address of the consent.
    pub async fn begin_sign_in(&self, caller: &Caller, name: &str) -> Result<Url> {
        self.begin(&caller.owner, name, None, vec![]).await
    }

    /// The same for whoever has opened the link of a run that waits for this credential.
    pub async fn follow_sign_in_link(&self, name: &str, run: RunId) -> Result<Url> {
        let run = self.run_waiting_for(run, name).await?.ok_or(Error::StaleSignInLink)?;
        let scopes = run.outcome.pending_actions.iter().filter_map(|action| action.scope.as_deref());
        let scopes = scopes.flat_map(str::split_whitespace).map(String::from).collect();
        let run = run.into_address();
        self.begin(&run.owner, name, Some(run.id), scopes).await
    }

    async fn begin(
        &self,
        owner: &Owner,
        name: &str,
        run: Option<RunId>,
        mut scopes: Vec<String>,
    ) -> Result<Url> {
        let oauth = self.oauth(name)?;
        let _turn = self.sign_in_turns.acquire(owner).await;
        let cipher = Cipher(&self.config.credentials);
        // A token that is widened must keep what it had.
        if !scopes.is_empty() {
            let stored = self.store.sealed_credential(owner, name).await?;
            scopes.extend(
                stored.and_then(|row| cipher.open(&row)).into_iter().flat_map(|tokens| tokens.scopes),
            );
        }
        let state = CallbackToken::generate();
        let us = Identity { redirect_uri: self.redirect_uri(name), metadata_url: self.client_metadata_url() };
        let (url, flow) = oauth.begin(us, &state.0, scopes).await.map_err(|cause| failed(name, cause))?;
        self.keep(SignInStage::Begun, &state, owner, name, &Begun { flow, run }).await?;
        Ok(url)
    }

    /// `caller` is there if the browser's request has shown a key or token, or if none is needed.
    pub async fn take_consent(
        &self,
        caller: Option<Caller>,
        name: &str,
        consent: Consent,
    ) -> Result<SignInStep> {
        let oauth = self.oauth(name)?;
        let (owner, Begun { flow, run }) = self.take(SignInStage::Begun, consent.state, name).await?;
        if !flow.accepts_issuer(consent.iss.as_deref()) {
            return Err(Error::invalid(
                "iss: this answer is not from the authorization server that was asked",
            ));
        }
        let code = match (consent.error.as_deref(), consent.code) {
            (Some("access_denied"), _) => return self.decline(run, name).await,
            (None, Some(code)) => code,
            (error, _) => {
                let error = error.filter(|error| ERRORS.contains(error)).unwrap_or("no code");
                return Err(failed(name, format!("the authorization server answered with {error}")));
            }
        };
        let Grant { token, refresh_token, lifetime } =
            oauth.redeem(&flow, &code).await.map_err(|cause| failed(name, cause))?;
        check_token("access_token", &token).map_err(|error| failed(name, error.to_string()))?;
        let granted = Granted {
            tokens: Tokens {
                client: flow.client,
                scopes: flow.scopes,
                ..Tokens::new(&token, refresh_token.as_ref())
            },
            expires_at: lifetime.map(|lifetime| Timestamp::now().after(lifetime)),
            margin: lifetime.map_or(REFRESH_MARGIN, refresh_margin),
            run,
        };
        if let Some(caller) = caller {
            return self.connect(&caller, &owner, name, granted).await.map(|_| SignInStep::Connected);
        }
        let confirmation = CallbackToken::generate();
        self.keep(SignInStage::Granted, &confirmation, &owner, name, &granted).await?;
        let own_page = || Url::parse(&self.config.public_url_of("/connect")).expect("`public_url` is a URL");
        let mut page = self.config.server.connect_url.clone().unwrap_or_else(own_page);
        page.query_pairs_mut().append_pair("credential", name).append_pair("confirmation", &confirmation.0);
        Ok(SignInStep::Confirm(page))
    }

    pub async fn confirm_sign_in(
        &self,
        caller: &Caller,
        name: &str,
        confirmation: String,
    ) -> Result<Credential> {
        self.oauth(name)?;
        let (owner, granted) = self.take(SignInStage::Granted, confirmation, name).await?;
        self.connect(caller, &owner, name, granted).await
    }

    /// An admin is refused too, since the account would be the admin's own.
    async fn connect(
        &self,
        caller: &Caller,
        owner: &Owner,
        name: &str,
        granted: Granted,
    ) -> Result<Credential> {
        if caller.owner != *owner {
            return Err(Error::Forbidden(
                "this sign-in was begun by someone else, so your account was not connected".into(),
            ));
        }
        self.store_tokens(caller, name, granted).await
    }

    async fn decline(&self, run: Option<RunId>, name: &str) -> Result<SignInStep> {
        if let Some(id) = run
            && let Some(run) = self.run_waiting_for(id, name).await?
        {
            let mut tx = self.store.begin().await?;
            tx.answer(&run, &answers(&run, false, None)).await?;
            tx.commit().await?;
            self.log.bus().tell_all(Notice::Work);
        }
        Ok(SignInStep::Declined)
    }

    /// The document by whose address Runwire names itself. `None` if no MCP server has `oauth`.
    pub fn client_metadata_document(&self) -> Option<Value> {
        let declared = self.config.credentials.declared.iter();
        let discovered = declared.filter(|(_, oauth)| matches!(oauth, Some(config::OAuth::Discovered(_))));
        let redirect_uris: Vec<String> = discovered.map(|(name, _)| self.redirect_uri(name)).collect();
        let mut document = client_metadata(&redirect_uris, "none");
        document["client_id"] = self.client_metadata_url().into();
        (!redirect_uris.is_empty()).then_some(document)
    }

    fn client_metadata_url(&self) -> String {
        self.config.public_url_of("/client-metadata.json")
    }

    /// Each credential has its own, so that one service cannot have another's code sent to it.
    fn redirect_uri(&self, name: &str) -> String {
        self.config.public_url_of(&format!("/v1/credentials/{name}/callback"))
    }

    fn oauth(&self, name: &str) -> Result<&OAuth> {
        match self.vault.oauth(name) {
            Some(oauth) if self.config.credentials.has_sign_in(name) => Ok(oauth),
            _ => Err(Error::NotFound("credential with a sign-in")),
        }
    }

    async fn keep(
        &self,
        stage: SignInStage,
        secret: &CallbackToken,
        owner: &Owner,
        name: &str,
        value: &impl Serialize,
    ) -> Result<()> {
        let sealed = Cipher(&self.config.credentials).seal(owner, name, value);
        Ok(self.store.add_sign_in(stage, &secret.hash(), owner, name, &sealed, LIFETIME).await?)
    }

    /// Each secret works once.
    async fn take<T: DeserializeOwned>(
        &self,
        stage: SignInStage,
        secret: String,
        name: &str,
    ) -> Result<(Owner, T)> {
        let row = self.store.take_sign_in(stage, &CallbackToken(secret).hash(), name).await?;
        let (owner, sealed) = row.ok_or(Error::UnknownSignIn)?;
        let value = Cipher(&self.config.credentials).open_bytes(&owner, name, &sealed);
        Ok((owner, value.ok_or(Error::UnknownSignIn)?))
    }

    async fn run_waiting_for(&self, id: RunId, name: &str) -> Result<Option<Run>> {
        match self.store.run(id).await {
            Err(StoreError::NotFound(_)) => Ok(None),
            run => Ok(Some(run?).filter(|run| waits_for(run, name))),
        }
    }

    /// In the order of their keys, in which runs are locked.
    pub(super) async fn runs_waiting_for(
        &self,
        owner: &Owner,
        name: &str,
        first: Option<RunId>,
    ) -> Result<Vec<Run>> {
        if !self.config.credentials.has_sign_in(name) {
            return Ok(vec![]);
        }
        let filter =
            RunFilter { owner: Some(owner), status: Some(RunStatus::Paused), ..RunFilter::default() };
        let mut runs = self.store.runs(filter, MAX_RESUMED).await?.items;
        runs.retain(|run| waits_for(run, name) && Some(run.id) != first);
        if let Some(id) = first {
            runs.extend(self.run_waiting_for(id, name).await?);
        }
        runs.sort_by_key(Run::key);
        Ok(runs)
    }
}

/// All actions of such a pause are for the one credential.
fn waits_for(run: &Run, name: &str) -> bool {
    let first = run.outcome.pending_actions.first();
    run.status == RunStatus::Paused && first.is_some_and(|action| action.credential.as_deref() == Some(name))
}

pub fn answers(run: &Run, approved: bool, answered_by: Option<&str>) -> Vec<Action> {
    let ids = run.outcome.pending_actions.iter().map(|pending| pending.tool_call_id.clone());
    let answered_by = answered_by.map(String::from);
    ids.map(|tool_call_id| Action {
        tool_call_id,
        approved: Some(approved),
        answered_by: answered_by.clone(),
        ..Action::default()
    })
    .collect()
}

fn failed(name: &str, cause: String) -> Error {
    tracing::warn!(credential = name, cause, "a sign-in has failed");
    Error::SignInFailed(format!("cannot sign in to `{name}`: {cause}"))
}
