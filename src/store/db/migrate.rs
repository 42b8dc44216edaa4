//! Bringing the schema up to date, unless this binary is too old for it.

use std::time::Duration;

use anyhow::{Context, ensure};
use sqlx::{Connection, PgConnection};

use super::{Store, connect::open, functions};
use crate::{domain::Timestamp, store::upgrade};

/// A binary that lacks this migration cannot run on the current schema.
const OLDEST_MIGRATION: i64 = 22;
const LEASE_POLL_INTERVAL: Duration = Duration::from_millis(200);

impl Store {
    /// Brings the tables, the functions and the stored data up to date. Nodes that start together take turns, and one
    /// that is stopped halfway leaves the rest to the next. `key_names` are the tables of `[auth.keys]`.
    pub async fn migrate(&self, key_names: &[&str]) -> anyhow::Result<()> {
        let mut connection = open(&self.direct).await?;
        // The lock lasts until the connection is closed.
        sqlx::query("SELECT pg_advisory_lock(hashtextextended('runwire schema', 2))")
            .execute(&mut connection)
            .await?;
        if ensure_compatible(&mut connection).await?.is_some() {
            ensure_no_older_node(&mut connection).await?;
        }
        apply_migrations(&mut connection).await?;
        functions::install(&mut connection).await?;
        upgrade::convert_old_data(self, &mut connection, key_names)
            .await
            .context("cannot convert the data of an earlier release")?;
        Ok(connection.close().await?)
    }

    /// Tries the direct connection, and fails if this binary is too old for the schema.
    pub async fn check(&self) -> anyhow::Result<()> {
        ensure_compatible(&mut open(&self.direct).await?).await.map(drop)
    }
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
