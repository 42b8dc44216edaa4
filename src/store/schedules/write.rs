//! Creating, changing and deleting schedules.

use sqlx::{Postgres, postgres::PgArguments, query::Query, types::Json as Jsonb};

use crate::{
    domain::{Json, KeyName, Owner, ScheduleId, SetBy, ThreadId, Timestamp},
    store::{
        IdempotencyKey, Store, StoreError, Transaction,
        db::{Result, Write, codec},
    },
};

/// The columns that a request sets.
#[derive(Clone, Default)]
pub struct ScheduleSettings {
    pub thread_id: Option<ThreadId>,
    pub cron: Option<String>,
    pub timezone: Option<String>,
    pub at: Option<Timestamp>,
    pub run: Json,
    pub by_end_user: bool,
    /// The key whose rights its runs have, as a [`KeyName`] is stored.
    pub key_name: Option<String>,
    /// When those rights were last checked against its run.
    pub checked_at: Option<Timestamp>,
    pub context: Option<Json>,
    pub needs: Vec<String>,
    pub metadata: Json,
    pub paused: bool,
    pub paused_reason: Option<String>,
    /// `None` once no time is left. A pause leaves it as it is.
    pub next_run_at: Option<Timestamp>,
}

impl ScheduleSettings {
    pub fn key(&self) -> Option<KeyName<'_>> {
        self.key_name.as_deref().map(KeyName::parse)
    }

    pub fn set_by(&self, owner: &Owner) -> SetBy {
        let is_tenants = matches!(self.key(), Some(KeyName::Stored { tenant: Some(_), .. }));
        SetBy::new(self.by_end_user, owner.tenant().is_some() && !is_tenants)
    }

    /// Binds `$1` to `$14`.
    fn query(&self, sql: &'static str) -> Query<'static, Postgres, PgArguments> {
        sqlx::query(sql)
            .bind(self.thread_id)
            .bind(&self.cron)
            .bind(&self.timezone)
            .bind(self.at)
            .bind(codec::encode(&self.run))
            .bind(self.by_end_user)
            .bind(codec::encode(&self.context))
            .bind(&self.needs)
            .bind(Jsonb(&self.metadata))
            .bind(self.paused)
            .bind(self.next_run_at)
            .bind(&self.key_name)
            .bind(self.checked_at)
            .bind(&self.paused_reason)
    }
}

impl Transaction {
    /// Holds the number of the owner's schedules until the commit, and keeps `thread` from being deleted.
    pub async fn lock_schedules(&mut self, owner: &Owner, thread: Option<ThreadId>) -> Result<()> {
        sqlx::query("SELECT pg_advisory_xact_lock(hashtextextended('runwire schedules ' || $1, 1))")
            .bind(owner)
            .execute(&mut *self.0)
            .await?;
        if let Some(id) = thread {
            let lock = sqlx::query("SELECT FROM runwire.threads WHERE id = $1 FOR KEY SHARE");
            lock.bind(id).fetch_optional(&mut *self.0).await?.ok_or(StoreError::NotFound("thread"))?;
        }
        Ok(())
    }

    /// Those with a time left, paused or not.
    pub async fn count_unfinished_schedules(&mut self, owner: &Owner) -> Result<i64> {
        let query = sqlx::query_scalar(
            "SELECT count(*) FROM runwire.schedules WHERE owner = $1 AND next_run_at IS NOT NULL",
        );
        Ok(query.bind(owner).fetch_one(&mut *self.0).await?)
    }

    /// The schedule that has this key, and whether the same request made it.
    pub async fn schedule_with_key(
        &mut self,
        owner: &Owner,
        key: &IdempotencyKey,
    ) -> Result<Option<(ScheduleId, bool)>> {
        let query = sqlx::query_as(
            "SELECT id, fingerprint = $3 FROM runwire.schedules WHERE owner = $1 AND idempotency_key = $2",
        );
        Ok(query.bind(owner).bind(&key.key).bind(&key.fingerprint).fetch_optional(&mut *self.0).await?)
    }

    pub async fn insert_schedule(
        &mut self,
        id: ScheduleId,
        owner: &Owner,
        settings: &ScheduleSettings,
        key: Option<&IdempotencyKey>,
    ) -> Result<()> {
        let query = settings.query(
            "INSERT INTO runwire.schedules (thread_id, cron, timezone, at, run, by_end_user, context, needs, metadata,
                                            paused, next_run_at, key_name, checked_at, paused_reason,
                                            id, owner, idempotency_key, fingerprint)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)",
        );
        let (key, fingerprint) = key.map(|key| (&key.key, &key.fingerprint)).unzip();
        query.bind(id).bind(owner).bind(key).bind(fingerprint).execute(&mut *self.0).await?;
        Ok(())
    }

    /// Only if the schedule is still at that revision.
    pub async fn update_schedule(
        &mut self,
        id: ScheduleId,
        revision: i64,
        settings: &ScheduleSettings,
    ) -> Result<Write> {
        let query = settings.query(
            "UPDATE runwire.schedules
             SET (thread_id, cron, timezone, at, run, by_end_user, context, needs, metadata, paused, next_run_at,
                  key_name, checked_at, paused_reason) = ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14),
                 revision = revision + 1, claimed_until = NULL, updated_at = now()
             WHERE id = $15 AND revision = $16",
        );
        Ok(query.bind(id).bind(revision).execute(&mut *self.0).await?.into())
    }
}

impl Store {
    /// With `updated_at`, only if it has not been changed since.
    pub async fn delete_schedule(&self, id: ScheduleId, updated_at: Option<Timestamp>) -> Result<Write> {
        let query = sqlx::query(
            "DELETE FROM runwire.schedules WHERE id = $1 AND updated_at = coalesce($2, updated_at)",
        );
        Ok(query.bind(id).bind(updated_at).execute(&mut *self.acquire().await?).await?.into())
    }
}
