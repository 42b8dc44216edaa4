//! Adds to the ledger the usage of events that were written before there was one.

use sqlx::{FromRow, types::Json as Jsonb};

use crate::{
    domain::{Event, EventEnvelope, RunId, RunKey, ThreadId, Timestamp, Usage, UsageEntry, from_stored},
    store::{LogState, Store, StoreError, db::Result},
};

const STRETCHES_PER_BATCH: i64 = 50;

#[derive(FromRow)]
struct Stretch {
    #[sqlx(flatten)]
    key: RunKey,
    id: RunId,
    first_seq: i64,
    last_seq: i64,
}

impl Store {
    /// Counts a batch, of any thread or only of these. Returns whether more may be waiting.
    pub async fn count_old_usage(&self, threads: Option<&[ThreadId]>) -> Result<bool> {
        let sql = match threads {
            Some(_) => "SELECT u.*, r.id FROM runwire.uncounted_events u JOIN runwire.runs r USING (thread_id, turn) WHERE u.thread_id = ANY ($2) LIMIT $1",
            None => "SELECT u.*, (SELECT id FROM runwire.runs r WHERE r.thread_id = u.thread_id AND r.turn = u.turn)
                     FROM runwire.uncounted_events u WHERE $2::uuid[] IS NULL ORDER BY thread_id, turn LIMIT $1",
        };
        let stretches: Vec<Stretch> = sqlx::query_as(sql)
            .bind(STRETCHES_PER_BATCH)
            .bind(threads)
            .fetch_all(&mut *self.acquire().await?)
            .await?;
        for stretch in &stretches {
            let entries = match self.usage_in(stretch).await {
                Err(StoreError::NotFound(_)) => continue,
                entries => entries?,
            };
            // Only whoever removes the stretch counts it.
            sqlx::query(
                "WITH taken AS (DELETE FROM runwire.uncounted_events WHERE thread_id = $1 AND turn = $2 AND first_seq = $3 RETURNING 1)
                 SELECT runwire.add_usage($4) FROM taken",
            )
            .bind(stretch.key.thread_id)
            .bind(stretch.key.turn)
            .bind(stretch.first_seq)
            .bind(Jsonb(entries))
            .execute(&mut *self.acquire().await?)
            .await?;
        }
        Ok(stretches.len() as i64 == STRETCHES_PER_BATCH)
    }

    async fn usage_in(&self, stretch: &Stretch) -> Result<Vec<UsageEntry>> {
        let run = self.run(stretch.id).await?;
        let entry = |time: Timestamp, model, usage| UsageEntry {
            owner: run.owner.clone(),
            day: time.0.date_naive(),
            agent: run.agent.clone().unwrap_or_default(),
            model,
            run_id: None,
            usage,
        };
        let (mut entries, mut seq) = (Vec::new(), stretch.first_seq - 1);
        loop {
            let page = self.read_log(stretch.key, seq).await?;
            // Retention has left only the run's total.
            if page.state == LogState::Expired
                && stretch.last_seq == 0
                && run.outcome.usage != Usage::default()
            {
                return Ok(vec![entry(
                    run.created_at,
                    run.model.clone().unwrap_or_default(),
                    run.outcome.usage,
                )]);
            }
            let Some(chunk) = page.chunk.filter(|_| seq < stretch.last_seq) else { return Ok(entries) };
            for (_, line) in chunk
                .events()
                .filter(|(seq, line)| *seq <= stretch.last_seq && Event::kind_of(line) == b"usage")
            {
                if let (Ok(Event::Usage { model, usage, .. }), Ok(EventEnvelope { time, .. })) =
                    (from_stored(line), from_stored(line))
                {
                    entries.push(entry(time, model, usage));
                }
            }
            seq = chunk.last_seq;
        }
    }
}
