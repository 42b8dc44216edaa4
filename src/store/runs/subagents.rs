//! Finding a run's sub-agents.

use sqlx::FromRow;

use super::read::{RunRow, decode_summary, select_runs};
use crate::{
    domain::{Run, RunId, RunKey, RunSummary},
    store::{Store, Transaction, db::Result},
};

/// A sub-agent's run, and the call that it answers.
#[derive(FromRow)]
pub struct Child {
    pub id: RunId,
    #[sqlx(flatten)]
    pub key: RunKey,
    pub parent_run_id: RunId,
    pub parent_call_id: String,
}

impl Store {
    /// These runs, and the paused ones among their descendants. Oldest first.
    pub async fn subagents(&self, children: &[RunId]) -> Result<Vec<Run>> {
        let rows: Vec<RunRow> = sqlx::query_as(select_runs!(
            "WHERE id = ANY ($1 || ARRAY(
                 WITH RECURSIVE below AS (
                     SELECT id FROM runwire.runs WHERE parent_run_id = ANY ($1) AND ended_at IS NULL
                     UNION ALL
                     SELECT r.id FROM runwire.runs r JOIN below ON r.parent_run_id = below.id WHERE ended_at IS NULL
                 )
                 SELECT id FROM below WHERE (SELECT status FROM runwire.queue WHERE run_id = id) = 'paused'
             )) ORDER BY id"
        ))
        .bind(children)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        Ok(rows.into_iter().map(RunRow::into_run).collect())
    }

    /// `None` unless the run exists, and descends from `root`.
    pub async fn descendant(&self, root: RunKey, id: RunId) -> Result<Option<Child>> {
        Ok(sqlx::query_as(
            "WITH RECURSIVE line AS (
                 SELECT thread_id, turn, parent_run_id FROM runwire.runs WHERE id = $3
                 UNION ALL SELECT r.thread_id, r.turn, r.parent_run_id FROM runwire.runs r JOIN line ON r.id = line.parent_run_id
             )
             SELECT id, thread_id, turn, parent_run_id, parent_call_id FROM runwire.runs
             WHERE id = $3 AND thread_id <> $1 AND EXISTS (SELECT FROM line WHERE thread_id = $1 AND turn = $2)",
        )
        .bind(root.thread_id)
        .bind(root.turn)
        .bind(id)
        .fetch_optional(&mut *self.acquire().await?)
        .await?)
    }

    /// The run that a sub-agent call made, if it has been made.
    pub async fn child_run(&self, parent: RunId, call_id: &str) -> Result<Option<Run>> {
        Ok(sqlx::query_as(select_runs!("WHERE parent_run_id = $1 AND parent_call_id = $2"))
            .bind(parent)
            .bind(call_id)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .map(RunRow::into_run))
    }

    /// The summaries of `root`, its sub-agents and theirs, but for the run `except`.
    pub async fn family(&self, root: RunId, except: RunId) -> Result<Vec<RunSummary>> {
        let summaries: Vec<Option<Vec<u8>>> = sqlx::query_scalar(
            "WITH RECURSIVE family AS (
                 SELECT id, final_summary FROM runwire.runs WHERE id = $1
                 UNION ALL SELECT r.id, r.final_summary FROM runwire.runs r JOIN family ON r.parent_run_id = family.id
             )
             SELECT coalesce(final_summary, (SELECT summary FROM runwire.queue WHERE run_id = id)) FROM family WHERE id <> $2",
        )
        .bind(root)
        .bind(except)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        Ok(summaries.into_iter().map(decode_summary).collect())
    }
}

impl Transaction {
    /// Locks the tree of sub-agents that this run is in, and counts its runs.
    pub async fn lock_tree(&mut self, run: RunId) -> Result<usize> {
        let query = sqlx::query_scalar("SELECT runwire.tree_size($1)");
        let size: i32 = query.bind(run).fetch_one(&mut *self.0).await?;
        Ok(size as usize)
    }
}
