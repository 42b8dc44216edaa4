//! Moves the handling of a large body off the async threads.

use axum::{body::HttpBody, extract::Request, middleware::Next, response::Response};

use crate::cpu;

pub async fn offload(request: Request, next: Next) -> Response {
    // A chunked body may be of any size.
    let bytes = request.body().size_hint().upper().map_or(usize::MAX, |bytes| bytes as usize);
    cpu::carrying(|| bytes, next.run(request)).await
}
