//! A configured URL with its headers, for HTTP tools and remote MCP servers.

use std::{collections::BTreeMap, time::Duration};

use anyhow::Context;
use http::HeaderMap;
use url::Url;

use crate::{
    config::Secret,
    outbound::{Scrubber, causes, client_builder, header_map},
};

/// This is shorter than the keep-alive of common servers (gunicorn's is 2 s). A request sent just as the server
/// closes the connection would have an unknown outcome, and could not be sent again.
const POOL_IDLE: Duration = Duration::from_secs(1);
/// A path is mostly words, but a segment this long may be a token, as in the URL of a webhook.
const SHORTEST_TOKEN: usize = 16;
/// With fewer digits, the segment may be a name that a result holds, such as `list_open_orders_v2`.
const DIGITS_IN_TOKEN: usize = 3;

pub struct Endpoint {
    pub url: Url,
    pub headers: HeaderMap,
    /// Hides in an error every configured value that might be a secret.
    pub scrubber: Scrubber,
    /// Hides in a result only the values that are credentials.
    pub credentials: Scrubber,
}

impl Endpoint {
    pub fn new(
        url: &Secret,
        headers: &BTreeMap<String, Secret>,
        signing_secret: Option<&Secret>,
    ) -> anyhow::Result<Self> {
        let url = Url::parse(url.expose()).context("`url` is not valid")?;
        let tokens = url.path().split('/').filter(|segment| segment.len() >= SHORTEST_TOKEN);
        let signing_secret = signing_secret.map(Secret::expose);
        let scrubber =
            Scrubber::for_request(&url, headers.values()).with(tokens.clone().chain(signing_secret));
        let random_tokens =
            tokens.filter(|segment| segment.matches(char::is_numeric).count() >= DIGITS_IN_TOKEN);
        let credentials =
            Scrubber::for_results(Some(&url), headers.iter()).with(random_tokens.chain(signing_secret));
        let headers = header_map(headers.iter().map(|(name, value)| (name.as_str(), value.expose())))?;
        Ok(Self { url, headers, scrubber, credentials })
    }

    /// Why a request got no answer, without any secret.
    pub fn cause(&self, error: reqwest::Error) -> String {
        self.scrubber.hide(&causes(error))
    }
}

/// A client that sends each request once, and only where the operator said.
pub fn client() -> anyhow::Result<reqwest::Client> {
    Ok(builder()?.build()?)
}

pub fn builder() -> anyhow::Result<reqwest::ClientBuilder> {
    Ok(client_builder()?
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .pool_idle_timeout(POOL_IDLE))
}
