//! Storing a new run: where it goes, whether its thread admits it, and its first claim.

use crate::{
    domain::{
        Event, Json, NodeId, OnBusy, Outcome, Owner, QuotaStatus, Run, RunId, RunKey, RunSpec, RunStatus,
        ThreadId, Timestamp,
    },
    service::{Error, IdempotencyKey, Result, Service, chats::ChatUpdate, idempotency::earlier_result},
    store::{Claim, Firing, Known, NewResponse, NewRunRow, NewThreadRow, NextTurn, ParentCall, Transaction},
    worker::Created,
};

pub struct NewRun {
    pub placement: Placement,
    pub spec: RunSpec,
    pub metadata: Json,
    pub idempotency: Option<IdempotencyKey>,
    /// For a run that a request of the OpenAI protocols starts.
    pub response: Option<NewResponse>,
    /// For a run that a schedule starts. The schedule moves on in the same commit.
    pub firing: Option<Firing>,
}

pub enum Placement {
    NewThread,
    Thread {
        id: ThreadId,
        /// An admin may start a run on another owner's thread.
        owner: Owner,
        on_busy: OnBusy,
    },
    /// A front end's chat: its thread, a fork of that, or a new one.
    Chat(ChatUpdate),
    /// What follows an earlier run: on its thread if nothing has followed it yet, else on a fork.
    After {
        owner: Owner,
        run: RunKey,
        /// How many of the thread's messages a fork keeps.
        length: i32,
        must_fork: bool,
    },
    /// A thread of its own, for a call that a claimed run makes to a sub-agent.
    Subagent(ParentCall),
}

impl Placement {
    /// A sub-agent is part of a run that is under way, which has passed the limits on new work.
    pub(super) fn is_new_work(&self) -> bool {
        !matches!(self, Self::Subagent(_))
    }
}

impl Service {
    /// The run is claimed for `node` in the same commit, unless an earlier turn is unfinished.
    pub(super) async fn create_run(
        &self,
        owner: Owner,
        new: NewRun,
        quota: QuotaStatus,
        mut node: Option<NodeId>,
    ) -> Result<Created> {
        let id = RunId::generate();
        if let (Placement::NewThread, None, None, None, None) =
            (&new.placement, &new.idempotency, &new.response, new.firing, quota.active_runs)
        {
            self.check_limits(&owner, &quota)?;
            // Nothing can race with this, so one statement does.
            let turn = NextTurn::of_new_thread(ThreadId::generate(), owner);
            let queued = Queued::new(id, turn, new, node);
            self.store.insert_run(&queued.row()).await?;
            return Ok(queued.into_created(vec![]));
        }

        let mut tx = self.store.begin().await?;
        let thread_id = match &new.placement {
            Placement::Thread { id, .. } => *id,
            Placement::After { run, must_fork: false, .. } if tx.lock_if_last(*run).await? => run.thread_id,
            Placement::After { run, length, .. } => {
                let (id, owner) = (ThreadId::generate(), owner.clone());
                tx.insert_thread(NewThreadRow {
                    id,
                    owner,
                    title: None,
                    external_id: None,
                    metadata: Json::new(),
                })
                .await?;
                tx.copy_messages_as_of(*run, *length, id).await?;
                id
            }
            Placement::Chat(update) => update.apply(&mut tx, &owner, id).await?,
            Placement::NewThread | Placement::Subagent(_) => ThreadId::generate(),
        };
        if let Some((_, earlier)) =
            earlier_result(&mut tx, new.idempotency.as_ref(), thread_id, Some(id)).await?
        {
            tx.rollback().await?;
            let run = self.store.run(earlier.ok_or(Error::KeyReused)?).await?;
            return Ok(Created { run, claim: None, interrupted: vec![] });
        }
        // Only now, since a repeated request starts nothing.
        if new.placement.is_new_work() {
            self.check_limits(&owner, &quota)?;
        }
        let turn = match &new.placement {
            Placement::Thread { .. } | Placement::Chat(_) | Placement::After { .. } => {
                tx.next_turn(thread_id).await?
            }
            Placement::NewThread | Placement::Subagent(_) => NextTurn::of_new_thread(thread_id, owner),
        };
        if let Some(firing) = new.firing {
            tx.start_firing(firing, id, new.spec.needs(1)).await?;
        }
        let interrupted = self.admit(&mut tx, &new.placement, &turn).await?;
        if quota.active_runs.is_some()
            && new.placement.is_new_work()
            && !tx.has_room(&turn.owner, &self.config.quota).await?
        {
            node = None;
        }
        let queued = Queued::new(id, turn, new, node);
        tx.insert_run(&queued.row()).await?;
        if let Some(response) = &queued.new.response {
            tx.insert_response(queued.turn.key, id, 0, response).await?;
        }
        tx.commit().await?;
        Ok(queued.into_created(interrupted))
    }

    pub(super) fn check_limits(&self, owner: &Owner, quota: &QuotaStatus) -> Result<()> {
        match quota.spent() {
            Some(limit) => Err(Error::QuotaExceeded { limit, seconds: limit.seconds_to_reset() }),
            None => self.run_rate.count_run(owner),
        }
    }

    /// Decides whether the run may take this turn, and returns the runs that it interrupts.
    async fn admit(
        &self,
        tx: &mut Transaction,
        placement: &Placement,
        turn: &NextTurn,
    ) -> Result<Vec<RunKey>> {
        match (placement, turn.unfinished.first()) {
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
            (Placement::Thread { on_busy: OnBusy::Interrupt, .. }, Some(_)) => {
                tx.cancel_unfinished(turn.key.thread_id).await?;
                Ok(turn.unfinished.iter().map(|run| run.key).collect())
            }
            _ => Ok(vec![]),
        }
    }
}

/// A run that has its turn.
struct Queued {
    id: RunId,
    turn: NextTurn,
    new: NewRun,
    /// The node that claims it at once.
    node: Option<NodeId>,
    /// Its first event, if it has to wait.
    waiting: Option<Event>,
    time: Timestamp,
}

impl Queued {
    fn new(id: RunId, turn: NextTurn, new: NewRun, node: Option<NodeId>) -> Self {
        let behind_run_id = turn.unfinished.last().map(|run| run.id);
        let node = node.filter(|_| behind_run_id.is_none());
        let waiting = node.is_none().then_some(Event::ExecutionQueued { behind_run_id });
        Self { id, turn, new, node, waiting, time: Timestamp::now() }
    }

    fn row(&self) -> NewRunRow<'_> {
        NewRunRow {
            id: self.id,
            turn: &self.turn,
            spec: &self.new.spec,
            metadata: &self.new.metadata,
            parent: match &self.new.placement {
                Placement::Subagent(parent) => Some(parent),
                _ => None,
            },
            schedule_id: self.new.firing.map(|firing| firing.schedule_id),
            node: self.node,
            ended: None,
            events: self.waiting.as_slice(),
            time: self.time,
        }
    }

    fn into_created(self, interrupted: Vec<RunKey>) -> Created {
        let parent_run_id = self.row().parent.map(|parent| parent.run_id);
        let schedule_id = self.row().schedule_id;
        let Self { id, turn, new: NewRun { spec, metadata, .. }, node, time, .. } = self;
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
            replay_of: spec.replay.map(|replay| replay.of),
            metadata,
            created_at: time,
            started_at: None,
            ended_at: None,
        };
        let known = if turn.new_thread { Known::EmptyThread } else { Known::EmptyLog };
        let claim = node.map(|_| Claim::first(turn.key, id, turn.owner, spec, known));
        Created { run, claim, interrupted }
    }
}
