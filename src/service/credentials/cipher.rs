//! Encrypts tokens with AES-256-GCM. The stored bytes are the key's id, a random nonce, the ciphertext and its tag.
//!
//! The owner and the credential's name are authenticated too, so bytes that are copied to another row do not decrypt.

use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{
    config::{Credentials, Secret},
    domain::{Owner, to_stored},
    store::credentials::SealedCredential,
    tool::oauth::Client,
};

type KeyId = [u8; 8];

/// 0.2.0 stored the first two fields as a list, which serde reads as this struct too.
#[derive(Serialize, Deserialize)]
pub struct Tokens {
    pub token: String,
    pub refresh_token: Option<String>,
    /// The client that they were issued to, if that was discovered.
    #[serde(default)]
    pub client: Option<Client>,
    /// Those that were asked for at the sign-in.
    #[serde(default)]
    pub scopes: Vec<String>,
}

impl Tokens {
    pub fn new(token: &Secret, refresh_token: Option<&Secret>) -> Self {
        let refresh_token = refresh_token.map(|token| token.expose().into());
        Self { token: token.expose().into(), refresh_token, client: None, scopes: vec![] }
    }
}

pub struct Cipher<'a>(pub &'a Credentials);

impl Cipher<'_> {
    /// The id of the key that encrypts, with which every newly sealed value starts.
    pub fn current_key_id(&self) -> KeyId {
        key_id(&self.0.keys[0].0)
    }

    pub fn seal(&self, owner: &Owner, name: &str, value: &impl Serialize) -> Vec<u8> {
        let mut text = to_stored(value);
        let nonce = aead(&self.0.keys[0].0).seal_in_place_append_tag(binding(owner, name), &mut text);
        let nonce = nonce.expect("the text is far below GCM's limit");
        let nonce: &[u8; NONCE_LEN] = nonce.as_ref();
        [&self.current_key_id()[..], nonce, &text].concat()
    }

    pub fn open(&self, row: &SealedCredential) -> Option<Tokens> {
        self.open_bytes(&row.owner, &row.name, &row.sealed)
    }

    /// Returns `None` if their key is not configured, or if they were altered or sealed for another row.
    pub fn open_bytes<T: DeserializeOwned>(&self, owner: &Owner, name: &str, sealed: &[u8]) -> Option<T> {
        let (id, rest): (&KeyId, _) = sealed.split_first_chunk()?;
        let (nonce, text) = rest.split_first_chunk::<NONCE_LEN>()?;
        let key = self.0.keys.iter().find(|key| key_id(&key.0) == *id)?;
        let nonce = Nonce::assume_unique_for_key(*nonce);
        let mut text = text.to_vec();
        let text = aead(&key.0).open_in_place(nonce, binding(owner, name), &mut text).ok()?;
        serde_json::from_slice(text).ok()
    }
}

fn aead(key: &[u8; 32]) -> RandomizedNonceKey {
    RandomizedNonceKey::new(&AES_256_GCM, key).expect("AES-256 takes 32 bytes")
}

fn key_id(key: &[u8; 32]) -> KeyId {
    let hash = Sha256::digest(key);
    std::array::from_fn(|index| hash[index])
}

fn binding(owner: &Owner, name: &str) -> Aad<Vec<u8>> {
    Aad::from(to_stored(&(owner, name)))
}
