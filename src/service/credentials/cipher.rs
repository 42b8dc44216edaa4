//! Encrypts tokens with AES-256-GCM. The stored bytes are the key's id, a random nonce, the ciphertext and its tag.
//!
//! The owner and the credential's name are authenticated too, so bytes that are copied to another row do not decrypt.

use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use sha2::{Digest, Sha256};

use crate::{
    config::{Credentials, Secret},
    domain::{Owner, to_stored},
    store::credentials::SealedCredential,
};

type KeyId = [u8; 8];

pub struct Tokens {
    pub token: Secret,
    pub refresh_token: Option<Secret>,
}

pub struct Cipher<'a>(pub &'a Credentials);

impl Cipher<'_> {
    /// The id of the key that encrypts, with which every newly sealed value starts.
    pub fn current_key_id(&self) -> KeyId {
        key_id(&self.0.keys[0].0)
    }

    pub fn seal(&self, owner: &Owner, name: &str, Tokens { token, refresh_token }: &Tokens) -> Vec<u8> {
        let mut text = to_stored(&(token.expose(), refresh_token.as_ref().map(Secret::expose)));
        let nonce = aead(&self.0.keys[0].0).seal_in_place_append_tag(binding(owner, name), &mut text);
        let nonce = nonce.expect("the text is far below GCM's limit");
        let nonce: &[u8; NONCE_LEN] = nonce.as_ref();
        [&self.current_key_id()[..], nonce, &text].concat()
    }

    /// Returns `None` if the row's key is not configured, or if its bytes were altered or sealed for another row.
    pub fn open(&self, row: &SealedCredential) -> Option<Tokens> {
        let (id, rest): (&KeyId, _) = row.sealed.split_first_chunk()?;
        let (nonce, text) = rest.split_first_chunk::<NONCE_LEN>()?;
        let key = self.0.keys.iter().find(|key| key_id(&key.0) == *id)?;
        let nonce = Nonce::assume_unique_for_key(*nonce);
        let mut text = text.to_vec();
        let text = aead(&key.0).open_in_place(nonce, binding(&row.owner, &row.name), &mut text).ok()?;
        let (token, refresh_token): (String, Option<String>) = serde_json::from_slice(text).ok()?;
        Some(Tokens { token: token.into(), refresh_token: refresh_token.map(Secret::new) })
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
