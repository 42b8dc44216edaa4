//! How Runwire names itself to an authorization server that it has discovered.

use std::time::Duration;

use chrono::Utc;
use serde_json::{Value, json};
use tokio::{sync::Mutex, time::Instant};
use url::Url;

use super::{
    Client, Identity,
    discovery::{Discovery, ServerMetadata},
    web::Web,
};
use crate::config::DiscoveredOAuth;

/// A server may forget a client, and tell only the user's browser. So new sign-ins soon get a new one.
const REGISTRATION_LIFETIME: Duration = Duration::from_secs(3600);
const AUTH_METHODS: [&str; 3] = ["none", "client_secret_basic", "client_secret_post"];

/// This node's latest registration, and until when sign-ins use it. Each grant keeps its own client for refreshes.
#[derive(Default)]
pub struct Registration(Mutex<Option<(Client, Instant)>>);

/// What Runwire says of itself, in a registration and in its client metadata document.
pub fn client_metadata(redirect_uris: &[String], auth_method: &str) -> Value {
    let is_local = |uri: &String| Url::parse(uri).is_ok_and(|uri| uri.scheme() == "http");
    json!({
        "client_name": "Runwire",
        "redirect_uris": redirect_uris,
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
        "token_endpoint_auth_method": auth_method,
        "application_type": if redirect_uris.iter().any(is_local) { "native" } else { "web" },
    })
}

impl Registration {
    /// The file's client, or else the metadata document, or else a registered one. The file's secret is left out.
    pub async fn client(
        &self,
        web: &Web,
        settings: &DiscoveredOAuth,
        Discovery { server, resource, .. }: &Discovery,
        us: &Identity,
    ) -> Result<Client, String> {
        let client = |id: &str| Client {
            token_url: server.token_endpoint.clone(),
            id: id.into(),
            secret: None,
            secret_in_body: server.takes("client_secret_post") && !server.takes("client_secret_basic"),
            resource: Some(resource.clone()),
            issuer: Some(server.issuer.clone()),
        };
        if let Some(configured) = &settings.client {
            return Ok(client(&configured.id));
        }
        if server.client_id_metadata_document_supported == Some(true)
            && us.metadata_url.starts_with("https://")
        {
            return Ok(client(&us.metadata_url));
        }
        let mut latest = self.0.lock().await;
        if let Some((known, until)) = &*latest
            && known.issuer.as_ref() == Some(&server.issuer)
            && Instant::now() < *until
        {
            return Ok(Client {
                secret: known.secret.clone(),
                secret_in_body: known.secret_in_body,
                ..client(&known.id)
            });
        }
        let (registered, lifetime) = register(web, server, us, client("")).await?;
        *latest = Some((registered.clone(), Instant::now() + lifetime));
        Ok(registered)
    }
}

/// Fills in `client` (RFC 7591), and returns for how long new sign-ins may use it.
async fn register(
    web: &Web,
    server: &ServerMetadata,
    us: &Identity,
    client: Client,
) -> Result<(Client, Duration), String> {
    let endpoint = server.registration_endpoint.as_ref();
    let endpoint = endpoint
        .ok_or("the authorization server takes no registrations; give the MCP server a `client_id`")?;
    let method = AUTH_METHODS.into_iter().find(|method| server.takes(method)).unwrap_or("none");
    let metadata = client_metadata(std::slice::from_ref(&us.redirect_uri), method);
    let (status, answer) = web.json(web.post(endpoint)?.json(&metadata)).await?;
    let text = |field: &str| answer[field].as_str().filter(|text| !text.is_empty());
    let id = match text("client_id") {
        Some(id) if status.is_success() => id,
        _ => return Err(format!("the authorization server answered the registration with {status}")),
    };
    let method = text("token_endpoint_auth_method").unwrap_or(method);
    let expiry = answer["client_secret_expires_at"].as_i64().filter(|time| *time > 0);
    let left = expiry.map(|time| Duration::from_secs((time - Utc::now().timestamp()).max(0) as u64));
    let client = Client {
        id: id.into(),
        secret: if method == "none" { None } else { text("client_secret").map(String::from) },
        secret_in_body: method == "client_secret_post",
        ..client
    };
    Ok((client, left.map_or(REGISTRATION_LIFETIME, |left| REGISTRATION_LIFETIME.min(left / 2))))
}
