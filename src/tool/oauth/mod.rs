//! Runwire as an OAuth client: the code flow with PKCE, and refreshes. Nothing here stores anything.

mod addresses;
mod challenge;
mod discovery;
mod registration;
mod token;
mod web;

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::Url;
use uuid::Uuid;

use self::{addresses::Allowed, registration::Registration, web::Web};
pub use self::{
    challenge::Challenge,
    registration::client_metadata,
    token::{Client, Grant, TokenError},
};
use super::endpoint::Endpoint;
use crate::config::{self, ConfiguredOAuth, Secret};

const OFFLINE_ACCESS: &str = "offline_access";

/// Where one credential's tokens come from.
pub struct OAuth {
    settings: config::OAuth,
    /// The MCP server, or the `token_url`.
    endpoint: Endpoint,
    web: Web,
    registration: Registration,
}

/// Runwire's own addresses.
pub struct Identity {
    pub redirect_uri: String,
    pub metadata_url: String,
}

/// What a sign-in must remember until the user is back. It holds secrets, and is stored only encrypted.
#[derive(Serialize, Deserialize)]
pub struct Flow {
    verifier: String,
    redirect_uri: String,
    requires_iss: bool,
    /// `None` for the client of a table in `[credentials]`.
    pub client: Option<Client>,
    pub scopes: Vec<String>,
}

impl Flow {
    /// Whether an answer with this `iss` is from the server that the user was sent to (RFC 9207).
    pub fn accepts_issuer(&self, iss: Option<&str>) -> bool {
        match (iss, self.client.as_ref().and_then(|client| client.issuer.as_deref())) {
            (Some(iss), Some(issuer)) => iss == issuer,
            (Some(_), None) => true,
            (None, _) => !self.requires_iss,
        }
    }
}

impl OAuth {
    pub fn new(settings: &config::OAuth) -> anyhow::Result<Self> {
        let (endpoint, allowed) = match settings {
            config::OAuth::Configured(oauth) => {
                (Endpoint::new(&oauth.token_url, &BTreeMap::new(), None)?, None)
            }
            config::OAuth::Discovered(oauth) => {
                let endpoint = Endpoint::new(&oauth.server_url, &oauth.headers, None)?;
                let issuer = oauth.issuer.as_deref().map(Url::parse).transpose()?;
                let origins = issuer.iter().chain([&endpoint.url]).map(Url::origin).collect();
                (endpoint, Some(Allowed { origins, hosts: oauth.allowed_hosts.clone() }))
            }
        };
        let web = Web::new(allowed, endpoint.scrubber.clone())?;
        Ok(Self { settings: settings.clone(), endpoint, web, registration: Registration::default() })
    }

    /// Returns where to send the user. `more_scopes` are asked for beside the usual ones. The error holds no secret.
    pub async fn begin(
        &self,
        us: Identity,
        state: &str,
        more_scopes: Vec<String>,
    ) -> Result<(Url, Flow), String> {
        let mut flow = Flow {
            verifier: format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple()),
            redirect_uri: us.redirect_uri.clone(),
            requires_iss: false,
            client: None,
            scopes: more_scopes,
        };
        let mut url = match &self.settings {
            config::OAuth::Configured(oauth) => {
                flow.scopes.extend_from_slice(&oauth.scopes);
                self.web.url(
                    oauth.authorization_url.as_ref().ok_or("there is no `authorization_url`")?.expose(),
                )?
            }
            config::OAuth::Discovered(oauth) => {
                let found = discovery::discover(&self.web, &self.endpoint, oauth.issuer.as_deref()).await?;
                let mut url = self.web.url(&found.server.authorization_endpoint)?;
                flow.client = Some(self.registration.client(&self.web, oauth, &found, &us).await?);
                flow.requires_iss = found.server.authorization_response_iss_parameter_supported == Some(true);
                flow.scopes.extend(oauth.scopes.clone().unwrap_or(found.scopes));
                // Some servers give a refresh token only for this scope. Alone, it would replace their default ones.
                if !flow.scopes.is_empty()
                    && found.server.scopes_supported.iter().flatten().any(|it| it == OFFLINE_ACCESS)
                {
                    flow.scopes.push(OFFLINE_ACCESS.into());
                }
                // OpenID Connect ignores that scope otherwise.
                if flow.scopes.iter().any(|scope| scope == OFFLINE_ACCESS) {
                    url.query_pairs_mut().append_pair("prompt", "consent");
                }
                url
            }
        };
        flow.scopes.sort();
        flow.scopes.dedup();
        let client = self.client(flow.client.as_ref()).expect("either the file or discovery has given one");
        url.query_pairs_mut()
            .append_pair("response_type", "code")
            .append_pair("client_id", &client.id)
            .append_pair("redirect_uri", &flow.redirect_uri)
            .append_pair("state", state)
            .append_pair("code_challenge", &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&flow.verifier)))
            .append_pair("code_challenge_method", "S256")
            .extend_pairs(client.resource.map(|resource| ("resource", resource)))
            .extend_pairs((!flow.scopes.is_empty()).then(|| ("scope", flow.scopes.join(" "))));
        Ok((url, flow))
    }

    pub async fn redeem(&self, flow: &Flow, code: &str) -> Result<Grant, String> {
        let client = self.client(flow.client.as_ref()).ok_or("the server's file has changed meanwhile")?;
        let grant = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &flow.redirect_uri),
            ("code_verifier", &flow.verifier),
        ];
        client.trade(&self.web, &grant).await.map_err(|error| error.cause)
    }

    pub async fn refresh(&self, client: &Client, refresh_token: &Secret) -> Result<Grant, TokenError> {
        client
            .trade(&self.web, &[("grant_type", "refresh_token"), ("refresh_token", refresh_token.expose())])
            .await
    }

    /// The client that can refresh a token, given the one that was stored with it.
    pub fn client(&self, stored: Option<&Client>) -> Option<Client> {
        let oauth = match &self.settings {
            config::OAuth::Configured(oauth) => return stored.is_none().then(|| configured_client(oauth)),
            config::OAuth::Discovered(oauth) => oauth,
        };
        let mut client = stored?.clone();
        // The file's secret is read anew, since it may have been replaced.
        if let Some((configured, issuer)) = oauth.client.as_ref().zip(oauth.issuer.as_ref())
            && configured.id == client.id
            && client.issuer.as_ref().is_some_and(|own| discovery::is_same_issuer(own, issuer))
        {
            client.secret = configured.secret.as_ref().map(|secret| secret.expose().into());
        }
        Some(client)
    }

    /// Whether a token of this client may be sent. It may not once the file gives the name to another server.
    pub fn is_for_this_server(&self, stored: &Client) -> bool {
        matches!(self.settings, config::OAuth::Discovered(_))
            && stored
                .resource
                .as_ref()
                .is_some_and(|resource| discovery::covers(resource, &self.endpoint.url))
    }
}

fn configured_client(oauth: &ConfiguredOAuth) -> Client {
    Client {
        token_url: oauth.token_url.expose().into(),
        id: oauth.client.id.clone(),
        secret: oauth.client.secret.as_ref().map(|secret| secret.expose().into()),
        secret_in_body: oauth.secret_in_body,
        resource: oauth.resource.clone(),
        issuer: None,
    }
}
