//! Listing and counting runs. Paging is by key, so a page costs the same however deep it lies.

use chrono::TimeDelta;
use sqlx::QueryBuilder;

use super::read::{RunRow, select_runs};
use crate::{
    domain::{ErrorType, Owner, Run, RunId, RunStatus, ScheduleId, ThreadId, Timestamp},
    store::{
        Listed, Store,
        db::{Result, page::PAGE_BYTES, push_filters},
    },
};

/// A run's id is generated before its `created_at` is taken, and by less than this. So the ids' indexes serve
/// a filter by time.
const ID_SLACK: TimeDelta = TimeDelta::minutes(5);

#[derive(Default)]
pub struct RunFilter<'a> {
    /// `None` lists every owner's.
    pub owner: Option<&'a Owner>,
    pub thread_id: Option<ThreadId>,
    pub schedule_id: Option<ScheduleId>,
    pub status: Option<RunStatus>,
    pub agent: Option<&'a str>,
    pub error_type: Option<ErrorType>,
    pub trial: Option<bool>,
    pub parent_run_id: Option<RunId>,
    pub created_after: Option<Timestamp>,
    pub created_before: Option<Timestamp>,
    pub metadata: &'a [(String, String)],
    pub after: Option<RunId>,
}

impl Store {
    /// How many runs are queued, running and paused, on all nodes.
    pub async fn count_unfinished_runs(&self) -> Result<Vec<(RunStatus, i64)>> {
        Ok(sqlx::query_as(
            "SELECT status, count(q.turn) FROM unnest(ARRAY['queued', 'running', 'paused']) status
             LEFT JOIN runwire.queue q USING (status) GROUP BY status",
        )
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }

    /// Newest first. The runs of temporary threads are found only by their thread, their parent or their pause.
    pub async fn runs(&self, filter: RunFilter<'_>, limit: i64) -> Result<Listed<Run>> {
        let order = if filter.thread_id.is_some() { "ORDER BY turn DESC" } else { "ORDER BY id DESC" };
        // A spec holds its run's input, and Postgres knows its length without reading it.
        let mut query = QueryBuilder::new(format!(
            "SELECT thread_id, turn, id, owner, status, summary, metadata, parent_run_id, schedule_id, created_at,
                    ended_at, waiting_for, is_answerable,
                    CASE WHEN sum(length(spec)) OVER ({order}) - length(spec) > {PAGE_BYTES} THEN '' ELSE spec END AS spec
             FROM ("
        ));
        query.push(select_runs!("WHERE true"));
        push_filters(&mut query, filter.owner, filter.metadata);
        // Whoever is to answer a pause must be able to find it.
        if filter.thread_id.is_none()
            && filter.parent_run_id.is_none()
            && filter.status != Some(RunStatus::Paused)
        {
            query.push(" AND NOT coalesce((SELECT is_temporary FROM runwire.threads t WHERE t.id = thread_id), true)");
        }
        match filter.status {
            Some(status) if status.has_ended() => {
                query.push(" AND final_status = ").push_bind(status);
            }
            Some(status) => {
                query.push(" AND id IN (SELECT run_id FROM runwire.queue WHERE status = ");
                query.push_bind(status).push(")");
            }
            None => {}
        }
        if let Some(id) = filter.schedule_id {
            query.push(" AND schedule_id = ").push_bind(id);
        }
        if let Some(agent) = filter.agent {
            query.push(" AND agent <> '' AND agent = ").push_bind(agent);
        }
        if let Some(error_type) = filter.error_type {
            query.push(" AND error_type = ").push_bind(<&str>::from(error_type));
        }
        if let Some(trial) = filter.trial {
            query.push(if trial { " AND is_trial" } else { " AND NOT is_trial" });
        }
        if let Some(id) = filter.parent_run_id {
            query.push(" AND parent_run_id = ").push_bind(id);
        }
        if let Some(time) = filter.created_after {
            query.push(" AND created_at > ").push_bind(time);
            query.push(" AND id >= ").push_bind(RunId::first_at(time.0 - ID_SLACK));
        }
        if let Some(time) = filter.created_before {
            query.push(" AND created_at < ").push_bind(time);
            // An id runs ahead only while its node's clock is being set back.
            query.push(" AND id < ").push_bind(RunId::first_at(time.0 + TimeDelta::seconds(10)));
        }
        if let Some(thread_id) = filter.thread_id {
            query.push(" AND thread_id = ").push_bind(thread_id);
            if let Some(id) = filter.after {
                query.push(" AND turn < (SELECT turn FROM runwire.runs WHERE id = ").push_bind(id).push(")");
            }
        } else if let Some(id) = filter.after {
            query.push(" AND id < ").push_bind(id);
        }
        query.push(format_args!(" {order} LIMIT ")).push_bind(limit + 1);
        query.push(format_args!(") page {order}"));
        self.page(query, limit, RunRow::size, RunRow::into_run).await
    }
}
