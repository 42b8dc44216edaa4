//! An identity provider's keys. Tokens are put together here, not by the library that checks them.

use aws_lc_rs::{
    rand::SystemRandom,
    rsa,
    signature::{self, EcdsaKeyPair, KeyPair},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use crate::support::*;

pub enum Key {
    Rsa(rsa::KeyPair),
    Curve(EcdsaKeyPair),
}

impl Key {
    pub fn rsa() -> Self {
        Self::Rsa(rsa::KeyPair::generate(rsa::KeySize::Rsa2048).unwrap())
    }

    pub fn curve() -> Self {
        Self::Curve(EcdsaKeyPair::generate(&signature::ECDSA_P256_SHA256_FIXED_SIGNING).unwrap())
    }

    pub fn public(&self) -> &[u8] {
        match self {
            Self::Rsa(pair) => pair.public_key().as_ref(),
            Self::Curve(pair) => pair.public_key().as_ref(),
        }
    }

    pub fn jwk(&self, kid: &str) -> Value {
        let part = |from: usize, to: usize| encode(&self.public()[from..to]);
        match self {
            Self::Rsa(_) => {
                json!({"kid": kid, "kty": "RSA", "alg": "RS256", "use": "sig", "n": part(9, 265), "e": "AQAB"})
            }
            Self::Curve(_) => {
                json!({"kid": kid, "kty": "EC", "crv": "P-256", "x": part(1, 33), "y": part(33, 65)})
            }
        }
    }

    /// A good token for `alice`, but for `changes`, in which null removes a claim.
    pub fn sign(&self, kid: Option<&str>, changes: Value) -> String {
        let random = SystemRandom::new();
        match self {
            Self::Rsa(pair) => token(json!({"alg": "RS256", "kid": kid}), changes, |message| {
                let mut signature = vec![0; 256];
                pair.sign(&signature::RSA_PKCS1_SHA256, &random, message, &mut signature).unwrap();
                signature
            }),
            Self::Curve(pair) => token(json!({"alg": "ES256", "kid": kid}), changes, |message| {
                pair.sign(&random, message).unwrap().as_ref().into()
            }),
        }
    }
}

pub fn token(header: Value, changes: Value, sign: impl FnOnce(&[u8]) -> Vec<u8>) -> String {
    let mut claims =
        json!({"sub": "alice", "iss": "https://id.example.com", "aud": "runwire", "exp": now() + 600});
    let fields = claims.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    let message = format!("{}.{}", encode(header.to_string()), encode(claims.to_string()));
    format!("{message}.{}", encode(sign(message.as_bytes())))
}

pub fn now() -> i64 {
    chrono::Utc::now().timestamp()
}

pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}
