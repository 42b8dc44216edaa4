//! Copies a run's agent and error type out of its stored values, into the columns that lists filter by.

use sqlx::{FromRow, QueryBuilder};

use super::read::decode_summary;
use crate::{
    domain::{Owner, RunId, RunSpec},
    store::{
        Backlog, Store,
        db::{Result, codec, column, page, push_filters},
    },
};

const RUNS_PER_BATCH: i64 = 200;

#[derive(FromRow)]
struct Unindexed {
    id: RunId,
    /// Unless its agent has been copied.
    spec: Option<Vec<u8>>,
    /// If it has failed.
    state: Option<Vec<u8>>,
}

impl Unindexed {
    fn size(&self) -> usize {
        self.spec.iter().chain(&self.state).map(|stored| codec::size(stored)).sum()
    }

    fn decode(self) -> (RunId, Option<String>, Option<&'static str>) {
        let agent = |spec: Vec<u8>| codec::decode::<RunSpec>(&spec).ok().and_then(|spec| spec.agent);
        let error_type =
            |state| decode_summary(Some(state)).outcome.error.map_or("", |it| it.error_type.into());
        (self.id, self.spec.map(|spec| agent(spec).unwrap_or_default()), self.state.map(error_type))
    }
}

impl Store {
    /// Does a batch, of one owner's runs or of anyone's.
    pub async fn index_runs(&self, owner: Option<&Owner>) -> Result<Backlog> {
        let mut query = QueryBuilder::new(
            "SELECT id, CASE WHEN agent IS NULL THEN spec END AS spec,
                    CASE WHEN status = 'failed' THEN coalesce(state, '') END AS state
             FROM runwire.runs WHERE (agent IS NULL OR status = 'failed' AND error_type IS NULL)",
        );
        push_filters(&mut query, owner, &[]);
        query.push(" ORDER BY owner LIMIT ").push_bind(RUNS_PER_BATCH + 1);
        let batch = {
            let mut pinned = self.pin().await?;
            let rows = query.build_query_as().persistent(false).fetch(pinned.connection());
            page::fill(rows, RUNS_PER_BATCH, Unindexed::size, Unindexed::decode).await?
        };
        if batch.items.is_empty() {
            return Ok(Backlog::Done);
        }
        let update = sqlx::query(
            "UPDATE runwire.runs SET agent = coalesce(agent, ($2::text[])[array_position($1::uuid[], id)]),
                                     error_type = coalesce(error_type, ($3::text[])[array_position($1::uuid[], id)])
             WHERE id = ANY (ARRAY(SELECT id FROM runwire.runs WHERE id = ANY ($1::uuid[]) FOR NO KEY UPDATE SKIP LOCKED))",
        )
        .bind(column(&batch.items, |run| run.0))
        .bind(column(&batch.items, |run| run.1.clone()))
        .bind(column(&batch.items, |run| run.2));
        Ok(Backlog::after(&batch, self.affected(update).await?))
    }
}
