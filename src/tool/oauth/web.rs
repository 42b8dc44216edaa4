//! The requests of one credential's OAuth, which go only to addresses that are allowed.

use std::{net::SocketAddr, time::Duration};

use reqwest::{
    Client, RequestBuilder, StatusCode,
    dns::{Addrs, Name, Resolve, Resolving},
    header,
};
use serde_json::Value;
use url::Url;

use super::addresses::Allowed;
use crate::{
    outbound::{Scrubber, causes, proxy_hosts, read_past},
    tool::endpoint,
};

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: usize = 64 * 1024;

pub struct Web {
    client: Client,
    /// `None` if the file names every address.
    allowed: Option<Allowed>,
    scrubber: Scrubber,
}

impl Web {
    pub fn new(allowed: Option<Allowed>, scrubber: Scrubber) -> anyhow::Result<Self> {
        let mut builder = endpoint::builder()?.timeout(TIMEOUT);
        if let Some(mut allowed) = allowed.clone() {
            allowed.hosts.extend(proxy_hosts());
            builder = builder.dns_resolver(CheckingResolver(allowed));
        }
        Ok(Self { client: builder.build()?, allowed, scrubber })
    }

    pub fn url(&self, text: &str) -> Result<Url, String> {
        let url = Url::parse(text).map_err(|error| format!("an address is not a valid URL: {error}"))?;
        self.allowed.iter().try_for_each(|allowed| allowed.check(&url))?;
        Ok(url)
    }

    pub fn get(&self, url: &str) -> Result<RequestBuilder, String> {
        Ok(self.client.get(self.url(url)?))
    }

    pub fn post(&self, url: &str) -> Result<RequestBuilder, String> {
        Ok(self.client.post(self.url(url)?))
    }

    /// For an address that the file names.
    pub fn post_to(&self, url: Url) -> RequestBuilder {
        self.client.post(url)
    }

    /// The answer is null if it is not JSON. The error holds no secret.
    pub async fn json(&self, request: RequestBuilder) -> Result<(StatusCode, Value), String> {
        let exchange = async {
            let mut response = request.header(header::ACCEPT, "application/json").send().await?;
            let body = read_past(&mut response, MAX_ANSWER_BYTES).await?;
            Ok((response.status(), serde_json::from_slice(&body).unwrap_or_default()))
        };
        exchange.await.map_err(|error| self.scrubber.hide(&causes(error)))
    }
}

/// The connection goes to the very addresses that were checked, so a name cannot change its answer in between.
struct CheckingResolver(Allowed);

impl Resolve for CheckingResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let allowed = self.0.clone();
        Box::pin(async move {
            let addresses: Vec<SocketAddr> = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            allowed.check_resolved(name.as_str(), addresses.iter().map(SocketAddr::ip))?;
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}
