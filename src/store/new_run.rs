//! Giving a thread its next turn: a run, or a message by itself.

use sqlx::{FromRow, PgConnection, types::Json as Jsonb};

use super::{
    ChatStep, Claim, IdempotencyKey, Result, Start, Store, StoreError, codec, idempotency,
    messages::{self, MessageColumns},
};
use crate::domain::{
    BlockId, Chunk, Draft, Event, Json, Message, NodeId, OnBusy, Outcome, Owner, Run, RunId, RunKey, RunSpec,
    RunState, RunStatus, StopReason, ThreadId, Timestamp,
};

pub struct NewRun {
    pub placement: Placement,
    pub spec: RunSpec,
    pub metadata: Json,
    pub idempotency: Option<IdempotencyKey>,
}

pub enum Placement {
    NewThread(Owner),
    Thread {
        id: ThreadId,
        on_busy: OnBusy,
        queue_limit: usize,
    },
    /// A front end's chat: its thread, a fork of that, or a new one.
    Chat(ChatStep),
    /// A thread of its own, for a call that a claimed run makes to a sub-agent.
    Subagent {
        owner: Owner,
        parent: RunKey,
        parent_id: RunId,
        parent_epoch: i32,
        call_id: String,
    },
}

pub struct Created {
    pub run: Run,
    /// `None` if the run must wait, or if an earlier request made it.
    pub claim: Option<Claim>,
    /// The earlier runs that were asked to cancel.
    pub interrupted: Vec<RunKey>,
}

/// A turn, numbered under its thread's row lock.
struct Turn {
    key: RunKey,
    owner: Owner,
    new_thread: bool,
    unfinished: Vec<Unfinished>,
}

#[derive(FromRow)]
struct Unfinished {
    id: RunId,
    #[sqlx(flatten)]
    key: RunKey,
    status: RunStatus,
}

impl Store {
    /// Creates a run. It is claimed for `node` in the same commit, unless an earlier turn is unfinished.
    pub async fn create_run(&self, new: NewRun, node: Option<NodeId>) -> Result<Created> {
        let id = RunId::generate();
        let (thread_id, owner) = match &new.placement {
            Placement::Thread { id, .. } => (*id, None),
            Placement::Chat(step) => {
                let mut tx = self.begin().await?;
                let thread_id = step.take(&mut tx, id).await?;
                let turn = next_turn(&mut tx, thread_id).await?;
                let created = enqueue(&mut tx, id, &turn, new, node).await?;
                tx.commit().await?;
                return Ok(created);
            }
            Placement::NewThread(owner) | Placement::Subagent { owner, .. } => {
                (ThreadId::generate(), Some(owner.clone()))
            }
        };
        let first_turn = owner.map(|owner| Turn {
            key: RunKey { thread_id, turn: 1 },
            owner,
            new_thread: true,
            unfinished: vec![],
        });
        if let (Placement::NewThread(_), None, Some(turn)) = (&new.placement, &new.idempotency, &first_turn) {
            // Nothing can race with this, so one statement does.
            return enqueue(&mut *self.acquire().await?, id, turn, new, node).await;
        }

        let mut tx = self.begin().await?;
        if let Some((_, earlier)) =
            idempotency::reserve(&mut tx, new.idempotency.as_ref(), (thread_id, Some(id))).await?
        {
            tx.rollback().await?;
            let run = self.run(earlier.ok_or(StoreError::KeyReused)?).await?;
            return Ok(Created { run, claim: None, interrupted: vec![] });
        }
        let turn = match first_turn {
            Some(turn) => turn,
            None => next_turn(&mut tx, thread_id).await?,
        };
        let interrupted = admit(&mut tx, &new.placement, &turn).await?;
        let created = enqueue(&mut tx, id, &turn, new, node).await?;
        tx.commit().await?;
        Ok(Created { interrupted, ..created })
    }

    /// Adds a message as a turn of its own, already completed.
    pub async fn add_message(
        &self,
        thread_id: ThreadId,
        draft: Draft,
        key: Option<IdempotencyKey>,
    ) -> Result<Message> {
        let id = RunId::generate();
        let mut tx = self.begin().await?;
        if let Some((_, earlier)) = idempotency::reserve(&mut tx, key.as_ref(), (thread_id, Some(id))).await?
        {
            tx.rollback().await?;
            let run = self.run(earlier.ok_or(StoreError::KeyReused)?).await?;
            return self.message_of(run.key()).await?.ok_or(StoreError::NotFound("message"));
        }
        let turn = next_turn(&mut tx, thread_id).await?;
        if let Some(busy) = turn.unfinished.first() {
            return Err(StoreError::ThreadBusy(busy.id));
        }
        let message =
            draft.place(turn.key, Some(id), BlockId(messages::count(&mut tx, thread_id).await?).next());
        let mut columns = MessageColumns::default();
        columns.push(&message);
        columns.insert(&mut tx, turn.key).await?;

        let (status, stop_reason) = (RunStatus::Completed, StopReason::Stop);
        let events = [
            Event::ExecutionStart { thread_id, agent: None, provider: None, model: None, pruner_on: false },
            Event::MessageCreated { message: Box::new(message.clone()) },
            Event::ExecutionComplete {
                status,
                stop_reason,
                duration_ms: 0,
                total_tokens: None,
                cost_usd: None,
            },
        ];
        let outcome = Outcome { stop_reason: Some(stop_reason), ..Outcome::default() };
        let state = RunState { status, started_at: Some(message.created_at), outcome, gauge: None };
        let placement = Placement::Thread { id: thread_id, on_busy: OnBusy::Reject, queue_limit: 0 };
        let new = NewRun { placement, spec: RunSpec::default(), metadata: Json::new(), idempotency: None };
        let row = Row {
            id,
            turn: &turn,
            new: &new,
            node: None,
            ended: Some(&state),
            events: &events,
            time: message.created_at,
        };
        row.insert(&mut tx).await?;
        tx.commit().await?;
        Ok(message)
    }
}

