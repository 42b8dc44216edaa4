//! Taking runs from the queue, and giving them back.

use std::{collections::HashMap, time::Duration};

use serde::de::DeserializeOwned;
use sqlx::{FromRow, QueryBuilder, types::Json as Jsonb};

use crate::{
    cpu,
    domain::{Action, NodeId, Owner, Quota, RunId, RunKey, RunSpec, Wait},
    store::{
        Store,
        db::{Call, Result, codec},
    },
};

/// The right to append to one run's log, for as long as `epoch` is the run's.
pub struct Claim {
    pub key: RunKey,
    pub id: RunId,
    pub owner: Owner,
    pub epoch: i32,
    pub spec: Carried<Box<RunSpec>>,
    /// The run has started before.
    pub started: bool,
    /// Set if the run was claimed only because no node can serve it.
    pub unserved: Option<Unserved>,
    pub known: Known,
    pub crashes: i32,
    /// The last claimant gave the run up in good order.
    pub handed_over: bool,
    pub cancel_requested: bool,
    /// Set once a node has had no room for the run.
    pub memory_needed: Option<usize>,
    pub lane: Option<Lane>,
    pub answers: Carried<Vec<Action>>,
    pub answer_bytes: usize,
}

/// How many runs a node can take.
pub struct ClaimRoom {
    pub runs: usize,
    /// Of those that only need ending.
    pub cancels: usize,
    /// For each end user who is not among `of_end_users`.
    pub per_end_user: usize,
    pub of_end_users: HashMap<Owner, usize>,
    /// For each of [`Lane::ALL`] from which the node can take a run: the owner who had the last turn.
    pub lane_owners: [Option<Owner>; 2],
}

/// A part of the queue from which a node takes one run at a time.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    /// A node has had no room for these runs.
    Large,
    /// These runs have lost their node twice.
    Suspects,
}

impl Lane {
    /// In the order of their numbers in the queue, from 1.
    pub const ALL: [Self; 2] = [Self::Large, Self::Suspects];
}

/// A part of a run that comes with its claim if it is small.
pub enum Carried<T> {
    Loaded(T),
    /// Of about this many bytes. The claimant reads it once it has the memory, or to learn what is wrong with it.
    Stored(usize),
}

impl<T: DeserializeOwned> Carried<T> {
    fn from_start(start: &[u8]) -> Self {
        let bytes = codec::size(start);
        let value = (bytes < cpu::LARGE_BYTES).then(|| codec::decode(start).ok()).flatten();
        value.map_or(Self::Stored(bytes), Self::Loaded)
    }

    pub fn stored_bytes(&self) -> usize {
        match self {
            Self::Loaded(_) => 0,
            Self::Stored(bytes) => *bytes,
        }
    }
}

pub struct Unserved {
    pub missing: Vec<String>,
    /// The run has waited for as long as it may.
    pub expired: bool,
}

/// What a claimant knows about a run that it has just made, and so need not read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Known {
    EmptyThread,
    EmptyLog,
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Release {
    Handover,
    Crash,
    /// The claimant did no work on the run.
    Untouched,
}

impl Claim {
    /// The claim that is made with the run.
    pub fn first(key: RunKey, id: RunId, owner: Owner, spec: RunSpec, known: Known) -> Self {
        Self {
            key,
            id,
            owner,
            epoch: 0,
            spec: Carried::Loaded(Box::new(spec)),
            started: false,
            unserved: None,
            known,
            crashes: 0,
            handed_over: false,
            cancel_requested: false,
            memory_needed: None,
            lane: None,
            answers: Carried::Loaded(vec![]),
            answer_bytes: 0,
        }
    }
}

/// A row of the view `runwire.claims`.
#[derive(FromRow)]
struct ClaimRow {
    #[sqlx(flatten)]
    key: RunKey,
    run_id: RunId,
    owner: Owner,
    epoch: i32,
    spec_start: Vec<u8>,
    started: bool,
    missing_needs: Option<Vec<String>>,
    has_waited_too_long: bool,
    crashes: i32,
    handed_over: bool,
    cancel_requested: bool,
    memory_needed: Option<i64>,
    lane: i32,
    #[sqlx(rename = "answers")]
    answers_start: Option<Vec<u8>>,
}

