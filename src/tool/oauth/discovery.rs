//! Finds the authorization server of an MCP server (RFC 9728 and 8414, and OpenID Connect Discovery).
//!
//! rmcp's own discovery has a fixed rule for addresses, which lets loopback through and knows nothing of the file.

use reqwest::header;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::json;
use url::Url;

use super::{Challenge, web::Web};
use crate::tool::endpoint::Endpoint;

const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";

#[derive(Deserialize)]
struct ResourceMetadata {
    resource: String,
    authorization_servers: Vec<String>,
    scopes_supported: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub struct ServerMetadata {
    pub issuer: String,
    pub authorization_endpoint: String,
    pub token_endpoint: String,
    pub registration_endpoint: Option<String>,
    pub scopes_supported: Option<Vec<String>>,
    code_challenge_methods_supported: Option<Vec<String>>,
    token_endpoint_auth_methods_supported: Option<Vec<String>>,
    pub client_id_metadata_document_supported: Option<bool>,
    pub authorization_response_iss_parameter_supported: Option<bool>,
}

impl ServerMetadata {
    pub fn takes(&self, method: &str) -> bool {
        let methods = self.token_endpoint_auth_methods_supported.as_ref();
        methods.map_or(method == "client_secret_basic", |methods| methods.iter().any(|it| it == method))
    }
}

pub struct Discovery {
    pub server: ServerMetadata,
    pub resource: String,
    /// Those that the MCP server asks for.
    pub scopes: Vec<String>,
}

/// `only_issuer` is the one that the file names, if it does.
pub async fn discover(web: &Web, mcp: &Endpoint, only_issuer: Option<&str>) -> Result<Discovery, String> {
    let challenge = challenge(web, mcp).await;
    let origin = mcp.url.origin().ascii_serialization();
    let path = mcp.url.path().trim_end_matches('/');
    let places = match challenge.resource_metadata {
        Some(named) => vec![named],
        None => vec![format!("{origin}{RESOURCE_METADATA}{path}"), format!("{origin}{RESOURCE_METADATA}")],
    };
    // A server of 2025-03-26 publishes nothing, and is its own authorization server.
    let metadata = first_document(web, places).await?.unwrap_or_else(|| ResourceMetadata {
        resource: format!("{origin}{path}"),
        authorization_servers: vec![only_issuer.unwrap_or(&origin).into()],
        scopes_supported: None,
    });
    // Or the user's token for another service would be sent to this one.
    if !covers(&metadata.resource, &mcp.url) {
        return Err("the MCP server's metadata is that of another resource".into());
    }
    let mut issuers = metadata.authorization_servers.iter();
    let issuer = issuers.find(|issuer| only_issuer.is_none_or(|only| is_same_issuer(issuer, only)));
    let issuer =
        issuer.ok_or("the MCP server names no authorization server, or not the `issuer` of the file")?;

    let server: Option<ServerMetadata> = first_document(web, metadata_places(&web.url(issuer)?)).await?;
    let server = server.ok_or("no authorization server was found for the MCP server")?;
    if !is_same_issuer(&server.issuer, issuer) {
        return Err("the authorization server's metadata is that of another issuer".into());
    }
    if !server.code_challenge_methods_supported.iter().flatten().any(|method| method == "S256") {
        return Err("the authorization server does not support PKCE with S256".into());
    }
    web.url(&server.token_endpoint)?;
    let of_challenge = challenge.scope.map(|scope| scope.split_whitespace().map(String::from).collect());
    let scopes = of_challenge.or(metadata.scopes_supported).unwrap_or_default();
    Ok(Discovery { server, resource: metadata.resource, scopes })
}

/// How the server refuses a request without a token. One that does not is found by its well-known addresses.
async fn challenge(web: &Web, mcp: &Endpoint) -> Challenge {
    let request = web
        .post_to(mcp.url.clone())
        .headers(mcp.headers.clone())
        .header(header::ACCEPT, "application/json, text/event-stream")
        .json(&json!({"jsonrpc": "2.0", "id": 0, "method": "tools/list"}));
    request.send().await.map(|response| Challenge::of(response.headers())).unwrap_or_default()
}

async fn first_document<T: DeserializeOwned>(web: &Web, places: Vec<String>) -> Result<Option<T>, String> {
    for place in places {
        let (status, document) = web.json(web.get(&place)?).await?;
        if status.is_server_error() {
            return Err(format!("a request for metadata was answered with {status}"));
        }
        if status.is_success()
            && let Ok(document) = serde_json::from_value(document)
        {
            return Ok(Some(document));
        }
    }
    Ok(None)
}

fn metadata_places(issuer: &Url) -> Vec<String> {
    let origin = issuer.origin().ascii_serialization();
    let path = issuer.path().trim_end_matches('/');
    let mut places = vec![
        format!("{origin}/.well-known/oauth-authorization-server{path}"),
        format!("{origin}/.well-known/openid-configuration{path}"),
        format!("{origin}{path}/.well-known/openid-configuration"),
    ];
    places.dedup();
    places
}

pub fn is_same_issuer(one: &str, other: &str) -> bool {
    one.trim_end_matches('/') == other.trim_end_matches('/')
}

/// Whether a token for `resource` is one for the server at `url`.
pub fn covers(resource: &str, url: &Url) -> bool {
    Url::parse(resource).is_ok_and(|resource| {
        let rest = url.path().strip_prefix(resource.path().trim_end_matches('/'));
        resource.origin() == url.origin() && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resource_covers_only_what_lies_beneath_it() {
        let url = Url::parse("https://tools.example.com/team/mcp?key=1").unwrap();
        for (resource, expected) in [
            ("https://tools.example.com", true),
            ("https://tools.example.com/team/", true),
            ("https://tools.example.com/team/mcp", true),
            ("https://tools.example.com/te", false),
            ("https://tools.example.com/other", false),
            ("https://tools.example.com:8443/team/mcp", false),
            ("https://bank.example.com/team/mcp", false),
        ] {
            assert_eq!(covers(resource, &url), expected, "{resource}");
        }
    }
}
