//! Creating a run: numbering its turn, and storing its row.

use sqlx::{FromRow, PgConnection, types::Json as Jsonb};

use crate::{
    domain::{
        Chunk, Event, Json, NodeId, Owner, RunId, RunKey, RunSpec, RunStatus, RunSummary, ScheduleId,
        ThreadId, Timestamp, preview,
    },
    store::{
        Store, StoreError, Transaction,
        db::{Result, codec},
    },
};

/// A turn, numbered under its thread's row lock.
pub struct NextTurn {
    pub key: RunKey,
    pub owner: Owner,
    pub new_thread: bool,
    /// The newest format among the thread's messages.
    pub format: i16,
    pub unfinished: Vec<UnfinishedRun>,
}

impl NextTurn {
    /// The first turn of a thread that is stored together with its run.
    pub fn of_new_thread(thread_id: ThreadId, owner: Owner) -> Self {
        Self { key: RunKey { thread_id, turn: 1 }, owner, new_thread: true, format: 1, unfinished: vec![] }
    }
}

#[derive(FromRow)]
pub struct UnfinishedRun {
    pub id: RunId,
    #[sqlx(flatten)]
    pub key: RunKey,
    pub status: RunStatus,
}

impl Transaction {
    /// Locks the thread, and takes its next turn.
    pub async fn next_turn(&mut self, thread_id: ThreadId) -> Result<NextTurn> {
        let (turn, owner, format) = sqlx::query_as(
            "UPDATE runwire.threads SET last_turn = last_turn + 1, updated_at = clock_timestamp()
             WHERE id = $1 RETURNING last_turn, owner, format",
        )
        .bind(thread_id)
        .fetch_optional(&mut *self.0)
        .await?
        .ok_or(StoreError::NotFound("thread"))?;
        // A statement of its own, to see what the lock's last holder added.
        let unfinished = self.unfinished_runs(thread_id).await?;
        Ok(NextTurn { key: RunKey { thread_id, turn }, owner, new_thread: false, format, unfinished })
    }

    /// Oldest first.
    pub async fn unfinished_runs(&mut self, thread_id: ThreadId) -> Result<Vec<UnfinishedRun>> {
        Ok(sqlx::query_as(
            "SELECT id, thread_id, turn, status FROM runwire.runs WHERE thread_id = $1 AND ended_at IS NULL ORDER BY turn",
        )
        .bind(thread_id)
        .fetch_all(&mut *self.0)
        .await?)
    }

    /// Locks the calling run. Returns `false` if its claim is lost, or it has been asked to cancel.
    pub async fn lock_parent(&mut self, parent: &ParentCall) -> Result<bool> {
        let locked = sqlx::query(
            "SELECT FROM runwire.runs
             WHERE thread_id = (SELECT id FROM runwire.threads WHERE id = $1 FOR KEY SHARE) AND turn = $2
               AND epoch = $3 AND NOT cancel_requested
             FOR SHARE",
        )
        .bind(parent.key.thread_id)
        .bind(parent.key.turn)
        .bind(parent.epoch)
        .fetch_optional(&mut *self.0)
        .await?;
        Ok(locked.is_some())
    }

    pub async fn insert_run(&mut self, row: &NewRunRow<'_>) -> Result<()> {
        row.insert(&mut self.0).await
    }
}

impl Store {
    /// In one statement, for a run on a new thread.
    pub async fn insert_run(&self, row: &NewRunRow<'_>) -> Result<()> {
        row.insert(&mut *self.acquire().await?).await
    }
}

/// A new row of `runs`, with its first events and, if it is new too, its thread.
pub struct NewRunRow<'a> {
    pub id: RunId,
    pub turn: &'a NextTurn,
    pub spec: &'a RunSpec,
    pub metadata: &'a Json,
    pub parent: Option<&'a ParentCall>,
    pub schedule_id: Option<ScheduleId>,
    pub node: Option<NodeId>,
    pub ended: Option<&'a RunSummary>,
    pub events: &'a [Event],
    pub time: Timestamp,
}

/// The call that a sub-agent's run answers.
pub struct ParentCall {
    pub owner: Owner,
    pub key: RunKey,
    pub run_id: RunId,
    pub epoch: i32,
    pub call_id: String,
}

impl NewRunRow<'_> {
    /// Of the first message that the run brings, unless an earlier run may yet bring one.
    fn preview(&self) -> Option<String> {
        let text = match self.spec.preamble.first() {
            Some(body) => body.first_text(),
            None => self.spec.input.as_ref()?.first_text(),
        };
        self.turn.unfinished.is_empty().then(|| preview(text.unwrap_or_default()))
    }

    async fn insert(&self, connection: &mut PgConnection) -> Result<()> {
        let chunk = Chunk::opening(self.id, self.turn.key.turn, self.events);
        let (size, lines) = codec::encode_lines(&chunk.lines);
        sqlx::query(
            "WITH thread AS (
                 INSERT INTO runwire.threads (id, owner, parent_thread_id, last_turn, format, preview, gives_title, is_temporary)
                 SELECT $1, $4, $13, $2, $19, $20, $21, $22 WHERE $14
             ), format AS (
                 UPDATE runwire.threads
                 SET format = greatest(format, $19), preview = CASE WHEN is_first THEN $20 ELSE preview END
                 FROM (SELECT $20::text IS NOT NULL AND NOT EXISTS (SELECT FROM runwire.messages WHERE thread_id = $1)) m (is_first)
                 WHERE NOT $14 AND id = $1 AND (format < $19 OR is_first)
             ), events AS (
                 INSERT INTO runwire.live_events (thread_id, turn, first_seq, last_seq, size, lines)
                 SELECT $1, $2, 1, $15, $16, $17 WHERE $15 > 0
             )
             INSERT INTO runwire.runs (thread_id, turn, id, owner, status, spec, state, metadata, parent_run_id,
                                       parent_call_id, node_id, created_at, needs, schedule_id, agent, due_at, ended_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $18, $23, coalesce($24, ''),
                     CASE WHEN $5 <> 'queued' OR $11 IS NOT NULL THEN NULL WHEN $9 IS NULL THEN now() ELSE '-infinity' END,
                     CASE WHEN $5 <> 'queued' THEN $12 END)",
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
        .bind(self.parent.map(|parent| &parent.call_id))
        .bind(self.node)
        .bind(self.time)
        .bind(self.parent.map(|parent| parent.key.thread_id))
        .bind(self.turn.new_thread)
        .bind(chunk.last_seq)
        .bind(size)
        .bind(&*lines)
        .bind(self.spec.needs(self.turn.format))
        .bind(self.spec.message_format())
        .bind(self.preview())
        .bind(self.spec.writes_title)
        .bind(self.spec.is_temporary)
        .bind(self.schedule_id)
        .bind(&self.spec.agent)
        .execute(connection)
        .await?;
        Ok(())
    }
}
