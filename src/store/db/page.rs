//! A page of rows, bounded in bytes as well as in number, since one row can hold a whole request body.

use std::{sync::LazyLock, thread::available_parallelism};

use futures_util::{TryStreamExt, stream::BoxStream};
use tokio::sync::Semaphore;

use super::Result;
use crate::cpu::LARGE_BYTES;

/// A page ends with the row that takes it past this.
pub const PAGE_BYTES: usize = 4 * 1024 * 1024;

/// Large pages take turns, so that those who read them cannot take all of the cores from runs.
static LARGE_PAGES: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))));

pub struct Listed<T> {
    pub items: Vec<T>,
    /// Another page follows.
    pub more: bool,
}

/// `rows` must go one past `limit`, if there are that many. Rows past the page's end are not decoded, so a query
/// may empty the large values of those whose predecessors have more than [`PAGE_BYTES`] as stored.
pub async fn fill<Row, T>(
    mut rows: BoxStream<'_, sqlx::Result<Row>>,
    limit: i64,
    size: fn(&Row) -> usize,
    decode: fn(Row) -> T,
) -> Result<Listed<T>> {
    let mut items = Vec::new();
    let mut bytes = 0;
    let mut turn = None;
    while let Some(row) = rows.try_next().await? {
        if items.len() as i64 == limit || bytes > PAGE_BYTES {
            return Ok(Listed { items, more: true });
        }
        bytes += size(&row);
        if bytes >= LARGE_BYTES && turn.is_none() {
            turn = LARGE_PAGES.acquire().await.ok();
        }
        items.push(decode(row));
    }
    Ok(Listed { items, more: false })
}
