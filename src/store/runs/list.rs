//! Listing and counting runs. Paging is by key, so a page costs the same however deep it lies.

use sqlx::QueryBuilder;

use super::read::{RunRow, select_runs};
use crate::{
    domain::{Owner, Run, RunId, RunStatus, ScheduleId, ThreadId},
    store::{
        Listed, Store,
        db::{Result, page, push_filters},
    },
};

#[derive(Default)]
pub struct RunFilter<'a> {
    /// `None` lists every owner's.
    pub owner: Option<&'a Owner>,
    pub thread_id: Option<ThreadId>,
    pub schedule_id: Option<ScheduleId>,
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

    /// Newest first.
    pub async fn runs(&self, filter: RunFilter<'_>, limit: i64) -> Result<Listed<Run>> {
        let mut query = QueryBuilder::new(select_runs!("WHERE true"));
        push_filters(&mut query, filter.owner, filter.metadata);
        if let Some(status) = filter.status {
            query.push(" AND status = ").push_bind(status);
        }
        if let Some(id) = filter.schedule_id {
            query.push(" AND schedule_id = ").push_bind(id);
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
        let mut pinned = self.pin().await?;
        let rows = query.build_query_as().persistent(false).fetch(pinned.connection());
        page::fill(rows, limit, RunRow::size, RunRow::into_run).await
    }
}
