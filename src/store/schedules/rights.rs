//! Schedules end with the access of whoever made them.

use crate::{
    domain::{Need, ScheduleId},
    store::{Store, db::Result},
};

const KEY_REMOVED: &str = "the key that made it has been removed from the server's file";

impl Store {
    /// Pauses the schedules whose key of the file no live node has. During a deploy, some nodes may have a key that others lack.
    pub async fn pause_schedules_of_removed_keys(&self) -> Result<()> {
        let query = sqlx::query(
            "WITH offered AS MATERIALIZED (SELECT DISTINCT unnest(offers) AS offer FROM runwire.nodes WHERE lease_until > now())
             UPDATE runwire.schedules SET paused = true, paused_reason = $2, revision = revision + 1, updated_at = now()
             WHERE next_run_at IS NOT NULL AND NOT paused AND NOT starts_with(key_name, chr(31))
               AND EXISTS (SELECT FROM offered) AND $1 || key_name NOT IN (SELECT offer FROM offered)",
        );
        query.bind(Need::Key("").to_string()).bind(KEY_REMOVED).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    /// `reason` is shown with it. Does nothing if the schedule has changed since that revision.
    pub async fn pause_schedule(&self, id: ScheduleId, revision: i64, reason: &str) -> Result<()> {
        let query = sqlx::query(
            "UPDATE runwire.schedules SET paused = true, paused_reason = $3, revision = revision + 1, updated_at = now()
             WHERE id = $1 AND revision = $2",
        );
        query.bind(id).bind(revision).bind(reason).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }
}
