//! What is stored of a model call's request.

use sha2::{Digest, Sha256};
use uuid::Uuid;

/// JSON objects whose fields, taken together, are all that it takes to build the request again.
pub struct RequestRecord {
    /// Counts the run's `llm_request` events, from 1.
    pub number: i32,
    /// What is particular to the call.
    pub outline: Vec<u8>,
    /// The digests of the objects that other calls on the thread may share.
    pub parts: Vec<Uuid>,
    /// Those of them that this claim has not stored yet.
    pub new_parts: Vec<RequestPart>,
}

pub struct RequestPart {
    pub digest: Uuid,
    pub json: Vec<u8>,
}

impl RequestPart {
    pub fn new(json: Vec<u8>) -> Self {
        Self { digest: Uuid::from_slice(&Sha256::digest(&json)[..16]).expect("16 bytes"), json }
    }
}
