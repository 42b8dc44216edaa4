//! What start-up finds out about the database, and any pooler before it, from two open connections.

use anyhow::{Result, bail, ensure};
use sqlx::{Connection, PgConnection, Row};

const OLDEST_POSTGRES: i32 = 15;

/// Fails unless each connection keeps a backend to itself, as LISTEN and the migrations' lock need.
pub async fn ensure_sessions([first, second]: &mut [PgConnection; 2]) -> Result<()> {
    // A transaction pooler lends either the backend that was used last, or each in turn.
    let own = backend(first).await?;
    ensure!(
        backend(first).await? == own && backend(second).await? != own && backend(first).await? == own,
        "the database URL leads to a pooler in transaction mode, through which LISTEN and migrations do not work. \
         Keep it in DATABASE_URL, and set DATABASE_DIRECT_URL to Postgres itself or to a pooler in session mode"
    );
    Ok(())
}

/// Not prepared, since the pooler may not support that.
async fn backend(connection: &mut PgConnection) -> Result<i32> {
    Ok(sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(connection).await?.try_get(0)?)
}

/// Fails if Postgres is too old, or if a pooler mixes up the two connections' prepared statements.
pub async fn ensure_supported(pair: &mut [PgConnection; 2]) -> Result<()> {
    // A prepared statement exists already, or does not exist.
    const MIXED_UP: [&str; 2] = ["42P05", "26000"];
    let mut versions = Vec::new();
    for connection in &mut *pair {
        let query = sqlx::query_scalar("SELECT current_setting('server_version_num')::int / 10000");
        versions.push(query.fetch_one(connection).await);
    }
    for connection in pair {
        // Such a pooler would leave the statement on a backend that others use.
        connection.clear_cached_statements().await?;
    }
    for version in versions {
        let version: i32 = match version {
            Err(sqlx::Error::Database(error))
                if error.code().is_some_and(|code| MIXED_UP.contains(&&*code)) =>
            {
                bail!(
                    "DATABASE_URL leads to a pooler that does not keep prepared statements. Use session mode, or \
                 PgBouncer 1.21 or later with max_prepared_statements = 200"
                )
            }
            version => version?,
        };
        ensure!(
            version >= OLDEST_POSTGRES,
            "the database is Postgres {version}; Runwire needs {OLDEST_POSTGRES} or later"
        );
    }
    Ok(())
}
