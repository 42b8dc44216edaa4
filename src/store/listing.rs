//! Lists of threads and runs. Paging is by key, so a page costs the same however deep it lies.

use serde_json::{Value, json};
use sqlx::{Postgres, QueryBuilder};

use super::{
    Listed, Result, Store, page,
    runs::{RunRow, select_runs},
    threads::{ThreadRow, thread_columns},
};
use crate::domain::{Owner, Run, RunId, RunStatus, Thread, ThreadId, Timestamp};

pub type ThreadPosition = (Timestamp, ThreadId);

pub struct ThreadFilter<'a> {
    /// `None` lists every owner's.
    pub owner: Option<&'a Owner>,
    pub external_id: Option<&'a str>,
    pub metadata: &'a [(String, String)],
    pub after: Option<ThreadPosition>,
}

pub struct RunFilter<'a> {
    /// `None` lists every owner's.
    pub owner: Option<&'a Owner>,
    pub thread_id: Option<ThreadId>,
    pub status: Option<RunStatus>,
    pub metadata: &'a [(String, String)],
    pub after: Option<RunId>,
}

impl Store {
    /// How many runs are queued, running and paused, on all nodes.
    pub async fn count_unfinished_runs(&self) -> Result<Vec<(RunStatus, i64)>> {
        Ok(sqlx::query_as(
            "SELECT status, count(r.turn) FROM unnest(ARRAY['queued', 'running', 'paused']) status
             LEFT JOIN (SELECT status, turn FROM runwire.runs WHERE ended_at IS NULL) r USING (status) GROUP BY status",
        )
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }

    /// Most recently active first, without sub-agents' threads.
    pub async fn threads(&self, filter: ThreadFilter<'_>, limit: i64) -> Result<Listed<Thread>> {
        let mut query = QueryBuilder::new(concat!(
            "SELECT ",
            thread_columns!(),
            " FROM runwire.threads t WHERE parent_thread_id IS NULL"
        ));
        narrow(&mut query, filter.owner, filter.metadata);
        if let Some(external_id) = filter.external_id {
            query.push(" AND external_id = ").push_bind(external_id);
        }
        if let Some((updated_at, id)) = filter.after {
            query.push(" AND (updated_at, id) < (").push_bind(updated_at).push(", ").push_bind(id).push(")");
        }
        query.push(" ORDER BY updated_at DESC, id DESC LIMIT ").push_bind(limit + 1);
        let mut connection = self.acquire().await?;
        // Not prepared: which index serves best depends on the values.
        let rows = query.build_query_as().persistent(false).fetch(&mut *connection);
        // A thread's fields have small limits of their own.
        page::fill(rows, limit, |_| 0, |row: ThreadRow| Ok(row.into())).await
    }

    /// Newest first.
    pub async fn runs(&self, filter: RunFilter<'_>, limit: i64) -> Result<Listed<Run>> {
        let mut query = QueryBuilder::new(select_runs!("WHERE true"));
        narrow(&mut query, filter.owner, filter.metadata);
        if let Some(status) = filter.status {
            query.push(" AND status = ").push_bind(status);
        }
        if let Some(thread_id) = filter.thread_id {
            query.push(" AND thread_id = ").push_bind(thread_id);
            if let Some(id) = filter.after {
                query.push(" AND turn < (SELECT turn FROM runwire.runs WHERE id = ").push_bind(id).push(")");
            }
            query.push(" ORDER BY turn DESC");
        } else {
            if let Some(id) = filter.after {
                query.push(" AND id < ").push_bind(id);
            }
            query.push(" ORDER BY id DESC");
        }
        query.push(" LIMIT ").push_bind(limit + 1);
        let mut connection = self.acquire().await?;
        let rows = query.build_query_as().persistent(false).fetch(&mut *connection);
        page::fill(rows, limit, RunRow::size, RunRow::into_run).await
    }
}

fn narrow(query: &mut QueryBuilder<Postgres>, owner: Option<&Owner>, metadata: &[(String, String)]) {
    if let Some(owner) = owner {
        query.push(" AND owner = ").push_bind(owner);
    }
    for (key, text) in metadata {
        // A query string has no types, so `5` finds both "5" and 5.
        let typed = text.parse::<Value>().ok().filter(|value| value.is_number() || value.is_boolean());
        let forms: Vec<Value> =
            [Some(json!(text)), typed].into_iter().flatten().map(|value| json!({ key: value })).collect();
        query.push(" AND metadata <> '{}' AND metadata @> ANY (").push_bind(forms).push(")");
    }
}
