//! Trades a code or a refresh token for tokens (RFC 6749).

use std::time::Duration;

use reqwest::{RequestBuilder, StatusCode, header};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::form_urlencoded::{Serializer, byte_serialize};

use super::web::Web;
use crate::config::Secret;

/// This is generous, because giving up on an answer may lose the only copy of the next refresh token.
const TIMEOUT: Duration = Duration::from_secs(30);
/// The codes that are safe to pass on. Other text from the server might quote a secret.
const ERROR_CODES: [&str; 7] = [
    "invalid_request",
    "invalid_grant",
    "invalid_target",
    "invalid_client",
    "unauthorized_client",
    "unsupported_grant_type",
    "invalid_scope",
];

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

/// A client at one authorization server. It holds a secret, and is stored only encrypted.
#[derive(Clone, Serialize, Deserialize)]
pub struct Client {
    pub(super) token_url: String,
    pub(super) id: String,
    pub(super) secret: Option<String>,
    pub(super) secret_in_body: bool,
    /// What its tokens are for (RFC 8707).
    pub(super) resource: Option<String>,
    /// The server's name for itself, if it was discovered.
    pub(super) issuer: Option<String>,
}

pub struct Grant {
    pub token: Secret,
    /// After a refresh, `None` means that the old one stays valid.
    pub refresh_token: Option<Secret>,
    pub lifetime: Option<Duration>,
}

pub struct TokenError {
    /// The refresh token is no longer valid. Otherwise, trying again may work.
    pub is_dead: bool,
    /// It holds no secret.
    pub cause: String,
}

impl Client {
    pub(super) async fn trade(&self, web: &Web, grant: &[(&str, &str)]) -> Result<Grant, TokenError> {
        let failed = |cause| TokenError { is_dead: false, cause };
        let request = self.authenticated(web.post(&self.token_url).map_err(failed)?, grant);
        let (status, answer) = web.json(request.timeout(TIMEOUT)).await.map_err(failed)?;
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
        let code = answer["error"].as_str().filter(|code| ERROR_CODES.contains(code));
        Err(TokenError {
            // A server may forget a client that has registered itself, and only a new sign-in makes another.
            is_dead: is_dead(status, &answer) || self.issuer.is_some() && code == Some("invalid_client"),
            cause: format!("`token_url` answered {status}, {}", code.unwrap_or("without an `access_token`")),
        })
    }

    fn authenticated(&self, mut request: RequestBuilder, grant: &[(&str, &str)]) -> RequestBuilder {
        let mut form = Serializer::new(String::new());
        form.extend_pairs(grant).extend_pairs(self.resource.as_ref().map(|resource| ("resource", resource)));
        match self.secret.as_deref() {
            Some(secret) if !self.secret_in_body => {
                let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
                request = request.basic_auth(encoded(&self.id), Some(encoded(secret)));
            }
            secret => {
                form.append_pair("client_id", &self.id);
                form.extend_pairs(secret.map(|secret| ("client_secret", secret)));
            }
        }
        request.header(header::CONTENT_TYPE, "application/x-www-form-urlencoded").body(form.finish())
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
