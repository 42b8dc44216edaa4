//! Keeps the searches of the queue clear of the runs that have left it. `docs/contributing/architecture.md` says how.

use crate::store::{Backlog, Store, db::Result};

/// A run's commits wait while its row is being moved.
const RUNS_PER_BATCH: i32 = 200;

impl Store {
    /// Returns `None` if it has moved no run.
    pub async fn advance_generation(&self) -> Result<Option<Backlog>> {
        let query = sqlx::query_scalar("SELECT runwire.advance_generation($1)").bind(RUNS_PER_BATCH);
        let moved = query.fetch_one(&mut *self.acquire().await?).await?;
        Ok((moved > 0).then(|| Backlog::after_batch(moved, RUNS_PER_BATCH)))
    }
}