impl From<ClaimRow> for Claim {
    fn from(row: ClaimRow) -> Self {
        Self {
            key: row.key,
            id: row.run_id,
            owner: row.owner,
            epoch: row.epoch,
            spec: Carried::from_start(&row.spec_start),
            started: row.started,
            unserved: row.missing_needs.map(|missing| Unserved { missing, expired: row.has_waited_too_long }),
            known: Known::Nothing,
            crashes: row.crashes,
            handed_over: row.handed_over,
            cancel_requested: row.cancel_requested,
            memory_needed: row.memory_needed.map(|bytes| bytes as usize),
            lane: (row.lane > 0).then(|| Lane::ALL[row.lane as usize - 1]),
            answer_bytes: row.answers_start.as_deref().map_or(0, codec::size),
            answers: row.answers_start.map_or(Carried::Loaded(vec![]), |start| Carried::from_start(&start)),
        }
    }
}

impl Store {
    /// Claims runs that only need ending, and then ready runs whose needs are among `offers`.
    /// Owners take turns, from the one after `last_owner`.
    pub async fn claim(
        &self,
        node: NodeId,
        offers: &[String],
        last_owner: &Owner,
        room: &ClaimRoom,
        default_quota: &Quota,
    ) -> Result<Vec<Claim>> {
        let mut query = QueryBuilder::new("SELECT * FROM ");
        Call::new(&mut query, "runwire.claim")
            .arg("node", node)
            .arg("offers", offers)
            .arg("last_owner", last_owner)
            .arg("room", room.runs as i32)
            .arg("cancels", room.cancels as i32)
            .arg("default_active_runs", default_quota.active_runs)
            .arg("share", room.per_end_user as i32)
            .arg("shares_left", Jsonb(&room.of_end_users))
            .arg(
                "lane_owners",
                room.lane_owners.each_ref().map(|owner| owner.as_ref().map(|it| it.0.as_str())),
            )
            .end();
        let rows: Vec<ClaimRow> = query.build_query_as().fetch_all(&mut *self.acquire().await?).await?;
        Ok(rows.into_iter().map(Claim::from).collect())
    }

    /// Claims runs that no live node can serve: those just found, which may now `wait`, and those that have.
    pub async fn claim_unserved(&self, node: NodeId, wait: Duration, most: usize) -> Result<Vec<Claim>> {
        let rows: Vec<ClaimRow> =
            sqlx::query_as("SELECT * FROM runwire.claim_unserved($1, make_interval(secs => $2), $3)")
                .bind(node)
                .bind(wait.as_secs_f64())
                .bind(most as i32)
                .fetch_all(&mut *self.acquire().await?)
                .await?;
        Ok(rows.into_iter().map(Claim::from).collect())
    }

    pub async fn holds(&self, key: RunKey, epoch: i32) -> Result<bool> {
        Ok(sqlx::query_scalar(
            "SELECT EXISTS (SELECT FROM runwire.queue WHERE thread_id = $1 AND turn = $2 AND epoch = $3)",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .bind(epoch)
        .fetch_one(&mut *self.acquire().await?)
        .await?)
    }

    /// Makes a claimed run ready for another claim. With `memory_needed`, it waits in a lane.
    pub async fn release(
        &self,
        key: RunKey,
        epoch: i32,
        why: Release,
        memory_needed: Option<usize>,
    ) -> Result<()> {
        let handed_over = match why {
            Release::Handover => Some(true),
            Release::Crash => Some(false),
            Release::Untouched => None,
        };
        sqlx::query(
            "UPDATE runwire.queue
             SET state = 'ready', node_id = NULL, epoch = epoch + 1, handed_over = coalesce($4, handed_over), crashes = crashes + $5,
                 memory_needed = coalesce($6, memory_needed), has_place = has_place AND status <> 'queued'
             WHERE thread_id = $1 AND turn = $2 AND epoch = $3 AND state = 'claimed'",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .bind(epoch)
        .bind(handed_over)
        .bind(i32::from(why == Release::Crash))
        .bind(memory_needed.map(|bytes| bytes as i64))
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }

    /// Gives up the claim until the run's inbox has news, or the wait expires. A run that has been asked to cancel
    /// does not wait.
    pub async fn release_until(&self, (run, epoch): (RunId, i32), wait: &Wait) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.queue
             SET state = CASE WHEN cancel_requested THEN 'ready' ELSE 'waiting' END::runwire.queue_state,
                 wake_at = CASE WHEN NOT cancel_requested THEN $3 END,
                 node_id = NULL, epoch = epoch + 1, has_place = has_place AND $4, memory_needed = NULL, crashes = 0,
                 generation = CASE WHEN cancel_requested OR has_place AND $4 THEN generation END
             WHERE run_id = $1 AND epoch = $2",
        )
        .bind(run)
        .bind(epoch)
        .bind(wait.expires_at)
        .bind(wait.subagents)
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}
