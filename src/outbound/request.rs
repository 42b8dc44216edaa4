//! Clients, and the headers that they send.

use anyhow::{Context, Result, anyhow};
use http::{HeaderMap, HeaderName, HeaderValue, Uri};
use reqwest::{ClientBuilder, NoProxy, Proxy};
use url::Host;

use crate::config::variable;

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
    let direct =
        NoProxy::from_string(&format!("{NEVER_PROXIED}, {}", setting("NO_PROXY").unwrap_or_default()));
    let named = [
        ("HTTP_PROXY", setting("HTTP_PROXY").map(Proxy::http)),
        ("HTTPS_PROXY", setting("HTTPS_PROXY").map(Proxy::https)),
        ("ALL_PROXY", setting("ALL_PROXY").map(Proxy::all)),
    ];
    let mut proxies = Vec::new();
    for (name, proxy) in named {
        let proxy = proxy.transpose().map_err(|_| anyhow!("{name} is not a valid URL"))?;
        proxies.extend(proxy.map(|proxy| proxy.no_proxy(direct.clone())));
    }
    Ok(proxies)
}

pub fn proxy_hosts() -> impl Iterator<Item = Host> {
    let proxies = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"].into_iter().filter_map(setting);
    // Unlike a `Url`, a `Uri` may lack its scheme, as these variables often do.
    proxies.filter_map(|proxy| Host::parse(proxy.parse::<Uri>().ok()?.host()?).ok())
}

fn setting(name: &str) -> Option<String> {
    variable(name).or_else(|| variable(&name.to_lowercase()))
}

/// Each value is marked as sensitive. Of two headers with one name, the later counts.
pub fn header_map<'a>(headers: impl Iterator<Item = (&'a str, &'a str)>) -> Result<HeaderMap> {
    let mut map = HeaderMap::new();
    for (name, value) in headers {
        let invalid = || format!("the header `{name}` is not valid");
        let mut value = HeaderValue::from_str(value).with_context(invalid)?;
        value.set_sensitive(true);
        map.insert(HeaderName::try_from(name).with_context(invalid)?, value);
    }
    Ok(map)
}

#[cfg(test)]
mod tests {
    use hyper_util::client::proxy::matcher::Matcher;

    /// This asks reqwest's matcher, since no test may call a metadata service.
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
