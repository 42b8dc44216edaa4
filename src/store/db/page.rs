//! Reading many rows, bounded in bytes as well as in number, since one row can hold a whole request body.

use std::{sync::LazyLock, thread::available_parallelism};

use futures_util::{TryStreamExt, stream::BoxStream};
use sqlx::{Encode, FromRow, Postgres, QueryBuilder, Type, postgres::PgRow};
use tokio::sync::Semaphore;

use super::{Result, Store};
use crate::{cpu::LARGE_BYTES, shares::Held};

/// A page ends with the row that takes it past this.
pub const PAGE_BYTES: usize = 4 * 1024 * 1024;
/// A value is held as it is decoded, and in one or two forms that are made of it.
const COPIES: usize = 3;

/// Large pages take turns, so that those who read them cannot take all of the cores from runs.
static LARGE_PAGES: LazyLock<Semaphore> =
    LazyLock::new(|| Semaphore::new(available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))));

pub struct Listed<T> {
    pub items: Vec<T>,
    /// Another page follows.
    pub more: bool,
}

impl<T> Listed<T> {
    /// The first `limit` of `items`.
    pub fn first(items: impl IntoIterator<Item = T>, limit: usize) -> Self {
        let mut rest = items.into_iter();
        Self { items: rest.by_ref().take(limit).collect(), more: rest.next().is_some() }
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Listed<U> {
        Listed { items: self.items.into_iter().map(convert).collect(), more: self.more }
    }
}

/// A page of a list that is in the order of its ids.
#[derive(Clone, Copy)]
pub struct IdPage<Id> {
    pub after: Option<Id>,
    pub before: Option<Id>,
    pub oldest_first: bool,
    pub limit: i64,
}

impl<Id> IdPage<Id> {
    pub fn newest_first(after: Option<Id>, limit: i64) -> Self {
        Self { after, before: None, oldest_first: false, limit }
    }

    pub fn oldest_first(after: Option<Id>, limit: i64) -> Self {
        Self { after, before: None, oldest_first: true, limit }
    }
}

impl Store {
    /// Like [`fill`], for a query that is not prepared, since the index that serves best depends on its values.
    pub(in crate::store) async fn page<Row, T>(
        &self,
        mut query: QueryBuilder<Postgres>,
        limit: i64,
        size: fn(&Row) -> usize,
        decode: fn(Row) -> T,
    ) -> Result<Listed<T>>
    where
        Row: for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        let mut pinned = self.pin().await?;
        fill(query.build_query_as().persistent(false).fetch(pinned.connection()), limit, size, decode).await
    }

    /// For small rows. `query` ends in a condition. A page that has only `before` is the one just before that id.
    pub(in crate::store) async fn page_by_id<T, Id>(
        &self,
        mut query: QueryBuilder<Postgres>,
        column: &str,
        page: IdPage<Id>,
    ) -> Result<Listed<T>>
    where
        T: for<'r> FromRow<'r, PgRow> + Send + Unpin,
        Id: for<'q> Encode<'q, Postgres> + Type<Postgres>,
    {
        let is_backwards = page.before.is_some() && page.after.is_none();
        let (later, earlier) = if page.oldest_first { (">", "<") } else { ("<", ">") };
        for (comparison, id) in [(later, page.after), (earlier, page.before)] {
            if let Some(id) = id {
                query.push(format_args!(" AND {column} {comparison} ")).push_bind(id);
            }
        }
        let direction = if page.oldest_first == is_backwards { "DESC" } else { "ASC" };
        query.push(format_args!(" ORDER BY {column} {direction} LIMIT ")).push_bind(page.limit + 1);
        let mut listed = self.page(query, page.limit, |_| 0, |row| row).await?;
        if is_backwards {
            listed.items.reverse();
        }
        Ok(listed)
    }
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

/// For a read that has no pages. `held` grows with the rows, and the read fails if there is no room for that.
pub async fn all_within<Row>(
    mut rows: BoxStream<'_, sqlx::Result<Row>>,
    held: &Held,
    size: fn(&Row) -> usize,
) -> Result<Vec<Row>> {
    let mut all = Vec::new();
    while let Some(row) = rows.try_next().await? {
        held.add_for_reading(COPIES * size(&row))?;
        all.push(row);
    }
    Ok(all)
}
