//! Messages for a run that is under way.
//!
//! Accepting one and closing the run to more both write the run's row in the queue, so either the run finds the
//! message, or the message finds the run closed.

use sqlx::types::Json as Jsonb;

use crate::{
    config::Limits,
    domain::{Json, RunId, RunSpec, ThreadId},
    store::{
        Store, StoreError, Transaction,
        db::{Result, Write, codec},
        runs::read::decode_summary,
    },
};

impl Store {
    /// The thread's first unfinished run, and its spec.
    pub async fn current_run(&self, thread_id: ThreadId) -> Result<Option<(RunId, RunSpec)>> {
        let row: Option<(RunId, Vec<u8>)> = sqlx::query_as(
            "SELECT id, spec FROM runwire.runs
             WHERE thread_id = $1 AND turn = (SELECT min(turn) FROM runwire.queue WHERE thread_id = $1)",
        )
        .bind(thread_id)
        .fetch_optional(&mut *self.acquire().await?)
        .await?;
        Ok(row.and_then(|(id, spec)| Some((id, codec::decode(&spec).ok()?))))
    }

    /// The size of the run's messages after the first `read`.
    pub async fn steering_bytes(&self, run: RunId, read: i32) -> Result<usize> {
        let query = sqlx::query_scalar(
            "SELECT coalesce(sum(runwire.size_of(body)), 0)::bigint
             FROM (SELECT body FROM runwire.inbox WHERE run_id = $1 AND kind = 'steering' ORDER BY id OFFSET $2) unread",
        );
        let bytes: i64 = query.bind(run).bind(read).fetch_one(&mut *self.acquire().await?).await?;
        Ok(bytes as usize)
    }

    /// The run's messages after the first `read`.
    pub async fn steering(&self, run: RunId, read: i32) -> Result<Vec<RunSpec>> {
        let specs: Vec<Vec<u8>> = sqlx::query_scalar(
            "SELECT body FROM runwire.inbox WHERE run_id = $1 AND kind = 'steering' ORDER BY id OFFSET $2",
        )
        .bind(run)
        .bind(read)
        .fetch_all(&mut *self.acquire().await?)
        .await?;
        specs.iter().map(|spec| codec::decode(spec)).collect()
    }

    /// How many messages the run has been sent.
    pub async fn steered(&self, (run, epoch): (RunId, i32)) -> Result<i32> {
        let query = sqlx::query_scalar("SELECT steered FROM runwire.queue WHERE run_id = $1 AND epoch = $2");
        query
            .bind(run)
            .bind(epoch)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .ok_or(StoreError::NotFound("run"))
    }

    /// Closes the run to further messages. For a run that has its answer, `runwire.append` does that.
    pub async fn close_steering(&self, (run, epoch): (RunId, i32)) -> Result<()> {
        // Nobody need wait for the disk: the run's next commit follows this one.
        let query = sqlx::query(
            "UPDATE runwire.queue SET takes_steering = false
             FROM set_config('synchronous_commit', 'off', true) WHERE run_id = $1 AND epoch = $2",
        );
        let closed = query.bind(run).bind(epoch).execute(&mut *self.acquire().await?).await?;
        if closed.rows_affected() == 1 { Ok(()) } else { Err(StoreError::NotFound("run")) }
    }

    /// Some ended runs that have messages left.
    pub async fn ended_steered_runs(&self, except: Vec<RunId>) -> Result<Vec<RunId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runwire.runs
             WHERE id = ANY (ARRAY(SELECT run_id FROM runwire.inbox WHERE kind = 'steering'))
               AND ended_at IS NOT NULL AND id <> ALL ($1) LIMIT 100",
        );
        Ok(query.bind(except).fetch_all(&mut *self.acquire().await?).await?)
    }

    /// An ended run's thread, and how many messages the run has read.
    pub async fn steering_read(&self, run: RunId) -> Result<Option<(ThreadId, i32)>> {
        let query = sqlx::query_as("SELECT thread_id, final_summary FROM runwire.runs WHERE id = $1");
        let row = query.bind(run).fetch_optional(&mut *self.acquire().await?).await?;
        Ok(row.map(|(thread_id, summary)| (thread_id, decode_summary(summary).steered)))
    }
}

impl Transaction {
    /// Stores a steering message, unless the run takes no more or the message would take it past a limit. A run reads
    /// all its messages at once, so together they may be no larger than one body. The caller has locked the thread.
    pub async fn steer(
        &mut self,
        run: RunId,
        spec: &RunSpec,
        metadata: &Json,
        limits: &Limits,
    ) -> Result<Write> {
        let added = sqlx::query(
            "WITH run AS (
                 UPDATE runwire.queue SET steered = steered + 1
                 WHERE run_id = $1 AND takes_steering AND NOT cancel_requested AND steered < $4
                   AND (steered = 0 OR $5 >= runwire.size_of($2::bytea) + (
                       SELECT coalesce(sum(runwire.size_of(body)), 0) FROM runwire.inbox WHERE run_id = $1 AND kind = 'steering'
                   ))
                 RETURNING owner
             )
             INSERT INTO runwire.inbox (run_id, kind, body, metadata, owner) SELECT $1, 'steering', $2, $3, owner FROM run",
        )
        .bind(run)
        .bind(codec::encode(spec))
        .bind(Jsonb(metadata))
        .bind(limits.queued_runs_per_thread as i64)
        .bind(limits.body_bytes as i64)
        .execute(&mut *self.0)
        .await?;
        Ok(added.into())
    }

    /// Removes the messages that the thread's runs have yet to read, so that none becomes a run of its own.
    pub async fn drop_steering(&mut self, thread_id: ThreadId) -> Result<()> {
        let query = sqlx::query(
            "DELETE FROM runwire.inbox i USING runwire.runs r WHERE i.kind = 'steering' AND r.id = i.run_id AND r.thread_id = $1",
        );
        query.bind(thread_id).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Removes the run's messages, and returns those after the first `read`, with their metadata.
    pub async fn take_steering(&mut self, run: RunId, read: i32) -> Result<Vec<(RunSpec, Json)>> {
        let rows: Vec<(Vec<u8>, Jsonb<Json>)> = sqlx::query_as(
            "WITH taken AS (DELETE FROM runwire.inbox WHERE run_id = $1 AND kind = 'steering' RETURNING *)
             SELECT body, metadata FROM taken ORDER BY id OFFSET $2",
        )
        .bind(run)
        .bind(read)
        .fetch_all(&mut *self.0)
        .await?;
        // One that is damaged must not hold up the others.
        Ok(rows
            .into_iter()
            .filter_map(|(spec, metadata)| Some((codec::decode(&spec).ok()?, metadata.0)))
            .collect())
    }
}
