//! Counts an upload or a download against `memory_bytes` for as long as it lasts, since a stalled one keeps its buffers.

use futures_util::{Stream, StreamExt};
use tokio::time::timeout;

use super::{App, error::ApiResult};
use crate::{
    domain::{Owner, workspace::CHUNK_BYTES},
    service::Error,
    shares::UnreadMemory,
};

/// One piece of the file, and what hyper buffers beside it.
const MOST_HELD_BYTES: u64 = CHUNK_BYTES as u64 * 3 / 2;

/// Waits for room, and returns `content`, which holds that room until it is dropped.
pub async fn counted<S: Stream>(
    app: &App,
    owner: &Owner,
    length: Option<u64>,
    content: S,
) -> ApiResult<impl Stream<Item = S::Item> + use<S>> {
    let bytes = length.unwrap_or(u64::MAX).min(MOST_HELD_BYTES) as usize;
    let mut unread = None;
    if bytes > UnreadMemory::LEAST_BYTES {
        let room = timeout(app.config.server.request_timeout, app.transfers.hold(owner, bytes));
        unread = Some(room.await.map_err(|_| Error::NoMemory)?);
    }
    Ok(content.inspect(move |_| _ = &unread))
}
