//! Storing a new run: whether its thread admits it, and its first claim.

use super::{NewRun, Placement};
use crate::{
    domain::{
        Event, NodeId, OnBusy, Outcome, Owner, QuotaStatus, Run, RunId, RunKey, RunSpec, RunStatus, ThreadId,
        Timestamp,
    },
    service::{Error, Result, Service, chats, idempotency::earlier_result, storage::refuse_if_over},
    store::{
        Addition, Assumed, ChatUpdate, Claim, Known, NewRunRow, NewThreadRow, NextTurn, RunBasis, Transaction,
    },
    worker::Created,
};

pub(super) fn ensure_within(quota: &QuotaStatus, spec: &RunSpec) -> Result<()> {
    refuse_if_over(quota.storage_exceeded_by(spec.input_bytes()))?;
    quota
        .spent()
        .map_or(Ok(()), |limit| Err(Error::QuotaExceeded { limit, seconds: limit.seconds_to_reset() }))
}

/// The run's turn, if as of `basis` nothing stands in its way and it needs no fork or other lock.
fn free_turn(owner: &Owner, new: &NewRun, basis: &RunBasis) -> Option<NextTurn> {
    if basis.key_is_used || new.firing.is_some() || !new.placement.is_new_work() {
        return None;
    }
    let Some((thread_id, thread)) = new.placement.thread_id().zip(basis.thread.as_ref()) else {
        return Some(NextTurn::of_new_thread(ThreadId::generate(), owner.clone()));
    };
    let follows_on = match &new.placement {
        Placement::After { run, fork_at } => fork_at.is_none() && run.turn == thread.last_turn,
        Placement::Chat(ChatUpdate { from: Some(chat), keep, .. }) => {
            [chat.length, *keep] == [thread.length; 2]
        }
        _ => true,
    };
    (thread.is_idle && follows_on).then(|| NextTurn {
        key: RunKey { thread_id, turn: thread.last_turn + 1 },
        owner: owner.clone(),
        new_thread: false,
        unfinished: vec![],
    })
}

impl Service {
    /// The run is claimed for `node` in the same commit, unless it has to wait. Most runs take one statement, and
    /// the others, with those that lose a race, a transaction.
    pub(super) async fn create_run(
        &self,
        owner: Owner,
        mut new: NewRun,
        basis: RunBasis,
        node: Option<NodeId>,
    ) -> Result<Created> {
        let (turn, mut quota) = (free_turn(&owner, &new, &basis), basis.quota.unwrap_or_default());
        let is_counted = turn.is_some();
        if let Some(turn) = turn {
            ensure_within(&quota, &new.spec)?;
            self.run_rate.count_run(&owner)?;
            let queued = Queued::new(RunId::generate(), turn, node);
            // The history is read meanwhile. If the run gets its turn, nothing can have changed it.
            let opening = (node.is_some() && (!queued.turn.new_thread || new.spec.has_memory))
                .then(|| self.worker.read_ahead(queued.turn.key, &owner, &new.spec));
            let assumed = Assumed {
                new_key: new.idempotency.as_ref(),
                no_quota: basis.quota.is_none(),
                room_under: node.and(quota.active_runs),
            };
            if self.store.insert_run(&queued.row(&new), assumed).await? {
                return Ok(Created { opening, ..queued.into_created(new, vec![]) });
            }
        }
        if basis.quota.is_none() {
            quota = self.store.quota_status(&owner, &self.config.quota).await?;
            new.spec.has_quota = quota.limits_spending();
        }
        self.create_under_lock(owner, new, quota, node, is_counted).await
    }

    /// With `is_counted`, the run has passed `runs_per_minute` already.
    async fn create_under_lock(
        &self,
        owner: Owner,
        new: NewRun,
        quota: QuotaStatus,
        mut node: Option<NodeId>,
        is_counted: bool,
    ) -> Result<Created> {
        let (id, mut tx) = (RunId::generate(), self.store.begin().await?);
        // The thread is locked before the key, as in the single statement.
        let turn = self.take_turn(&mut tx, &new, owner).await?;
        if let Some((_, earlier)) =
            earlier_result(&mut tx, new.idempotency.as_ref(), turn.key.thread_id, Some(id)).await?
        {
            tx.rollback().await?;
            let run = self.store.run(earlier.ok_or(Error::KeyReused)?).await?;
            return Ok(Created { run, claim: None, opening: None, interrupted: vec![] });
        }
        // Only now, since a repeated request starts nothing.
        if new.placement.is_new_work() {
            ensure_within(&quota, &new.spec)?;
            if !is_counted {
                self.run_rate.count_run(&turn.owner)?;
            }
        }
        if let Some(firing) = new.firing {
            tx.start_firing(firing, id, new.spec.needs()).await?;
        }
        let interrupted = self.admit(&mut tx, &new, &turn).await?;
        if quota.active_runs.is_some()
            && new.placement.is_new_work()
            && !tx.has_room(&turn.owner, &self.config.quota).await?
        {
            node = None;
        }
        let queued = Queued::new(id, turn, node);
        tx.insert_run(&queued.row(&new)).await?;
        tx.commit().await?;
        Ok(queued.into_created(new, interrupted))
    }

