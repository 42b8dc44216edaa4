//! Outgoing HTTP: its client, and the values that end up in requests.
//! No error here quotes its input, which may be a secret.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use http::{HeaderName, HeaderValue};
use reqwest::{ClientBuilder, NoProxy, Proxy};
use url::{Position, Url};

use super::{Secret, field::Field};

const USER_AGENT: &str = concat!("runwire/", env!("CARGO_PKG_VERSION"));

/// This machine, and the clouds' metadata services. A proxy would reach its own, and see the credentials.
const NEVER_PROXIED: &str = "localhost, 127.0.0.0/8, ::1, ::ffff:127.0.0.0/104, 0.0.0.0, ::, \
                             169.254.0.0/16, fd00:ec2::/32, metadata.google.internal";

/// What every client of providers, tools, webhooks and key sets starts from.
pub fn client_builder() -> Result<ClientBuilder> {
    Ok(proxies()?.into_iter().fold(ClientBuilder::new().user_agent(USER_AGENT), ClientBuilder::proxy))
}

/// The proxies that the usual variables name, most specific first.
pub fn proxies() -> Result<Vec<Proxy>> {
    let setting = |name: &str| variable(name).or_else(|| variable(&name.to_lowercase()));
    let direct =
        NoProxy::from_string(&format!("{NEVER_PROXIED}, {}", setting("NO_PROXY").unwrap_or_default()));
    let named = [
        ("HTTP_PROXY", setting("HTTP_PROXY").map(Proxy::http)),
        ("HTTPS_PROXY", setting("HTTPS_PROXY").map(Proxy::https)),
        ("ALL_PROXY", setting("ALL_PROXY").map(Proxy::all)),
    ];
    (named.into_iter())
        .filter_map(|(name, proxy)| Some(proxy?.map_err(|_| anyhow!("{name} is not a valid URL"))))
        .map(|proxy| Ok(proxy?.no_proxy(direct.clone())))
        .collect()
}

/// A variable of the process. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty())
}

pub fn parse_url(text: &str) -> Result<Url, String> {
    match Url::parse(text) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        Ok(_) | Err(url::ParseError::RelativeUrlWithoutBase) => {
            Err("must be a URL that starts with http:// or https://".into())
        }
        Err(error) => Err(format!("is not a valid URL: {error}")),
    }
}

pub fn url(field: &Field) -> Result<Secret> {
    field.expanded(parse_url).map(Secret::new)
}

/// A URL that an operation's path can follow. `version` is added unless the URL ends with it.
pub fn base_url(text: &str, version: &str) -> Result<Secret, String> {
    let mut url = parse_url(text)?;
    let path = url.path().trim_end_matches('/');
    let path = format!("{}{version}", path.strip_suffix(version).unwrap_or(path));
    url.set_path(&path);
    url.set_fragment(None);
    Ok(Secret::new(if url.query().is_some() { url.as_str() } else { url.as_str().trim_end_matches('/') }))
}

/// A URL of this server, which a route's path can follow.
pub fn public_url(text: &str) -> Result<String, String> {
    let url = parse_url(text)?;
    if url.query().is_some() || url.fragment().is_some() || url.authority().contains('@') {
        return Err(
            "must be a URL such as https://agents.example.com, with no user, query or fragment".into()
        );
    }
    Ok(url.as_str().trim_end_matches('/').into())
}

/// An origin as a browser writes it in the `Origin` header.
pub fn origin(text: &str) -> Result<String, String> {
    Url::parse(text)
        .ok()
        .filter(|url| url.host_str().is_some_and(|host| !host.contains('*')) && url.username().is_empty())
        .filter(|url| matches!(&url[Position::BeforePath..], "" | "/"))
        .map(|url| url[..Position::BeforePath].to_owned())
        .ok_or_else(|| "must be an origin such as https://app.example.com, with no path or wildcard".into())
}

/// A key that can be sent as a bearer token.
pub fn key(text: &str) -> Result<Secret, String> {
    if text.is_empty() {
        return Err("a key cannot be empty".into());
    }
    if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err("a key can hold only visible ASCII characters, and no spaces".into());
    }
    Ok(Secret::new(text))
}

pub fn headers(table: &Field) -> Result<BTreeMap<String, Secret>> {
    table.map(|name, field| {
        // Reported on the table, because a whole header line may have been pasted as the name.
        table.ensure(
            HeaderName::try_from(name).is_ok(),
            "a header's name cannot be empty or hold spaces or `:`",
        )?;
        field.expanded(|value| match HeaderValue::from_str(value) {
            Ok(_) => Ok(Secret::new(value)),
            Err(_) => Err("a header's value cannot hold line breaks or control characters".into()),
        })
    })
}

#[cfg(test)]
mod tests {
    use hyper_util::client::proxy::matcher::Matcher;

    /// Asked of reqwest's matcher, since no test may call a metadata service.
    #[test]
    fn loopback_and_metadata_services_are_never_proxied() {
        let matcher = Matcher::builder().all("http://proxy.invalid").no(super::NEVER_PROXIED).build();
        let is_proxied = |host| matcher.intercept(&format!("http://{host}/").parse().unwrap()).is_some();
        for host in [
            "localhost",
            "127.0.0.2",
            "[::1]",
            "169.254.170.2",
            "[fd00:ec2::254]",
            "metadata.google.internal",
        ] {
            assert!(!is_proxied(host), "{host}");
        }
        assert!(is_proxied("10.0.0.1") && is_proxied("localhost.example.com"));
    }
}
