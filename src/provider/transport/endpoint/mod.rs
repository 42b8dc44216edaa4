//! A provider's address and credentials.

mod aws;
mod azure;
mod cache;
pub mod claude;
mod credential;
mod google;
mod identity;
mod system;

use std::time::Duration;

use anyhow::Context;
use bytes::Bytes;
use http::{HeaderMap, HeaderValue};
use reqwest::{Client, RequestBuilder};
use url::Url;

use self::identity::CloudIdentity;
use crate::{
    config::{Cloud, Protocol, Provider, Secret, Vendor},
    outbound::{Scrubber, client_builder, header_map},
    provider::{
        ModelError,
        wire::{Encoded, Wire},
    },
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A provider may take its key in several of these.
const KEY_HEADERS: [&str; 4] = ["authorization", "x-api-key", "api-key", "x-goog-api-key"];

/// The client that all providers share. A redirect would take the key to a host that nobody configured.
pub fn client() -> anyhow::Result<Client> {
    Ok(client_builder()?
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .build()?)
}

pub struct Endpoint {
    scrubber: Scrubber,
    pub base_url: Url,
    headers: HeaderMap,
    /// The header that takes a key, and what goes before the key.
    key_header: (&'static str, &'static str),
    identity: Option<CloudIdentity>,
    /// The cloud, if this is its Messages API and that differs from Anthropic's.
    pub claude_on: Option<Vendor>,
}

impl Endpoint {
    pub fn new<W: Wire>(provider: &Provider) -> anyhow::Result<Self> {
        let mut base_url = Url::parse(provider.base_url.expose()).context("`base_url` is not a URL")?;
        let is_claude = provider.protocol == Protocol::Anthropic;
        let claude_on = match provider.cloud {
            _ if !is_claude => None,
            Some(Cloud::Vertex { .. }) => Some(Vendor::Vertex),
            _ => provider.vendor.filter(|vendor| *vendor == Vendor::Bedrock),
        };
        let path = base_url.path().trim_end_matches('/').to_owned();
        // Vendors document such an address for SDKs, which add the version. On Vertex AI it names the publisher.
        let is_for_sdks = is_claude && path.ends_with("/anthropic") && claude_on != Some(Vendor::Vertex);
        if let Some(version) = W::VERSION
            && (path.is_empty() || is_for_sdks)
        {
            base_url.set_path(&format!("{path}/{version}"));
        }

        let (key_header, scheme) = match provider.cloud {
            Some(Cloud::Azure { .. }) if !is_claude => ("api-key", ""),
            _ => W::KEY_HEADER,
        };
        let key = provider.api_key.as_ref().map(|key| format!("{scheme}{}", key.expose().trim()));
        let ours = [("content-type", "application/json"), ("accept", "text/event-stream")];
        let all = (ours.into_iter().chain(W::HEADERS.iter().copied()))
            .chain(key.as_deref().map(|key| (key_header, key)))
            .chain(provider.headers.iter().map(|(name, value)| (name.as_str(), value.expose())));
        let headers = header_map(all)?;
        let scrubber =
            Scrubber::for_request(&base_url, provider.api_key.iter().chain(provider.headers.values()));
        let identity = match (&provider.cloud, &key) {
            (Some(cloud), None) => Some(CloudIdentity::new(cloud.clone(), provider.vendor)),
            _ => None,
        };
        Ok(Self { scrubber, base_url, headers, key_header: (key_header, scheme), identity, claude_on })
    }

    /// The scrubber knows the credentials that an error might quote.
    pub fn scrubber(&self) -> Scrubber {
        self.scrubber.clone().with(self.identity.iter().flat_map(CloudIdentity::secrets))
    }

    /// A request with the operator's credentials, or with a tenant's `key` alone.
    pub async fn request(
        &self,
        http: &Client,
        url: &Url,
        body: &Bytes,
        key: Option<&Secret>,
    ) -> Result<RequestBuilder, ModelError> {
        let mut headers = self.headers.clone();
        if let Some(key) = key {
            let (name, scheme) = self.key_header;
            let mut value = HeaderValue::try_from(format!("{scheme}{}", key.expose()))
                .expect("a stored key is visible ASCII");
            value.set_sensitive(true);
            for operators in KEY_HEADERS {
                headers.remove(operators);
            }
            headers.insert(name, value);
        } else if let Some(identity) = &self.identity {
            headers = Box::pin(identity.authorize(http, url, headers, body)).await?;
        }
        Ok(http.post(url.clone()).headers(headers).body(body.clone()))
    }

    /// Segments are escaped, so a model's name cannot lead to another path.
    pub fn url<D>(&self, request: &Encoded<D>) -> Url {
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
