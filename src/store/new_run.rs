//! Creating a run: where it goes, whether it may, and its first claim.

use sqlx::PgConnection;

use super::{
    ChatStep, Claim, IdempotencyKey, Result, Start, Store, StoreError, idempotency,
    turns::{Parent, Row, Turn, next_turn},
};
use crate::domain::{
    Event, Json, NodeId, OnBusy, Outcome, Owner, Run, RunId, RunKey, RunSpec, RunStatus, ThreadId, Timestamp,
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
    let NewRun { placement, spec, metadata, .. } = new;
    let parent = match &placement {
        Placement::Subagent { parent, parent_id, call_id, .. } => {
            Some(Parent { thread_id: parent.thread_id, run_id: *parent_id, call_id })
        }
        _ => None,
    };
    let row = Row { id, turn, spec: &spec, metadata: &metadata, parent, node, ended: None, events, time };
    row.insert(connection).await?;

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
        parent_run_id: parent.map(|parent| parent.run_id),
        metadata,
        created_at: time,
        started_at: None,
        ended_at: None,
    };
    let start = if turn.new_thread { Start::NewThread } else { Start::NewRun };
    let claim = node.map(|_| Claim::first(turn.key, id, turn.owner.clone(), spec, start));
    Ok(Created { run, claim, interrupted: vec![] })
}
