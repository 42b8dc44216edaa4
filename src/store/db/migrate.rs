//! Bringing the schema up to date, unless this binary is too old for it.

use std::time::Duration;

use anyhow::{Context, ensure};
use sqlx::{Connection, PgConnection};

use super::{Store, connect::open, functions};
use crate::{
    domain::Timestamp,
    store::upgrade::{self, FromFile},
};

/// A binary that lacks this migration cannot run on the current schema.
const OLDEST_MIGRATION: i64 = 39;
const LEASE_POLL_INTERVAL: Duration = Duration::from_millis(200);
const LOCK_RETRY_DELAY: Duration = Duration::from_secs(2);

impl Store {
    /// Brings the tables, the functions and the stored data up to date. Nodes that start together take turns, and one
    /// that is stopped halfway leaves the rest to the next.
    pub async fn migrate(&self, file: FromFile<'_>) -> anyhow::Result<()> {
        let mut connection = open(&self.direct).await?;
        // The lock lasts until the connection is closed.
        sqlx::query("SELECT pg_advisory_lock(hashtextextended('runwire schema', 2))")
            .execute(&mut connection)
            .await?;
        // While a statement waits for a table's lock, all later ones on that table wait behind it.
        sqlx::query("SET lock_timeout = '200ms'").execute(&mut connection).await?;
        let mut named = None;
        loop {
            match self.try_migrate(&mut connection, file).await {
                Err(error) if is_lock_timeout(&error) => {}
                result => break result?,
            }
            let holder = oldest_lock_holder(&mut connection).await?;
            if holder != named
                && let Some((pid, application)) = &holder
            {
                tracing::warn!(
                    pid,
                    application,
                    "the schema cannot change until this Postgres session ends its transaction"
                );
                named = holder;
            }
            tokio::time::sleep(LOCK_RETRY_DELAY).await;
        }
        Ok(connection.close().await?)
    }

    async fn try_migrate(&self, connection: &mut PgConnection, file: FromFile<'_>) -> anyhow::Result<()> {
        if ensure_compatible(connection).await?.is_some() {
            ensure_no_older_node(connection).await?;
        }
        apply_migrations(connection).await?;
        functions::install(connection)
            .await
            .context("cannot install the functions in the schema `runwire`")?;
        upgrade::convert_old_data(self, connection, file)
            .await
            .context("cannot convert the data of an earlier release")
    }

    /// Tries the direct connection, and fails if this binary is too old for the schema.
    pub async fn check(&self) -> anyhow::Result<()> {
        ensure_compatible(&mut open(&self.direct).await?).await.map(drop)
    }
}

fn is_lock_timeout(error: &anyhow::Error) -> bool {
    let mut of_postgres =
        error.chain().filter_map(|cause| cause.downcast_ref::<sqlx::Error>()?.as_database_error());
    of_postgres.any(|error| error.code().as_deref() == Some("55P03"))
}

/// The process id and the application's name of the session that has held a lock in the schema for longest.
async fn oldest_lock_holder(connection: &mut PgConnection) -> sqlx::Result<Option<(i32, String)>> {
    sqlx::query_as(
        "SELECT pid, coalesce(application_name, '') FROM pg_locks l JOIN pg_stat_activity a USING (pid)
         JOIN pg_class c ON c.oid = l.relation
         WHERE l.granted AND a.datname = current_database() AND c.relnamespace = to_regnamespace('runwire')
           AND pid <> pg_backend_pid()
         ORDER BY xact_start NULLS FIRST LIMIT 1",
    )
    .fetch_optional(connection)
    .await
}

async fn apply_migrations(connection: &mut PgConnection) -> anyhow::Result<()> {
    let mut migrator = sqlx::migrate!();
    // The application that shares this database may use sqlx too.
    migrator.dangerous_set_table_name("runwire._sqlx_migrations");
    // A newer node may have added some; `ensure_compatible` has ruled on that.
    migrator.set_ignore_missing(true);
    // Even with IF NOT EXISTS, creating a schema takes a privilege that the owner of an existing one may lack.
    let is_missing =
        sqlx::query_scalar("SELECT to_regnamespace('runwire') IS NULL").fetch_one(&mut *connection).await?;
    if is_missing {
        migrator.create_schema("runwire");
    }
    migrator.run(connection).await.context("cannot apply the migrations in the schema `runwire`")
}

/// Returns the oldest migration that the schema asks a binary to have, or `None` if there is no schema yet.
async fn ensure_compatible(connection: &mut PgConnection) -> anyhow::Result<Option<i64>> {
    let fresh = sqlx::query_scalar("SELECT to_regclass('runwire.compatibility') IS NULL")
        .fetch_one(&mut *connection)
        .await?;
    if fresh {
        return Ok(None);
    }
    let oldest: i64 = sqlx::query_scalar("SELECT oldest_migration FROM runwire.compatibility")
        .fetch_one(connection)
        .await?;
    let known = sqlx::migrate!().iter().map(|migration| migration.version).max().unwrap_or(0);
    ensure!(
        known >= oldest,
        "this binary is too old for the database: a newer Runwire has changed the schema, which now needs \
         migration {oldest}, and this one ends at {known}. Upgrade Runwire"
    );
    Ok(Some(oldest))
}

/// Fails if the migrations would take the schema from under a node of an older release. A node that was killed is
/// told from a live one by its lease, which then runs out without being renewed.
async fn ensure_no_older_node(connection: &mut PgConnection) -> anyhow::Result<()> {
    let mut first_seen = None;
    loop {
        let lease: Option<Timestamp> = sqlx::query_scalar(
            "SELECT max(lease_until) FROM runwire.nodes
             WHERE lease_until > now() AND (SELECT oldest_migration FROM runwire.compatibility) < $1",
        )
        .bind(OLDEST_MIGRATION)
        .fetch_one(&mut *connection)
        .await?;
        let Some(lease) = lease else { return Ok(()) };
        ensure!(
            lease <= *first_seen.get_or_insert(lease),
            "a node of an older release is using this database, and cannot run on the new schema. Stop all older \
             nodes, and then start this one. Unfinished runs wait in Postgres, and go on afterwards"
        );
        tokio::time::sleep(LEASE_POLL_INTERVAL).await;
    }
}
