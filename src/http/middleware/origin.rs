//! Keeps other sites' pages out. Bodies are JSON whatever their `Content-Type`, so without this any
//! page could post to a local server.

use std::{net::IpAddr, time::Duration};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, Method, header, uri::Authority},
    middleware::Next,
    response::Response,
};
use tower_http::cors::{AllowHeaders, CorsLayer};

use crate::{
    config::Config,
    http::{
        App,
        error::{ApiError, ApiResult, Code},
        headers::{MCP_SESSION_ID, REQUEST_ID, RUN_ID, THREAD_ID},
    },
};

const PREFLIGHT_LIFETIME: Duration = Duration::from_secs(3600);

pub async fn admit(State(app): State<App>, request: Request, next: Next) -> ApiResult<Response> {
    let _in_flight = app.in_flight.token();
    if !comes_by_public_url(&request) {
        check_host(&app.config, request.headers())?;
    }
    check_origin(&app.config, request.headers())?;
    Ok(next.run(request).await)
}

/// A callback and a sign-in come under the name in `public_url`, with an id or a token that no page has.
fn comes_by_public_url(request: &Request) -> bool {
    match request.uri().path().split('/').collect::<Vec<_>>()[..] {
        ["", "v1", "runs", _, "callback"] | ["", "client-metadata.json"] => true,
        ["", "v1", "credentials", _, "authorize" | "callback"] => request.method() == Method::GET,
        _ => false,
    }
}

/// A page can make its own name resolve to 127.0.0.1, and is then same-origin.
fn check_host(config: &Config, headers: &HeaderMap) -> ApiResult<()> {
    let exposed_to_rebinding = !config.auth.is_on() && config.listen.ip().is_loopback();
    match headers.get(header::HOST) {
        Some(host) if exposed_to_rebinding && !is_loopback(host) => {
            let advice = "use localhost, or turn on authentication to serve under another name";
            Err(ApiError::new(Code::ForbiddenHost, format!("Host {host:?} is not loopback; {advice}")))
        }
        _ => Ok(()),
    }
}

fn is_loopback(host: &HeaderValue) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        name == "localhost"
            || name.ends_with(".localhost")
            || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    })
}

fn check_origin(config: &Config, headers: &HeaderMap) -> ApiResult<()> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let site =
        origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, site)| site.as_bytes());
    let own = site
        .zip(headers.get(header::HOST))
        .is_some_and(|(site, host)| site.eq_ignore_ascii_case(host.as_bytes()));
    if own || config.server.cors_origins.iter().any(|allowed| origin == allowed) {
        return Ok(());
    }
    Err(ApiError::new(
        Code::ForbiddenOrigin,
        format!("Origin {origin:?} is not allowed; add it to cors_origins under [server]"),
    ))
}

pub fn cors(config: &Config) -> Option<CorsLayer> {
    let origins: Vec<HeaderValue> =
        config.server.cors_origins.iter().filter_map(|origin| origin.parse().ok()).collect();
    (!origins.is_empty()).then(|| {
        CorsLayer::new()
            .allow_origin(origins)
            .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([
                RUN_ID,
                THREAD_ID,
                REQUEST_ID,
                header::RETRY_AFTER,
                header::ETAG,
                header::WWW_AUTHENTICATE,
                MCP_SESSION_ID,
            ])
            .max_age(PREFLIGHT_LIFETIME)
    })
}
