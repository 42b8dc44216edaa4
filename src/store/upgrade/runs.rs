//! Earlier releases kept a run's agent and error type only in its stored JSON. Lists now filter by columns.

use serde::Deserialize;
use sqlx::{FromRow, PgConnection};

use crate::{
    domain::RunId,
    store::{
        Backlog,
        db::{Result, codec, column, page},
        runs::read::decode_summary,
    },
};

const RUNS_PER_BATCH: i64 = 1000;

#[derive(FromRow)]
struct OldRun {
    id: RunId,
    /// `None` if the run has its agent already.
    spec: Option<Vec<u8>>,
    has_failed: bool,
    final_summary: Option<Vec<u8>>,
}

#[derive(Deserialize)]
struct OldSpec {
    agent: Option<String>,
}

struct FilterColumns {
    id: RunId,
    /// Empty if the spec names none, or is damaged.
    agent: String,
    error_type: Option<&'static str>,
}

impl OldRun {
    fn size(&self) -> usize {
        self.spec.iter().chain(&self.final_summary).map(|stored| codec::size(stored)).sum()
    }

    fn decode(self) -> FilterColumns {
        let spec = self.spec.and_then(|stored| codec::decode::<OldSpec>(&stored).ok());
        let error = decode_summary(self.final_summary).outcome.error;
        FilterColumns {
            id: self.id,
            agent: spec.and_then(|spec| spec.agent).unwrap_or_default(),
            error_type: self.has_failed.then(|| error.map_or("", |error| error.error_type.into())),
        }
    }
}

pub async fn fill_filter_columns(connection: &mut PgConnection) -> Result<Backlog> {
    let rows = sqlx::query_as(
        "SELECT id, CASE WHEN agent IS NULL THEN spec END AS spec, final_status IS NOT DISTINCT FROM 'failed' AS has_failed,
                CASE WHEN final_status = 'failed' THEN final_summary END AS final_summary
         FROM runwire.runs WHERE agent IS NULL OR final_status = 'failed' AND error_type IS NULL ORDER BY owner LIMIT $1",
    )
    .bind(RUNS_PER_BATCH + 1)
    .fetch(&mut *connection);
    let batch = page::fill(rows, RUNS_PER_BATCH, OldRun::size, OldRun::decode).await?;

    sqlx::query(
        "UPDATE runwire.runs r SET agent = coalesce(r.agent, c.agent), error_type = c.error_type
         FROM unnest($1::uuid[], $2::text[], $3::text[]) c (id, agent, error_type) WHERE r.id = c.id",
    )
    .bind(column(&batch.items, |run| run.id))
    .bind(column(&batch.items, |run| run.agent.as_str()))
    .bind(column(&batch.items, |run| run.error_type))
    .execute(connection)
    .await?;
    Ok(if batch.more { Backlog::More } else { Backlog::Done })
}
