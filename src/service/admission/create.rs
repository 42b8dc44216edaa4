//! Gets a resolved run its turn: without a lock if that looks possible, and otherwise under its thread's lock.

use super::{
    Placement,
    admit::{Admission, admit, free_turn},
    commit::{Guard, Start, commit},
    new::ResolvedRun,
};
use crate::{
    cpu,
    domain::{NodeId, Owner, Run, RunKind, RunSpec, ThreadId, Timestamp},
    service::{Error, Result, Service, chats, idempotency::earlier_result},
    store::{
        AdmissionSnapshot, Assumed, ChatUpdate, Claim, HistoryRows, Known, Lock, NewThreadRow, NextTurn,
        Transaction, Write,
    },
    worker::{Created, Room, Work},
};

impl Service {
    /// With `room`, the run is claimed in the same commit, unless it has to wait.
    pub(super) async fn create_run(
        &self,
        owner: Owner,
        mut new: ResolvedRun,
        mut snapshot: AdmissionSnapshot,
        room: Option<Room>,
    ) -> Result<Created> {
        let mut node = room.as_ref().map(Room::node_id);
        let queue_limit = self.config.limits.queued_runs_per_thread;
        let mut quota = snapshot.quota.unwrap_or_default();

        if let Some(turn) = free_turn(&owner, &new, &snapshot) {
            let admission = admit(&new, turn, &quota, queue_limit)?;
            if !std::mem::replace(&mut new.is_counted, true) {
                self.run_rate.count_run(&owner)?;
            }
            let time = Timestamp::now();
            if let Some(work) = self.commit_unlocked(&new, &admission, &mut snapshot, room, time).await? {
                return Ok(created(new, admission, work, time));
            }
        }

        if snapshot.quota.is_none() {
            quota = self.store.quota_status(&owner, &self.config.quota).await?;
            new.run = RunSpec { has_quota: quota.limits_spending(), ..new.run };
        }
        let mut tx = self.store.begin().await?;
        // The thread is locked before the key, as in the single statement.
        let turn = self.lock_turn(&mut tx, &new, &owner).await?;
        let earlier =
            earlier_result(&mut tx, new.idempotency.as_ref(), turn.key.thread_id, Some(new.id)).await?;
        if let Some((_, earlier)) = earlier {
            tx.rollback().await?;
            let run = self.store.run(earlier.ok_or(Error::KeyReused)?).await?;
            return Ok(Created { run, work: Work::None, interrupted: vec![] });
        }
        let admission = admit(&new, turn, &quota, queue_limit)?;
        if new.placement.is_new_work() {
            if !new.is_counted {
                self.run_rate.count_run(&owner)?;
            }
            if quota.limit_on_runs().is_some() && !tx.has_room(&owner, &self.config.quota).await? {
                node = None;
            }
        }
        if admission.behind.is_some() {
            node = None;
        }
        let time = Timestamp::now();
        commit(Guard::Locks(&mut tx), &new, &admission, start_on(node), time).await?;
        tx.commit().await?;
        let work = work_on(node, &new, &admission, None);
        Ok(created(new, admission, work, time))
    }

    /// `None` if the snapshot has turned out to be outdated, and nothing is stored.
    async fn commit_unlocked(
        &self,
        new: &ResolvedRun,
        admission: &Admission,
        snapshot: &mut AdmissionSnapshot,
        room: Option<Room>,
        time: Timestamp,
    ) -> Result<Option<Work>> {
        let node = room.as_ref().map(Room::node_id);
        let is_held = snapshot.thread.as_ref().is_some_and(|thread| thread.held);
        let history = snapshot.history.take();
        let quota = snapshot.quota;
        let store = |opening| {
            let room_under = node.and(quota).and_then(|quota| quota.limit_on_runs());
            let assumed = Assumed { is_held, no_quota: quota.is_none(), room_under, opening };
            commit(Guard::Assumptions(&self.store, assumed), new, admission, start_on(node), time)
        };

        // A large input would be copied, and be in the statement three times. On a held thread, the run would be
        // counted as completed before it is stored.
        let Some(room) = room.filter(|_| !is_held && new.run.input_bytes() < cpu::LARGE_BYTES) else {
            let is_stored = store(None).await? == Write::Stored;
            return Ok(is_stored.then(|| work_on(node, new, admission, history)));
        };
        let mut begun = room.begin(first_claim(new, admission), history);
        if begun.store_with(store).await? == Write::Outdated {
            begun.withdraw();
            return Ok(None);
        }
        Ok(Some(Work::Begun(begun)))
    }

