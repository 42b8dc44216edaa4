//! What a request for a run is checked against, read in one round trip.

use sqlx::{FromRow, Row, postgres::PgRow};

use crate::{
    domain::{AgentVersion, Owner, Quota, QuotaStatus, RunId, ThreadId},
    shares::MemoryBudget,
    store::{HistoryRows, IdempotencyKey, Store, agents::VersionRow, db::Result},
};

/// A history that takes more to send is left for its run to read, since the request may yet be refused.
const MOST_HISTORY_BYTES: i64 = 1 << 20;
/// What a row takes beside its body, which is mostly the snapshot's empty columns.
const ROW_BYTES: usize = 512;

pub struct SnapshotQuery<'a> {
    pub thread: Option<ThreadRef<'a>>,
    /// Whose quota counts if there is no thread.
    pub owner: &'a Owner,
    /// Whose agents come before the operator's.
    pub tenant: Option<&'a str>,
    /// An agent by API. Without it, the thread's last agent is looked up.
    pub agent: Option<&'a str>,
    /// Of that agent, unless it is the current one.
    pub agent_version: Option<i32>,
    pub key: Option<&'a IdempotencyKey>,
    /// With this, the thread's history is read too, if the thread is idle and the owner's, and there is room.
    pub memory_for_history: Option<&'a MemoryBudget>,
}

/// A thread, or how to find it.
#[derive(Clone, Copy)]
pub enum ThreadRef<'a> {
    Id(ThreadId),
    /// By the id of one of the owner's chats.
    OfChat(&'a str),
    OfRun(RunId),
    /// Of the latest response to a history, by its digest.
    Answering(&'a [u8]),
}

#[derive(Default)]
pub struct AdmissionSnapshot {
    /// The thread that was looked at, whether or not it exists.
    pub thread_id: Option<ThreadId>,
    pub thread: Option<ThreadState>,
    pub agent: Option<AgentVersion>,
    /// `None` if it was not read, on the assumption that the owner has none.
    pub quota: Option<QuotaStatus>,
    pub key_is_used: bool,
    pub history: Option<HistoryRows>,
}

/// While a thread is idle, none of this and none of its messages can change without a further turn.
#[derive(FromRow)]
pub struct ThreadState {
    pub owner: Owner,
    pub last_turn: i32,
    /// Whom its latest run that named anyone was for.
    pub person: Option<String>,
    /// The agent of its latest run. It is not read if the query names an agent.
    pub last_agent: Option<String>,
    pub is_idle: bool,
    pub held: bool,
    /// How many messages it has.
    pub length: i32,
}

/// `$thread` is SQL for the thread's id, from `$1` and the owner in `$6`. The first row is the snapshot, and the others
/// are the history. The joins on `false` give each kind of row the other's columns.
macro_rules! select_snapshot {
    ($thread:literal) => {
        concat!(
            "WITH snapshot AS MATERIALIZED (
                 SELECT * FROM (SELECT (",
            $thread,
            ") AS thread_id) t,
                 runwire.admission_snapshot(t.thread_id, tenant => $11, agent => $2, wanted_version => $3, key_owner => $4, idempotency_key => $5) b,
                 runwire.quota_status(coalesce(b.owner, $6), tokens_per_day => $7, cost_usd_per_month => $8, active_runs => $9),
                 runwire.storage_status(coalesce(b.owner, $6), stored_bytes => $10), runwire.tenant_room(coalesce(b.owner, $6))
             ), history AS MATERIALIZED (
                 SELECT c.* FROM snapshot s, runwire.initial_context(s.thread_id, s.last_turn + 1) c (kind, block, call_id, body, joined_at)
                 WHERE s.is_idle AND s.owner = $6 AND $12::bigint IS NOT NULL
             ), size AS MATERIALIZED (
                 SELECT coalesce(sum(octet_length(body) + $13::integer), 0) <= $12 AS fits FROM history
             )
             SELECT s.*, s.is_idle AND s.owner = $6 AND fits AS has_history, h.* FROM snapshot s, size LEFT JOIN history h ON false
             UNION ALL
             SELECT s.*, NULL, h.* FROM history h LEFT JOIN snapshot s ON false WHERE (SELECT fits FROM size)"
        )
    };
}

pub(super) const OF_THREAD: &str = select_snapshot!("$1::uuid");
pub(super) const OF_CHAT: &str =
    select_snapshot!("SELECT thread_id FROM runwire.chats WHERE owner = $6 AND id = $1");
pub(super) const OF_RUN: &str = select_snapshot!("SELECT thread_id FROM runwire.runs WHERE id = $1");
pub(super) const OF_ANSWER: &str = select_snapshot!(
    "SELECT thread_id FROM runwire.responses WHERE history_digest = $1 ORDER BY created_at DESC LIMIT 1"
);

impl Store {
    pub async fn admission_snapshot(
        &self,
        query: SnapshotQuery<'_>,
        default: &Quota,
    ) -> Result<AdmissionSnapshot> {
        let with_thread = match query.thread {
            None => sqlx::query(OF_THREAD).bind(None::<ThreadId>),
            Some(ThreadRef::Id(id)) => sqlx::query(OF_THREAD).bind(id),
            Some(ThreadRef::OfChat(id)) => sqlx::query(OF_CHAT).bind(id),
            Some(ThreadRef::OfRun(id)) => sqlx::query(OF_RUN).bind(id),
            Some(ThreadRef::Answering(digest)) => sqlx::query(OF_ANSWER).bind(digest),
        };
        let mut rows = with_thread
            .bind(query.agent)
            .bind(query.agent_version)
            .bind(query.key.map(|key| &key.owner))
            .bind(query.key.map(|key| &key.key))
            .bind(query.owner)
            .bind(default.tokens_per_day)
            .bind(default.cost_usd_per_month)
            .bind(default.active_runs)
            .bind(default.stored_bytes)
            .bind(query.tenant)
            .bind(query.memory_for_history.map(|_| MOST_HISTORY_BYTES))
            .bind(ROW_BYTES as i32)
            .fetch_all(&mut *self.acquire().await?)
            .await?;
        let row = rows.remove(0);
        let has_history = row.try_get::<Option<bool>, _>("has_history")? == Some(true);
        let has = |column| row.try_get::<Option<i32>, _>(column).map(|value| value.is_some());
        Ok(AdmissionSnapshot {
            thread_id: row.try_get("thread_id")?,
            thread: has("last_turn")?.then(|| ThreadState::from_row(&row)).transpose()?,
            agent: has("version")?.then(|| VersionRow::from_row(&row)?.decode()).transpose()?,
            quota: Some(QuotaStatus::from_row(&row)?),
            key_is_used: row.try_get::<Option<bool>, _>("key_is_used")?.unwrap_or(false),
            history: match query.memory_for_history {
                Some(memory) if has_history => hold(rows, memory),
                _ => None,
            },
        })
    }
}

fn hold(rows: Vec<PgRow>, memory: &MemoryBudget) -> Option<HistoryRows> {
    let size = |row: &PgRow| ROW_BYTES + row.try_get("body").map_or(0, <[u8]>::len);
    let held = memory.nothing();
    held.try_reach(rows.iter().map(size).sum()).then_some(HistoryRows { rows, _held: held })
}
