//! Counts a large response against `memory_bytes` until its client has read it.

use std::{collections::HashMap, sync::Arc};

use axum::{
    body::{Body, Bytes, HttpBody, to_bytes},
    http::Method,
    response::{IntoResponse, Response},
};
use parking_lot::Mutex;

use super::error::ApiError;
use crate::{
    domain::Owner,
    service::Error,
    shares::{Held, MemoryBudget},
};

/// A smaller response goes straight into its socket's buffer.
const SMALL_BYTES: usize = 64 * 1024;
/// One owner's responses may hold one such part of the budget, or else one response.
const PARTS: usize = 8;

type BytesByOwner = Arc<Mutex<HashMap<Owner, usize>>>;

pub struct ResponseMemory {
    budget: MemoryBudget,
    by_owner: BytesByOwner,
}

/// A body that gives its memory back when hyper has written the last of it.
struct Counted {
    bytes: Bytes,
    owner: Owner,
    by_owner: BytesByOwner,
    _held: Held,
}

impl ResponseMemory {
    pub fn new(budget: MemoryBudget) -> Self {
        Self { budget, by_owner: Arc::default() }
    }

    /// Without room, a read gets a 503. Any other request has taken effect, and so is answered in any case.
    pub async fn count(&self, method: &Method, owner: &Owner, response: Response) -> Response {
        let size = response.body().size_hint().exact().unwrap_or(0) as usize;
        if size <= SMALL_BYTES {
            return response;
        }
        let held = match self.try_hold(owner, size) {
            Some(held) => held,
            None if method == Method::GET => return ApiError::from(Error::NoMemory).into_response(),
            None => {
                let held = self.budget.nothing();
                held.set(size);
                held
            }
        };
        let (head, body) = response.into_parts();
        let Ok(bytes) = to_bytes(body, size).await else {
            return ApiError::from(Error::Internal).into_response();
        };
        *self.by_owner.lock().entry(owner.clone()).or_default() += bytes.len();
        let counted = Counted { bytes, owner: owner.clone(), by_owner: self.by_owner.clone(), _held: held };
        Response::from_parts(head, Body::from(Bytes::from_owner(counted)))
    }

    fn try_hold(&self, owner: &Owner, size: usize) -> Option<Held> {
        let is_past_share =
            self.by_owner.lock().get(owner).is_some_and(|held| held + size > self.budget.limit() / PARTS);
        if is_past_share { None } else { self.budget.try_hold_response(size) }
    }
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut by_owner = self.by_owner.lock();
        if let Some(held) = by_owner.get_mut(&self.owner) {
            *held -= self.bytes.len();
            if *held == 0 {
                by_owner.remove(&self.owner);
            }
        }
    }
}