    /// Locks the run's thread, or forks it, and numbers the turn.
    async fn lock_turn(&self, tx: &mut Transaction, new: &ResolvedRun, owner: &Owner) -> Result<NextTurn> {
        let thread_id = match &new.placement {
            Placement::Thread { id, .. } | Placement::UnreadSteering(id) | Placement::AddedMessages(id) => {
                *id
            }
            Placement::After { run, fork_at: None } if tx.lock_if_last(*run).await? == Lock::Held => {
                run.thread_id
            }
            Placement::After { run, fork_at } => {
                let length = match fork_at {
                    Some(length) => *length,
                    None => tx.length_through(*run).await?,
                };
                let id = ThreadId::generate();
                let is_temporary = new.run.options.is_temporary;
                tx.insert_thread(NewThreadRow {
                    is_temporary,
                    is_trial: new.run.is_trial(),
                    ..NewThreadRow::new(id, owner.clone())
                })
                .await?;
                // On the fork of a replay, no user waits for a person.
                let keeps_hold = new.run.kind.replay().is_none();
                tx.share_messages_as_of(*run, length, id, keeps_hold).await?;
                id
            }
            Placement::Chat(ChatUpdate { from: Some(chat), keep, .. }) => {
                chats::lock_for_run(tx, *chat).await?;
                if *keep < chat.length { tx.fork_chat(chat.thread_id, *keep).await? } else { chat.thread_id }
            }
            Placement::Subagent(parent) if new.run.kind != RunKind::Title => {
                let most = self.config.limits.runs_per_tree;
                if tx.lock_tree(parent.run_id).await? >= most {
                    return Err(Error::invalid(format!(
                        "this task has reached runs_per_tree ({most}); go on without further sub-agents"
                    )));
                }
                return Ok(NextTurn::of_new_thread(new.new_thread_id, owner.clone()));
            }
            Placement::NewThread | Placement::Chat(_) | Placement::Subagent(_) => {
                return Ok(NextTurn::of_new_thread(new.new_thread_id, owner.clone()));
            }
        };
        Ok(tx.next_turn(thread_id).await?)
    }
}

fn start_on(node: Option<NodeId>) -> Start<'static> {
    node.map_or(Start::Queued, Start::ClaimedBy)
}

fn work_on(
    node: Option<NodeId>,
    new: &ResolvedRun,
    admission: &Admission,
    history: Option<HistoryRows>,
) -> Work {
    if node.is_some() { Work::Claimed(first_claim(new, admission), history) } else { Work::None }
}

fn first_claim(new: &ResolvedRun, Admission { turn, .. }: &Admission) -> Claim {
    let known = if turn.new_thread { Known::EmptyThread } else { Known::EmptyLog };
    Claim::first(turn.key, new.id, turn.owner.clone(), new.run.clone(), known)
}

/// The run that has just been stored, as its client and its node get it.
fn created(mut new: ResolvedRun, admission: Admission, work: Work, time: Timestamp) -> Created {
    let Admission { turn, interrupts, .. } = admission;
    let run = Run {
        parent_run_id: new.placement.parent().map(|parent| parent.run_id),
        schedule_id: new.firing.map(|firing| firing.schedule_id),
        metadata: new.metadata,
        input: new.run.input.take(),
        ..Run::queued(new.id, turn.key, turn.owner, &new.run, time)
    };
    Created { run, work, interrupted: interrupts }
}
