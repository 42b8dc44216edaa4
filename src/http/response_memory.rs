//! Counts a large response against `memory_bytes` until its client has read it.

use axum::{
    body::{Body, Bytes, HttpBody, to_bytes},
    http::Method,
    response::{IntoResponse, Response},
};

use super::error::ApiError;
use crate::{
    domain::Owner,
    service::Error,
    shares::{Unread, UnreadMemory},
};

/// A body that gives its memory back when hyper has written the last of it.
struct Counted {
    bytes: Box<[u8]>,
    _unread: Unread,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Without room, a read gets a 503. Any other request has taken effect, and so is answered in any case.
pub async fn count(memory: &UnreadMemory, method: &Method, owner: &Owner, response: Response) -> Response {
    let size = response.body().size_hint().exact().unwrap_or(0) as usize;
    if size <= UnreadMemory::LEAST_BYTES {
        return response;
    }
    let unread = match memory.try_hold(owner, size) {
        Some(unread) => unread,
        None if method == Method::GET => return ApiError::from(Error::NoMemory).into_response(),
        None => memory.hold(owner, size),
    };
    let (head, body) = response.into_parts();
    let Ok(bytes) = to_bytes(body, size).await else {
        return ApiError::from(Error::Internal).into_response();
    };
    // An encoder's buffer may be twice as large as what it holds.
    let bytes = Vec::from(bytes).into_boxed_slice();
    Response::from_parts(head, Body::from(Bytes::from_owner(Counted { bytes, _unread: unread })))
}