    /// Decides whether the run may take this turn, and returns the runs that it interrupts.
    async fn admit(&self, tx: &mut Transaction, new: &NewRun, turn: &NextTurn) -> Result<Vec<RunKey>> {
        match (&new.placement, turn.unfinished.first()) {
            (Placement::Subagent(parent), _)
                if new.spec.writes_title && !tx.lock_if_untitled(parent.key.thread_id).await? =>
            {
                Err(Error::NotFound("thread without a title"))
            }
            // A stalled or cancelled parent must not start a child that nobody waits for.
            (Placement::Subagent(parent), _) if !tx.lock_parent(parent).await? => {
                Err(Error::NotFound("claim"))
            }
            (Placement::Thread { on_busy: OnBusy::Reject, .. }, Some(busy)) => {
                Err(Error::ThreadBusy(busy.id))
            }
            (Placement::Thread { on_busy: OnBusy::Queue | OnBusy::Steer, .. }, Some(_)) => {
                // The first turn is not waiting for the thread, even if it has yet to start.
                let queued =
                    turn.unfinished.iter().skip(1).filter(|run| run.status == RunStatus::Queued).count();
                let limit = self.config.limits.queued_runs_per_thread;
                if queued >= limit { Err(Error::QueueFull(limit)) } else { Ok(vec![]) }
            }
            (Placement::Thread { on_busy: OnBusy::Interrupt, .. }, _) => {
                tx.cancel_unfinished(turn.key.thread_id).await?;
                tx.drop_steering(turn.key.thread_id).await?;
                Ok(turn.unfinished.iter().map(|run| run.key).collect())
            }
            _ => Ok(vec![]),
        }
    }

    /// Locks the run's thread, or forks it, and numbers the turn.
    async fn take_turn(&self, tx: &mut Transaction, new: &NewRun, owner: Owner) -> Result<NextTurn> {
        let thread_id = match &new.placement {
            Placement::Thread { id, .. } => *id,
            Placement::After { run, fork_at: None } if tx.lock_if_last(*run).await? => run.thread_id,
            Placement::After { run, fork_at } => {
                let length = match fork_at {
                    Some(length) => *length,
                    None => tx.length_through(*run).await?,
                };
                self.ensure_storage_in(tx, &owner, Addition::CopyOf(run.thread_id, length)).await?;
                let id = ThreadId::generate();
                tx.insert_thread(NewThreadRow {
                    is_temporary: new.spec.is_temporary,
                    ..NewThreadRow::new(id, owner)
                })
                .await?;
                tx.copy_messages_as_of(*run, length, id).await?;
                id
            }
            Placement::Chat(ChatUpdate { from: Some(chat), keep, .. }) => {
                chats::lock_for_run(tx, *chat).await?;
                if *keep < chat.length {
                    self.ensure_storage_in(tx, &owner, Addition::CopyOf(chat.thread_id, *keep)).await?;
                    tx.fork_chat(chat.thread_id, *keep).await?
                } else {
                    chat.thread_id
                }
            }
            Placement::NewThread | Placement::Chat(_) | Placement::Subagent(_) => {
                return Ok(NextTurn::of_new_thread(ThreadId::generate(), owner));
            }
        };
        Ok(tx.next_turn(thread_id).await?)
    }
}

/// A run that has its turn.
struct Queued {
    id: RunId,
    turn: NextTurn,
    /// The node that claims it at once.
    node: Option<NodeId>,
    /// Its first event, if it has to wait.
    waiting: Option<Event>,
    time: Timestamp,
}

impl Queued {
    fn new(id: RunId, turn: NextTurn, node: Option<NodeId>) -> Self {
        let behind_run_id = turn.unfinished.last().map(|run| run.id);
        let node = node.filter(|_| behind_run_id.is_none());
        let waiting = node.is_none().then_some(Event::ExecutionQueued { behind_run_id });
        Self { id, turn, node, waiting, time: Timestamp::now() }
    }

    fn row<'a>(&'a self, new: &'a NewRun) -> NewRunRow<'a> {
        let (parent, chat) = match &new.placement {
            Placement::Subagent(parent) => (Some(parent), None),
            Placement::Chat(update) => (None, Some(update)),
            _ => (None, None),
        };
        NewRunRow {
            id: self.id,
            turn: &self.turn,
            spec: &new.spec,
            metadata: &new.metadata,
            parent,
            schedule_id: new.firing.map(|firing| firing.schedule_id),
            node: self.node,
            ended: None,
            events: self.waiting.as_slice(),
            time: self.time,
            response: new.response.as_ref(),
            chat,
        }
    }

    fn into_created(self, new: NewRun, interrupted: Vec<RunKey>) -> Created {
        let NewRunRow { parent, schedule_id, .. } = self.row(&new);
        let parent_run_id = parent.map(|parent| parent.run_id);
        let (Self { id, turn, node, time, .. }, NewRun { spec, metadata, .. }) = (self, new);
        let run = Run {
            id,
            thread_id: turn.key.thread_id,
            turn: turn.key.turn,
            owner: turn.owner.clone(),
            agent: spec.agent.clone(),
            agent_version: spec.agent_version,
            model: spec.model.clone(),
            input: spec.input.clone(),
            status: RunStatus::Queued,
            outcome: Outcome::default(),
            waiting_for: None,
            parent_run_id,
            schedule_id,
            replay_of: spec.replay.as_ref().map(|replay| replay.of),
            retry_of: spec.retry_of,
            by_end_user: spec.by_end_user,
            is_experiment: spec.is_experiment,
            metadata,
            created_at: time,
            started_at: None,
            ended_at: None,
        };
        let known = if turn.new_thread { Known::EmptyThread } else { Known::EmptyLog };
        let claim = node.map(|_| Claim::first(turn.key, id, turn.owner, spec, known));
        Created { run, claim, opening: None, interrupted }
    }
}
