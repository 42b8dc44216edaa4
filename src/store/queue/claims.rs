//! Taking runs from the queue, and giving them back.

use sqlx::FromRow;

use crate::{
    domain::{Action, NodeId, Owner, RunId, RunKey, RunSpec},
    store::{
        Store,
        db::{Result, codec},
    },
};

/// The right to append to one run's log, for as long as `epoch` is the run's.
pub struct Claim {
    pub key: RunKey,
    pub id: RunId,
    pub owner: Owner,
    pub epoch: i32,
    pub spec: RunSpec,
    pub known: Known,
    pub crashes: i32,
    /// The last claimant gave the run up in good order.
    pub handed_over: bool,
    pub cancel_requested: bool,
    pub answers: Vec<Action>,
}

/// What a claimant knows about a run that it has just made, and so need not read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Known {
    EmptyThread,
    EmptyLog,
    Nothing,
}

impl Claim {
    /// The claim that is made with the run.
    pub fn first(key: RunKey, id: RunId, owner: Owner, spec: RunSpec, known: Known) -> Self {
        Self {
            key,
            id,
            owner,
            epoch: 0,
            spec,
            known,
            crashes: 0,
            handed_over: false,
            cancel_requested: false,
            answers: vec![],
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
    spec: Vec<u8>,
    crashes: i32,
    handed_over: bool,
    cancel_requested: bool,
    answers: Option<Vec<u8>>,
}

impl ClaimRow {
    fn into_claim(self) -> Result<Claim> {
        let Self { key, id, owner, epoch, spec, crashes, handed_over, cancel_requested, answers } = self;
        let answers = answers.map(|answers| codec::decode(&answers)).transpose()?.unwrap_or_default();
        let spec = codec::decode(&spec)?;
        Ok(Claim {
            key,
            id,
            owner,
            epoch,
            spec,
            known: Known::Nothing,
            crashes,
            handed_over,
            cancel_requested,
            answers,
        })
    }
}

impl Store {
    /// Claims up to `room` runs that are due and first in their thread, longest waiting first, and up to
    /// `cancels` that only need ending, wherever they stand.
    pub async fn claim(&self, node: NodeId, room: usize, cancels: usize) -> Result<Vec<Claim>> {
        let rows: Vec<ClaimRow> = sqlx::query_as(
            "WITH runnable AS (
                 SELECT id FROM runwire.runs r
                 WHERE due_at <= now() AND NOT cancel_requested AND turn = (
                     SELECT min(turn) FROM runwire.runs u WHERE u.thread_id = r.thread_id AND u.ended_at IS NULL
                 )
                 ORDER BY due_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
             ), cancelled AS (
                 SELECT id FROM runwire.runs WHERE due_at = '-infinity' AND cancel_requested
                 LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED
             )
             UPDATE runwire.runs SET node_id = $1, epoch = epoch + 1, due_at = NULL
             WHERE id = ANY (ARRAY(SELECT id FROM runnable UNION ALL SELECT id FROM cancelled))
             RETURNING thread_id, turn, id, owner, epoch, spec, crashes, handed_over, cancel_requested, answers",
        )
        .bind(node)
        .bind(room as i64)
        .bind(cancels as i64)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        rows.into_iter().map(ClaimRow::into_claim).collect()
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

    /// Puts a claimed run at the front of the queue. Unless `crashed`, this is a handover.
    pub async fn release(&self, key: RunKey, epoch: i32, crashed: bool) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.runs
             SET node_id = NULL, epoch = epoch + 1, due_at = '-infinity', handed_over = NOT $4, crashes = crashes + $4::int
             WHERE thread_id = $1 AND turn = $2 AND epoch = $3 AND node_id IS NOT NULL",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .bind(epoch)
        .bind(crashed)
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}
