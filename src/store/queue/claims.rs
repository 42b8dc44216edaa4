//! Taking runs from the queue, and giving them back.

use std::{collections::HashMap, time::Duration};

use sqlx::{FromRow, types::Json as Jsonb};

use crate::{
    cpu,
    domain::{Action, NodeId, Owner, Quota, RunId, RunKey, RunSpec},
    store::{
        Store, StoreError,
        db::{Result, codec},
    },
};

/// The right to append to one run's log, for as long as `epoch` is the run's.
pub struct Claim {
    pub key: RunKey,
    pub id: RunId,
    pub owner: Owner,
    pub epoch: i32,
    pub spec: ClaimedSpec,
    /// The run has started before.
    pub started: bool,
    /// Set if the run was claimed only because no node can serve it.
    pub unserved: Option<Unserved>,
    pub known: Known,
    pub crashes: i32,
    /// The last claimant gave the run up in good order.
    pub handed_over: bool,
    pub cancel_requested: bool,
    pub answers: Result<Vec<Action>>,
}

/// How many runs a node can take.
pub struct ClaimRoom {
    pub runs: usize,
    /// Of those that only need ending.
    pub cancels: usize,
    /// For each end user who is not among `of_end_users`.
    pub per_end_user: usize,
    pub of_end_users: HashMap<Owner, usize>,
}

pub enum ClaimedSpec {
    Loaded(Box<RunSpec>),
    /// Of about this many bytes. The claimant reads it once it has the memory, or to learn what is wrong with it.
    Stored(usize),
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
            spec: ClaimedSpec::Loaded(Box::new(spec)),
            started: false,
            unserved: None,
            known,
            crashes: 0,
            handed_over: false,
            cancel_requested: false,
            answers: Ok(vec![]),
        }
    }
}

#[derive(FromRow)]
struct ClaimRow {
    #[sqlx(flatten)]
    key: RunKey,
    id: RunId,
    owner: Owner,
    epoch: i32,
    spec_start: Vec<u8>,
    started: bool,
    missing: Option<Vec<String>>,
    expired: bool,
    crashes: i32,
    handed_over: bool,
    cancel_requested: bool,
    answers: Option<Vec<u8>>,
}

/// A batch of claims holds at most the first 64 KiB of each spec.
macro_rules! select_claims {
    ($from:literal) => {
        concat!(
            "SELECT thread_id, turn, id, owner, epoch, substring(spec FOR 65536) AS spec_start, status <> 'queued' AS started,
                    CASE WHEN unserved_until > '-infinity' THEN runwire.missing(needs) END AS missing,
                    unserved_until <= now() AS expired, crashes, handed_over, cancel_requested, answers
             FROM ",
            $from
        )
    };
}

impl From<ClaimRow> for Claim {
    fn from(row: ClaimRow) -> Self {
        let bytes = codec::size(&row.spec_start);
        let spec = (bytes < cpu::LARGE_BYTES).then(|| codec::decode(&row.spec_start).ok()).flatten();
        Self {
            key: row.key,
            id: row.id,
            owner: row.owner,
            epoch: row.epoch,
            spec: spec.map_or(ClaimedSpec::Stored(bytes), ClaimedSpec::Loaded),
            started: row.started,
            unserved: row.missing.map(|missing| Unserved { missing, expired: row.expired }),
            known: Known::Nothing,
            crashes: row.crashes,
            handed_over: row.handed_over,
            cancel_requested: row.cancel_requested,
            answers: row.answers.map_or(Ok(vec![]), |answers| codec::decode(&answers)),
        }
    }
}

impl Store {
    /// Claims runs that only need ending, and then runs that are due and whose needs are among `offers`.
    /// Owners take turns, from the one after `last_owner`.
    pub async fn claim(
        &self,
        node: NodeId,
        offers: &[String],
        last_owner: &Owner,
        room: &ClaimRoom,
        default_quota: &Quota,
    ) -> Result<Vec<Claim>> {
        let rows: Vec<ClaimRow> =
            sqlx::query_as(select_claims!("runwire.claim($1, $2, $3, $4, $5, $6, $7, $8)"))
                .bind(node)
                .bind(offers)
                .bind(last_owner)
                .bind(room.runs as i32)
                .bind(room.cancels as i32)
                .bind(default_quota.active_runs)
                .bind(room.per_end_user as i32)
                .bind(Jsonb(&room.of_end_users))
                .fetch_all(&mut *self.acquire().await?)
                .await?;
        Ok(rows.into_iter().map(Claim::from).collect())
    }

    /// Claims runs that no live node can serve: those just found, which may now `wait`, and those that have.
    pub async fn claim_unserved(&self, node: NodeId, wait: Duration, most: usize) -> Result<Vec<Claim>> {
        let rows: Vec<ClaimRow> =
            sqlx::query_as(select_claims!("runwire.claim_unserved($1, make_interval(secs => $2), $3)"))
                .bind(node)
                .bind(wait.as_secs_f64())
                .bind(most as i32)
                .fetch_all(&mut *self.acquire().await?)
                .await?;
        Ok(rows.into_iter().map(Claim::from).collect())
    }

    pub async fn run_spec(&self, id: RunId) -> Result<RunSpec> {
        let spec: Option<Vec<u8>> = sqlx::query_scalar("SELECT spec FROM runwire.runs WHERE id = $1")
            .bind(id)
            .fetch_optional(&mut *self.acquire().await?)
            .await?;
        codec::decode(&spec.ok_or(StoreError::NotFound("run"))?)
    }

    pub async fn holds(&self, key: RunKey, epoch: i32) -> Result<bool> {
        Ok(sqlx::query_scalar(
            "SELECT EXISTS (SELECT FROM runwire.runs WHERE thread_id = $1 AND turn = $2 AND epoch = $3)",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .bind(epoch)
        .fetch_one(&mut *self.acquire().await?)
        .await?)
    }

    /// Puts a claimed run at the front of its owner's queue.
    pub async fn release(&self, key: RunKey, epoch: i32, why: Release) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.runs
             SET node_id = NULL, epoch = epoch + 1, due_at = '-infinity', handed_over = coalesce(NOT $4, handed_over),
                 crashes = crashes + coalesce($4::int, 0)
             WHERE thread_id = $1 AND turn = $2 AND epoch = $3 AND node_id IS NOT NULL",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .bind(epoch)
        .bind((why != Release::Untouched).then_some(why == Release::Crash))
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}
