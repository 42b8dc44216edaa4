//! Trades a refresh token for new tokens at an OAuth server (RFC 6749, section 6).

use std::{collections::BTreeMap, time::Duration};

use anyhow::Context;
use reqwest::{Client, RequestBuilder, StatusCode, header};
use serde_json::Value;
use url::form_urlencoded::{Serializer, byte_serialize};

use super::endpoint::{self, Endpoint};
use crate::{
    config::{Credentials, Secret},
    outbound::read_past,
};

/// This is generous, because giving up on an answer may lose the only copy of the next refresh token.
const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_ANSWER_BYTES: usize = 64 * 1024;
/// The codes that are safe to pass on. Other text from the server might quote a secret.
const ERROR_CODES: [&str; 5] =
    ["invalid_request", "invalid_client", "unauthorized_client", "unsupported_grant_type", "invalid_scope"];

/// How servers say that a refresh token is dead. Only the first is the standard's.
const DEAD_TOKEN_CODES: [&str; 9] = [
    "invalid_grant",
    "bad_refresh_token",
    "invalid_refresh_token",
    "invalid_code",
    "token_expired",
    "token_revoked",
    "refresh_token_expired",
    "refresh_token_reused",
    "refresh_token_invalidated",
];

pub struct OAuthClient {
    client: Client,
    endpoint: Endpoint,
    id: String,
    secret: Option<Secret>,
    secret_in_body: bool,
}

pub struct Grant {
    pub token: Secret,
    /// `None` if the old one stays valid.
    pub refresh_token: Option<Secret>,
    pub lifetime: Option<Duration>,
}

pub enum RefreshError {
    /// The refresh token is no longer valid.
    Revoked,
    /// Trying again may work. The text holds no secret.
    Failed(String),
}

impl OAuthClient {
    /// Returns a client for each credential that has a `token_url`, by the credential's name.
    pub fn for_each(credentials: &Credentials) -> anyhow::Result<BTreeMap<String, Self>> {
        let mut clients = BTreeMap::new();
        for (name, oauth) in &credentials.declared {
            let Some(oauth) = oauth else { continue };
            let client = Self {
                client: endpoint::client().context("could not set up the HTTP client for OAuth")?,
                endpoint: Endpoint::new(&oauth.token_url, &BTreeMap::new(), None)?,
                id: oauth.client_id.clone(),
                secret: oauth.client_secret.clone(),
                secret_in_body: oauth.secret_in_body,
            };
            clients.insert(name.clone(), client);
        }
        Ok(clients)
    }

    pub async fn refresh(&self, refresh_token: &Secret) -> Result<Grant, RefreshError> {
        let failed = |error| RefreshError::Failed(self.endpoint.cause(error));
        let (status, answer) = self.exchange(refresh_token).await.map_err(failed)?;
        let secret = |field: &str| answer[field].as_str().filter(|text| !text.is_empty()).map(Secret::new);
        if status.is_success()
            && let Some(token) = secret("access_token")
        {
            // Some servers send the number as a string.
            let seconds =
                answer["expires_in"].as_f64().or_else(|| answer["expires_in"].as_str()?.parse().ok());
            let seconds = seconds.filter(|seconds| (1.0..=f64::from(u32::MAX)).contains(seconds));
            let lifetime = seconds.map(Duration::from_secs_f64);
            return Ok(Grant { token, refresh_token: secret("refresh_token"), lifetime });
        }
        Err(match answer["error"].as_str() {
            _ if is_dead(status, &answer) => RefreshError::Revoked,
            Some(code) if ERROR_CODES.contains(&code) => {
                RefreshError::Failed(format!("`token_url` answered {status}, {code}"))
            }
            _ => RefreshError::Failed(format!("`token_url` answered {status}, without an `access_token`")),
        })
    }

    /// The answer is null if it is not JSON.
    async fn exchange(&self, refresh_token: &Secret) -> reqwest::Result<(StatusCode, Value)> {
        let mut response = self.request(refresh_token).send().await?;
        let body = read_past(&mut response, MAX_ANSWER_BYTES).await?;
        Ok((response.status(), serde_json::from_slice(&body).unwrap_or_default()))
    }

    fn request(&self, refresh_token: &Secret) -> RequestBuilder {
        let mut request = self.client.post(self.endpoint.url.clone()).timeout(TIMEOUT);
        let mut form = Serializer::new(String::new());
        form.append_pair("grant_type", "refresh_token").append_pair("refresh_token", refresh_token.expose());
        match self.secret.as_ref().map(Secret::expose) {
            Some(secret) if !self.secret_in_body => {
                let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
                request = request.basic_auth(encoded(&self.id), Some(encoded(secret)));
            }
            secret => {
                form.append_pair("client_id", &self.id);
                form.extend_pairs(secret.map(|secret| ("client_secret", secret)));
            }
        }
        request
            .header(header::ACCEPT, "application/json")
            .header(header::CONTENT_TYPE, "application/x-www-form-urlencoded")
            .body(form.finish())
    }
}

/// Whether the user must connect the account again. An outage, or a mistake in the client's settings, is no such case.
fn is_dead(status: StatusCode, answer: &Value) -> bool {
    if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS {
        return false;
    }
    let codes = [&answer["error"], &answer["error"]["code"], &answer["status"]];
    codes.into_iter().filter_map(Value::as_str).map(str::to_lowercase).any(|code| {
        // Atlassian says `unauthorized_client` with a 403. With the standard's 400, it means the client.
        DEAD_TOKEN_CODES.contains(&code.as_str())
            || code == "unauthorized_client" && status == StatusCode::FORBIDDEN
    })
}
