//! A page of rows, bounded in bytes as well as in number, since one row can hold a whole request body.

use futures_util::{TryStreamExt, stream::BoxStream};

use super::Result;

/// A page ends with the row that takes it past this.
pub const PAGE_BYTES: usize = 4 * 1024 * 1024;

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
    while let Some(row) = rows.try_next().await? {
        if items.len() as i64 == limit || bytes > PAGE_BYTES {
            return Ok(Listed { items, more: true });
        }
        bytes += size(&row);
        items.push(decode(row));
    }
    Ok(Listed { items, more: false })
}
