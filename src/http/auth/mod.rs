//! Turns a bearer token into an identity: an API key's owner, or a JWT's subject.

mod jwks;
mod jwt;

use axum::http::{HeaderMap, header};
use sha2::{Digest, Sha256};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use self::jwt::Verifier;
use super::error::{ApiError, ApiResult, Code};
use crate::{
    config::Config,
    service::{Caller, Service},
};

pub struct Authenticator {
    keys: Vec<Key>,
    jwt: Option<Verifier>,
}

struct Key {
    /// Digests have one length, so that comparing them does not give a key's length away.
    digest: [u8; 32],
    caller: Caller,
}

impl Authenticator {
    pub fn new(Config { auth, server, .. }: &Config) -> anyhow::Result<Self> {
        let keys = auth.keys.iter().map(|key| Key {
            digest: Sha256::digest(key.key.expose()).into(),
            caller: Caller::with_key(key),
        });
        Ok(Self {
            keys: keys.collect(),
            jwt: auth.jwt.as_ref().map(|jwt| Verifier::new(jwt, server.public_url.as_deref())).transpose()?,
        })
    }

    pub async fn identify(&self, service: &Service, headers: &HeaderMap) -> ApiResult<Caller> {
        let token = bearer_token(headers).ok_or_else(|| {
            ApiError::new(Code::Unauthorized, "send a key or token as `Authorization: Bearer TOKEN`")
        })?;
        match (self.find_key(token), &self.jwt) {
            (Some(key), _) => Ok(key.caller.clone()),
            // Without the box, every request would carry the state of a fetch.
            (None, Some(jwt)) if token.contains(&b'.') => Box::pin(jwt.verify(service, token)).await,
            _ => {
                let unknown =
                    || ApiError::new(Code::Unauthorized, "Authorization: this server has no such key");
                service.caller_with_stored_key(token).await?.ok_or_else(unknown)
            }
        }
    }

    /// Takes the same time whichever key matches, and however much of one.
    fn find_key(&self, token: &[u8]) -> Option<&Key> {
        let digest = Sha256::digest(token);
        let mut found = u32::MAX;
        for (index, key) in (0u32..).zip(&self.keys) {
            found.conditional_assign(&index, key.digest.ct_eq(digest.as_slice()));
        }
        self.keys.get(found as usize)
    }
}

pub fn bearer_token(headers: &HeaderMap) -> Option<&[u8]> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.as_bytes().split_at_checked("Bearer ".len())?;
    scheme.eq_ignore_ascii_case(b"Bearer ").then(|| token.trim_ascii())
}
