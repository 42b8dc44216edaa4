//! Release 0.1.0 had no ledger. `uncounted_events` lists the stretches of its logs whose usage is yet to be added.

use sqlx::{FromRow, PgConnection, types::Json as Jsonb};

use crate::{
    domain::{Chunk, Event, EventEnvelope, Owner, RunId, RunKey, Timestamp, Usage, UsageEntry, from_stored},
    store::{
        Backlog, Store,
        db::{Result, column},
    },
};

const STRETCHES_PER_BATCH: usize = 200;

#[derive(FromRow)]
struct Stretch {
    #[sqlx(flatten)]
    key: RunKey,
    first_seq: i64,
    /// Zero if the run's events had expired before the ledger began.
    last_seq: i64,
    run_id: RunId,
    owner: Owner,
    agent: String,
}

impl Stretch {
    fn entry(&self, time: Timestamp, model: String, usage: Usage) -> UsageEntry {
        let owner = self.owner.clone();
        let agent = self.agent.clone();
        UsageEntry { owner, day: time.0.date_naive(), agent, model, run_id: None, usage }
    }

    fn entries_in(&self, chunk: &Chunk) -> impl Iterator<Item = UsageEntry> {
        let lines =
            chunk.events().filter(|(seq, line)| *seq <= self.last_seq && Event::kind_of(line) == b"usage");
        lines.filter_map(|(_, line)| {
            let Event::Usage { model, usage, .. } = from_stored(line).ok()? else { return None };
            let EventEnvelope { time, .. } = from_stored(line).ok()?;
            Some(self.entry(time, model, usage))
        })
    }
}

pub async fn add_to_ledger(store: &Store, connection: &mut PgConnection) -> Result<Backlog> {
    let stretches: Vec<Stretch> = sqlx::query_as(
        "SELECT u.*, r.id AS run_id, r.owner, r.agent
         FROM (SELECT * FROM runwire.uncounted_events ORDER BY thread_id, turn LIMIT $1) u JOIN runwire.runs r USING (thread_id, turn)",
    )
    .bind(STRETCHES_PER_BATCH as i64)
    .fetch_all(&mut *connection)
    .await?;

    let mut entries = entries_from_events(store, &stretches).await?;
    // Retention has left only the total of such a run.
    for stretch in stretches.iter().filter(|stretch| stretch.last_seq == 0) {
        let run = store.run(stretch.run_id).await?;
        if run.outcome.usage != Usage::default() {
            entries.push(stretch.entry(run.created_at, run.model.unwrap_or_default(), run.outcome.usage));
        }
    }

    // One statement, so that each stretch is counted exactly once.
    sqlx::query(
        "WITH counted AS (
             DELETE FROM runwire.uncounted_events
             WHERE (thread_id, turn, first_seq) IN (SELECT * FROM unnest($1::uuid[], $2::integer[], $3::bigint[]))
         )
         SELECT runwire.add_usage($4)",
    )
    .bind(column(&stretches, |stretch| stretch.key.thread_id))
    .bind(column(&stretches, |stretch| stretch.key.turn))
    .bind(column(&stretches, |stretch| stretch.first_seq))
    .bind(Jsonb(entries))
    .execute(connection)
    .await?;
    Ok(Backlog::after_batch(stretches.len(), STRETCHES_PER_BATCH))
}

/// Reads the logs side by side, a page of each at a time.
async fn entries_from_events(store: &Store, stretches: &[Stretch]) -> Result<Vec<UsageEntry>> {
    let mut entries = Vec::new();
    let mut unread: Vec<(&Stretch, i64)> = column(stretches, |stretch| (stretch, stretch.first_seq - 1));
    while !unread.is_empty() {
        let positions = column(&unread, |(stretch, after)| (stretch.key, *after));
        let pages = store.read_logs(&positions).await?;
        for ((stretch, _), page) in std::mem::take(&mut unread).into_iter().zip(pages) {
            let Some(chunk) = page.chunk else { continue };
            entries.extend(stretch.entries_in(&chunk));
            if chunk.last_seq < stretch.last_seq {
                unread.push((stretch, chunk.last_seq));
            }
        }
    }
    Ok(entries)
}
