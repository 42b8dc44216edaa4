//! The address under which clients reach this server, for documents that must name it in full.

use axum::http::{HeaderMap, header, uri::Authority};

use crate::config::Config;

/// Without a trailing slash. It is `public_url`, or else what the request has used.
pub fn own_url(config: &Config, headers: &HeaderMap) -> String {
    if let Some(url) = &config.server.public_url {
        return url.clone();
    }
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_https = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    let scheme = if is_https { "https" } else { "http" };
    format!("{scheme}://{}", host.map_or_else(|| config.listen.to_string(), |host| host.to_string()))
}
