//! Counts a large response against `memory_bytes` until its client has read it.

use axum::{
    body::{Body, Bytes, HttpBody, to_bytes},
    http::Method,
    response::{IntoResponse, Response},
};

use super::error::{ApiError, Code};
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

/// Without room, a read gets a 503. Any other request has taken effect, and so may overdraw the budget.
pub async fn count(memory: &UnreadMemory, method: &Method, owner: &Owner, response: Response) -> Response {
    let size = response.body().size_hint().exact().unwrap_or(0) as usize;
    if size <= UnreadMemory::LEAST_BYTES {
        return response;
    }
    let unread = match memory.try_hold(owner, size) {
        Some(unread) => unread,
        None if method == Method::GET => return ApiError::from(Error::NoMemory).into_response(),
        None => match memory.try_overdraw(owner, size) {
            Some(unread) => unread,
            None => return lost_response(),
        },
    };
    let (head, body) = response.into_parts();
    let Ok(bytes) = to_bytes(body, size).await else {
        return ApiError::from(Error::Internal).into_response();
    };
    // An encoder's buffer may be twice as large as what it holds.
    let bytes = Vec::from(bytes).into_boxed_slice();
    Response::from_parts(head, Body::from(Bytes::from_owner(Counted { bytes, _unread: unread })))
}

/// The header keeps OpenAI's clients from repeating the request.
fn lost_response() -> Response {
    let message = "the request has taken effect, but clients have left so many large responses unread that \
                   memory_bytes has no room for this one; read the result later";
    ([("x-should-retry", "false")], ApiError::new(Code::Unavailable, message)).into_response()
}
