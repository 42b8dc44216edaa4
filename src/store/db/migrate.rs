//! Bringing the schema up to date, unless this binary is too old for it.

use anyhow::{Context, ensure};
use sqlx::{Connection, PgConnection};

use super::{Store, connect::open};

impl Store {
    /// Applies the migrations that are missing. Nodes that start together take turns.
    pub async fn migrate(&self) -> anyhow::Result<()> {
        let mut connection = open(&self.direct).await?;
        ensure_compatible(&mut connection).await?;
        let mut migrator = sqlx::migrate!();
        // The application that shares this database may use sqlx too.
        migrator.dangerous_set_table_name("runwire._sqlx_migrations");
        // A newer node may have added some; `ensure_compatible` has ruled on that.
        migrator.set_ignore_missing(true);
        // Even with IF NOT EXISTS, creating a schema takes a privilege that the owner of an existing one may lack.
        let missing = sqlx::query_scalar("SELECT to_regnamespace('runwire') IS NULL")
            .fetch_one(&mut connection)
            .await?;
        if missing {
            migrator.create_schema("runwire");
        }
        migrator.run(&mut connection).await.context("cannot apply the migrations in the schema `runwire`")?;
        Ok(connection.close().await?)
    }

    /// Tries the direct connection, and fails if this binary is too old for the schema.
    pub async fn check(&self) -> anyhow::Result<()> {
        ensure_compatible(&mut open(&self.direct).await?).await
    }
}

async fn ensure_compatible(connection: &mut PgConnection) -> anyhow::Result<()> {
    let fresh = sqlx::query_scalar("SELECT to_regclass('runwire.compatibility') IS NULL")
        .fetch_one(&mut *connection)
        .await?;
    if fresh {
        return Ok(());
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
    Ok(())
}
