//! A thread's turns: numbering the next, and storing its row.

use sqlx::{FromRow, PgConnection, types::Json as Jsonb};

use super::{Result, StoreError, codec};
use crate::domain::{
    Chunk, Event, Json, NodeId, Owner, RunId, RunKey, RunSpec, RunState, RunStatus, ThreadId, Timestamp,
};

/// A turn, numbered under its thread's row lock.
pub(super) struct Turn {
    pub key: RunKey,
    pub owner: Owner,
    pub new_thread: bool,
    pub unfinished: Vec<Unfinished>,
}

#[derive(FromRow)]
pub(super) struct Unfinished {
    pub id: RunId,
    #[sqlx(flatten)]
    pub key: RunKey,
    pub status: RunStatus,
}

pub(super) async fn next_turn(connection: &mut PgConnection, thread_id: ThreadId) -> Result<Turn> {
    let (turn, owner) = sqlx::query_as(
        "UPDATE runwire.threads SET last_turn = last_turn + 1, updated_at = clock_timestamp()
         WHERE id = $1 RETURNING last_turn, owner",
    )
    .bind(thread_id)
    .fetch_optional(&mut *connection)
    .await?
    .ok_or(StoreError::NotFound("thread"))?;
    // A statement of its own, to see what the lock's last holder added.
    let unfinished =
        sqlx::query_as("SELECT id, thread_id, turn, status FROM runwire.runs WHERE thread_id = $1 AND ended_at IS NULL ORDER BY turn")
            .bind(thread_id)
            .fetch_all(connection)
            .await?;
    Ok(Turn { key: RunKey { thread_id, turn }, owner, new_thread: false, unfinished })
}

/// A new row of `runs`, with its first events and, if it is new too, its thread.
pub(super) struct Row<'a> {
    pub id: RunId,
    pub turn: &'a Turn,
    pub spec: &'a RunSpec,
    pub metadata: &'a Json,
    pub parent: Option<Parent<'a>>,
    pub node: Option<NodeId>,
    pub ended: Option<&'a RunState>,
    pub events: &'a [Event],
    pub time: Timestamp,
}

/// The call that a sub-agent's run answers.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub thread_id: ThreadId,
    pub run_id: RunId,
    pub call_id: &'a str,
}

impl Row<'_> {
    pub async fn insert(self, connection: &mut PgConnection) -> Result<()> {
        let chunk = Chunk::opening(self.id, self.turn.key.turn, self.events);
        let (size, lines) = codec::encode_lines(&chunk.lines);
        sqlx::query(
            "WITH thread AS (
                 INSERT INTO runwire.threads (id, owner, parent_thread_id, last_turn) SELECT $1, $4, $13, $2 WHERE $14
             ), events AS (
                 INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
                 SELECT $1, $2, 1, $15, $16, $17 WHERE $15 > 0
             )
             INSERT INTO runwire.runs (thread_id, turn, id, owner, status, spec, state, metadata, parent_run_id,
                                       parent_call_id, node_id, created_at, due_at, ended_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12,
                     CASE WHEN $5 = 'queued' AND $11 IS NULL THEN now() END, CASE WHEN $5 <> 'queued' THEN $12 END)",
        )
        .bind(self.turn.key.thread_id)
        .bind(self.turn.key.turn)
        .bind(self.id)
        .bind(&self.turn.owner)
        .bind(self.ended.map_or(RunStatus::Queued, |state| state.status))
        .bind(codec::encode(self.spec))
        .bind(self.ended.map(codec::encode))
        .bind(Jsonb(self.metadata))
        .bind(self.parent.map(|parent| parent.run_id))
        .bind(self.parent.map(|parent| parent.call_id))
        .bind(self.node)
        .bind(self.time)
        .bind(self.parent.map(|parent| parent.thread_id))
        .bind(self.turn.new_thread)
        .bind(chunk.last_seq)
        .bind(size)
        .bind(&*lines)
        .execute(connection)
        .await?;
        Ok(())
    }
}
