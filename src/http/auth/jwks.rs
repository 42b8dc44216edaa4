//! The issuer's public keys: fetched when first needed, and cached.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use http_body_util::{BodyExt, Limited};
use jsonwebtoken::{
    Algorithm, DecodingKey, Header,
    jwk::{Jwk, PublicKeyUse},
};
use parking_lot::RwLock;
use serde::Deserialize;
use serde_json::Value;
use tokio::{
    sync::Mutex,
    time::{Instant, sleep_until},
};

use crate::{
    config::Secret,
    http::error::{ApiError, ApiResult, Code},
    outbound::client_builder,
};

/// Older keys are fetched again in the background, so that a withdrawn one stops working.
const FRESH_FOR: Duration = Duration::from_secs(5 * 60);
/// How long cached keys outlast an outage of the issuer.
const USABLE_FOR: Duration = Duration::from_secs(60 * 60);
/// Tokens with unknown keys cause at most one fetch in this time, however many they are.
const FETCH_SPACING: Duration = Duration::from_secs(2);
const FETCH_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_DOCUMENT_BYTES: usize = 1024 * 1024;

pub struct PublicKey {
    pub material: DecodingKey,
    id: Option<String>,
    algorithm: Option<Algorithm>,
}

impl PublicKey {
    /// Returns `None` for a key that is not for signatures, or of a type that we do not know.
    fn read(jwk: &Value) -> Option<Self> {
        let algorithm = Option::deserialize(&jwk["alg"]).ok()?;
        let jwk = Jwk::deserialize(jwk).ok()?;
        let material = DecodingKey::from_jwk(&jwk).ok()?;
        let signs = jwk.common.public_key_use.is_none_or(|purpose| purpose == PublicKeyUse::Signature);
        signs.then_some(Self { material, id: jwk.common.key_id, algorithm })
    }

    pub fn fits(&self, header: &Header) -> bool {
        (header.kid.is_none() || header.kid == self.id)
            && self.material.family() == header.alg.family()
            && self.algorithm.is_none_or(|algorithm| algorithm == header.alg)
    }
}

#[derive(Clone)]
pub struct Jwks(Arc<Shared>);

struct Shared {
    client: reqwest::Client,
    url: Secret,
    cache: RwLock<Option<(Instant, Arc<[PublicKey]>)>>,
    /// When the latest fetch began. A fetch holds this lock throughout.
    last_fetch: Mutex<Option<Instant>>,
}

impl Jwks {
    pub fn new(url: Secret) -> anyhow::Result<Self> {
        let client = client_builder()?.timeout(FETCH_TIMEOUT).build()?;
        Ok(Self(Arc::new(Shared { client, url, cache: RwLock::default(), last_fetch: Mutex::default() })))
    }

    pub fn cached(&self) -> Arc<[PublicKey]> {
        let cache = self.0.cache.read().clone().filter(|(fetched, _)| fetched.elapsed() < USABLE_FOR);
        let Some((fetched, keys)) = cache else { return Arc::default() };
        if fetched.elapsed() > FRESH_FOR && self.0.last_fetch.try_lock().is_ok() {
            tokio::spawn(self.clone().refresh(Instant::now()));
        }
        keys
    }

    /// The keys from a fetch that begins after this call, so that a key is accepted as soon as it is published.
    pub async fn fresh(&self) -> ApiResult<Arc<[PublicKey]>> {
        let asked = Instant::now();
        // The fetch gets a task of its own, since others share the fetch and this caller may hang up.
        tokio::spawn(self.clone().refresh(asked)).await.ok();
        let cache = self.0.cache.read().clone().filter(|(fetched, _)| *fetched >= asked);
        cache.map(|(_, keys)| keys).ok_or_else(|| {
            ApiError::new(Code::Unavailable, "the keys at jwks_url cannot be fetched; try again")
                .retry_after(FETCH_SPACING.as_secs())
        })
    }

    async fn refresh(self, asked: Instant) {
        let mut last_fetch = self.0.last_fetch.lock().await;
        match *last_fetch {
            Some(began) if began >= asked => return,
            Some(began) => sleep_until(began + FETCH_SPACING).await,
            None => {}
        }
        let began = *last_fetch.insert(Instant::now());
        match self.fetch().await {
            Ok(keys) => *self.0.cache.write() = Some((began, keys)),
            Err(error) => tracing::warn!(error = format!("{error:#}"), "cannot fetch the keys at jwks_url"),
        }
    }

    async fn fetch(&self) -> anyhow::Result<Arc<[PublicKey]>> {
        #[derive(Deserialize)]
        struct Document {
            keys: Vec<Value>,
        }

        let response = self.0.client.get(self.0.url.expose()).send().await;
        let response =
            response.and_then(reqwest::Response::error_for_status).map_err(reqwest::Error::without_url)?;
        let body = Limited::new(reqwest::Body::from(response), MAX_DOCUMENT_BYTES).collect().await;
        let body = body.map_err(anyhow::Error::from_boxed)?.to_bytes();
        let document: Document = serde_json::from_slice(&body).context("the answer is not a JWKS")?;
        Ok(document.keys.iter().filter_map(PublicKey::read).collect())
    }
}
