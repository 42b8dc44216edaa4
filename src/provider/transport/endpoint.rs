//! A provider's address and credentials.

use std::time::Duration;

use anyhow::Context;
use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, RequestBuilder};
use url::Url;

use crate::{
    config::{Provider, Scrubber, USER_AGENT},
    provider::{
        ModelError,
        wire::{Encoded, Wire},
    },
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// The client that all providers share. A redirect would take the key to a host that nobody configured.
pub fn client() -> reqwest::Result<Client> {
    Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .user_agent(USER_AGENT)
        .build()
}

pub struct Endpoint {
    scrubber: Scrubber,
    pub base_url: Url,
    headers: HeaderMap,
}

impl Endpoint {
    pub fn new<W: Wire>(provider: &Provider) -> anyhow::Result<Self> {
        let mut base_url = Url::parse(provider.base_url.expose()).context("`base_url` is not a URL")?;
        if let (Some(version), "/") = (W::VERSION, base_url.path()) {
            base_url.set_path(version);
        }

        let (key_header, scheme) = W::KEY_HEADER;
        let key = provider.api_key.as_ref().map(|key| format!("{scheme}{}", key.expose().trim()));
        let ours = [("content-type", "application/json"), ("accept", "text/event-stream")];
        let all = (ours.into_iter().chain(W::HEADERS.iter().copied()))
            .chain(key.as_deref().map(|key| (key_header, key)))
            .chain(provider.headers.iter().map(|(name, value)| (name.as_str(), value.expose())));
        let mut headers = HeaderMap::new();
        for (name, value) in all {
            let invalid = || format!("the header `{name}` is not valid");
            let mut value = HeaderValue::from_str(value).with_context(invalid)?;
            value.set_sensitive(true);
            headers.insert(HeaderName::try_from(name).with_context(invalid)?, value);
        }
        let scrubber =
            Scrubber::for_request(&base_url, provider.api_key.iter().chain(provider.headers.values()));
        Ok(Self { scrubber, base_url, headers })
    }

    /// Knows the credentials that an error might quote.
    pub fn scrubber(&self) -> Scrubber {
        self.scrubber.clone()
    }

    /// A request with its credentials.
    pub async fn request(
        &self,
        http: &Client,
        url: &Url,
        body: &Bytes,
    ) -> Result<RequestBuilder, ModelError> {
        Ok(http.post(url.clone()).headers(self.headers.clone()).body(body.clone()))
    }

    /// Segments are escaped, so a model's name cannot lead to another path.
    pub fn url<D>(&self, request: &mut Encoded<D>) -> Url {
        let mut url = self.base_url.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(&request.path);
        }
        if let Some((name, value)) = request.query {
            url.query_pairs_mut().append_pair(name, value);
        }
        url
    }
}