async fn next_turn(connection: &mut PgConnection, thread_id: ThreadId) -> Result<Turn> {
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

/// Decides whether the run may be made, and returns the runs that it interrupts.
async fn admit(connection: &mut PgConnection, placement: &Placement, turn: &Turn) -> Result<Vec<RunKey>> {
    match (placement, turn.unfinished.first()) {
        (Placement::Subagent { parent, parent_epoch, .. }, _) => {
            // A stalled or cancelled parent must not start a child that nobody waits for. The thread is
            // locked before the run, as everywhere.
            sqlx::query(
                "SELECT FROM runwire.runs
                 WHERE thread_id = (SELECT id FROM runwire.threads WHERE id = $1 FOR KEY SHARE) AND turn = $2
                   AND epoch = $3 AND NOT cancel_requested
                 FOR SHARE",
            )
            .bind(parent.thread_id)
            .bind(parent.turn)
            .bind(parent_epoch)
            .fetch_optional(connection)
            .await?
            .ok_or(StoreError::NotFound("claim"))?;
            Ok(vec![])
        }
        (Placement::Thread { on_busy: OnBusy::Reject, .. }, Some(busy)) => {
            Err(StoreError::ThreadBusy(busy.id))
        }
        (Placement::Thread { on_busy: OnBusy::Queue, queue_limit, .. }, Some(_)) => {
            // The first turn is not waiting for the thread, even if it has yet to start.
            let queued = turn.unfinished.iter().skip(1).filter(|run| run.status == RunStatus::Queued).count();
            if queued >= *queue_limit { Err(StoreError::QueueFull(*queue_limit)) } else { Ok(vec![]) }
        }
        (Placement::Thread { on_busy: OnBusy::Interrupt, .. }, Some(_)) => {
            sqlx::query(
                "UPDATE runwire.runs
                 SET cancel_requested = true, due_at = CASE WHEN node_id IS NULL THEN '-infinity'::timestamptz END
                 WHERE thread_id = $1 AND turn = ANY (ARRAY(
                     SELECT turn FROM runwire.runs WHERE thread_id = $1 AND ended_at IS NULL ORDER BY turn FOR NO KEY UPDATE
                 ))",
            )
            .bind(turn.key.thread_id)
            .execute(connection)
            .await?;
            Ok(turn.unfinished.iter().map(|run| run.key).collect())
        }
        _ => Ok(vec![]),
    }
}

async fn enqueue(
    connection: &mut PgConnection,
    id: RunId,
    turn: &Turn,
    new: NewRun,
    node: Option<NodeId>,
) -> Result<Created> {
    let behind_run_id = turn.unfinished.last().map(|run| run.id);
    let node = node.filter(|_| behind_run_id.is_none());
    let events = if node.is_some() { &[][..] } else { &[Event::ExecutionQueued { behind_run_id }] };
    let time = Timestamp::now();
    Row { id, turn, new: &new, node, ended: None, events, time }.insert(connection).await?;

    let NewRun { placement, spec, metadata, .. } = new;
    let run = Run {
        id,
        thread_id: turn.key.thread_id,
        turn: turn.key.turn,
        owner: turn.owner.clone(),
        agent: spec.agent.clone(),
        model: spec.model.clone(),
        input: spec.input.clone(),
        status: RunStatus::Queued,
        outcome: Outcome::default(),
        parent_run_id: if let Placement::Subagent { parent_id, .. } = placement {
            Some(parent_id)
        } else {
            None
        },
        metadata,
        created_at: time,
        started_at: None,
        ended_at: None,
    };
    let start = if turn.new_thread { Start::NewThread } else { Start::NewRun };
    let claim = node.map(|_| Claim::first(turn.key, id, turn.owner.clone(), spec, start));
    Ok(Created { run, claim, interrupted: vec![] })
}

/// A new row of `runs`, with its first events and, if it is new too, its thread.
struct Row<'a> {
    id: RunId,
    turn: &'a Turn,
    new: &'a NewRun,
    node: Option<NodeId>,
    ended: Option<&'a RunState>,
    events: &'a [Event],
    time: Timestamp,
}

impl Row<'_> {
    async fn insert(self, connection: &mut PgConnection) -> Result<()> {
        let chunk = Chunk::opening(self.id, self.turn.key.turn, self.events);
        let (size, lines) = codec::encode_lines(&chunk.lines);
        let (parent_thread, parent_run, parent_call) = match &self.new.placement {
            Placement::Subagent { parent, parent_id, call_id, .. } => {
                (Some(parent.thread_id), Some(parent_id), Some(call_id))
            }
            _ => (None, None, None),
        };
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
        .bind(codec::encode(&self.new.spec))
        .bind(self.ended.map(codec::encode))
        .bind(Jsonb(&self.new.metadata))
        .bind(parent_run)
        .bind(parent_call)
        .bind(self.node)
        .bind(self.time)
        .bind(parent_thread)
        .bind(self.turn.new_thread)
        .bind(chunk.last_seq)
        .bind(size)
        .bind(&*lines)
        .execute(connection)
        .await?;
        Ok(())
    }
}
