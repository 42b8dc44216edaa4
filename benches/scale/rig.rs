//! The benchmark's Postgres and provider, and a fresh database for each load.

use std::{
    cell::Cell,
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    process::ExitStatus,
    time::Duration,
};

use anyhow::{Result, bail};
use runwire::PrivatePostgres;
use sqlx::{AssertSqlSafe, PgPool};
use tempfile::TempDir;
use tokio::sync::watch;
use url::Url;

use crate::{node::Node, overload::neighbour::Neighbour, provider::Provider};

/// An aggregate for [`Database::statements`].
pub const PAGES_PER_CALL: &str = "sum(shared_blks_hit + shared_blks_read) / sum(calls)";
/// A query for the bytes of all tables and their indexes.
pub const SIZE: &str = "SELECT sum(pg_total_relation_size(oid)) FROM pg_class
                        WHERE relnamespace = 'runwire'::regnamespace AND relkind = 'r'";
/// For a load that has inserted many threads, and is not to measure their indexing.
pub const SKIP_INDEXING: &str = "DELETE FROM runwire.unindexed_threads";

pub struct Rig {
    folder: TempDir,
    postgres: PrivatePostgres,
    admin: PgPool,
    pub provider: Provider,
    pub neighbour: Neighbour,
    databases: Cell<u32>,
    deaths: watch::Sender<Option<ExitStatus>>,
}

pub struct Database {
    pub url: String,
    pub pool: PgPool,
}

impl Rig {
    pub async fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        // Under root, Postgres runs as a user of its own.
        fs::set_permissions(&folder, Permissions::from_mode(0o755))?;
        let data = folder.path().join("data");
        let postgres = PrivatePostgres::start(&data).await?;
        let admin = PgPool::connect(postgres.url().expose()).await?;
        sqlx::raw_sql("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements, auto_explain")
            .execute(&admin)
            .await?;
        admin.close().await;
        postgres.stop().await;

        let postgres = PrivatePostgres::start(&data).await?;
        let admin = PgPool::connect(postgres.url().expose()).await?;
        Ok(Self {
            folder,
            postgres,
            admin,
            provider: Provider::start().await?,
            neighbour: Neighbour::start().await?,
            databases: Cell::new(0),
            deaths: watch::Sender::new(None),
        })
    }

    pub async fn stop(self) {
        self.postgres.stop().await;
    }

    pub async fn database(&self) -> Result<Database> {
        let number = self.databases.replace(self.databases.get() + 1);
        for statement in [
            format!("DROP DATABASE IF EXISTS load_{} WITH (FORCE)", number.wrapping_sub(1)),
            format!("CREATE DATABASE load_{number}"),
            "CHECKPOINT".into(),
        ] {
            sqlx::raw_sql(AssertSqlSafe(statement)).execute(&self.admin).await?;
        }
        let mut url = Url::parse(self.postgres.url().expose())?;
        url.set_path(&format!("load_{number}"));
        let pool = PgPool::connect(url.as_str()).await?;
        sqlx::raw_sql("CREATE EXTENSION pg_stat_statements").execute(&pool).await?;
        Ok(Database { url: url.into(), pool })
    }

    /// A server with default settings, except that it takes runs at any rate.
    pub async fn node(&self, database: &Database) -> Result<Node> {
        self.node_with(database, "").await
    }

    /// `more` is further settings, as dotted keys.
    pub async fn node_with(&self, database: &Database, more: &str) -> Result<Node> {
        self.node_in(&[("DATABASE_URL", &database.url)], more).await
    }

    /// `variables` is the node's environment.
    pub async fn node_in(&self, variables: &[(&str, &str)], more: &str) -> Result<Node> {
        let config = self.folder.path().join("runwire.toml");
        let settings = format!(
            "providers.mock.protocol = 'openai-chat'
             providers.mock.base_url = '{}'
             models.'mock/small'.context_window = 8000
             models.'mock/metered' = {{ context_window = 8000, price = {{ input = 1, output = 4 }} }}
             agents.default.model = 'mock/any'
             limits.runs_per_minute = 1000000
             {more}",
            self.provider.url
        );
        fs::write(&config, settings)?;
        Node::start(&config, variables, self.deaths.clone()).await
    }

    /// Without this, a load that waits on the database would never end.
    pub async fn unless_a_node_dies<T>(&self, load: impl Future<Output = Result<T>>) -> Result<T> {
        let mut deaths = self.deaths.subscribe();
        tokio::select! {
            biased;
            Ok(status) = deaths.wait_for(Option::is_some) => {
                let log = fs::read_to_string(self.folder.path().join("runwire.log"))?;
                bail!("a node died ({}):\n{log}", status.unwrap_or_default())
            }
            result = load => result,
        }
    }

    /// The CPU time of all Postgres processes so far, in milliseconds.
    pub fn postgres_cpu(&self) -> Result<f64> {
        let pid_file = fs::read_to_string(self.folder.path().join("data/postgres/data/postmaster.pid"))?;
        let postmaster = pid_file.lines().next().unwrap_or_default();
        let mut nanoseconds = 0.0;
        for child in
            fs::read_to_string(format!("/proc/{postmaster}/task/{postmaster}/children"))?.split_whitespace()
        {
            // A process may have ended just now.
            let figures = fs::read_to_string(format!("/proc/{child}/schedstat")).unwrap_or_default();
            nanoseconds +=
                figures.split(' ').next().and_then(|figure| figure.parse::<f64>().ok()).unwrap_or(0.0);
        }
        Ok(nanoseconds / 1e6)
    }

    pub fn postgres_log(&self) -> Result<String> {
        Ok(fs::read_to_string(self.folder.path().join("data/postgres.log"))?)
    }
}

impl Database {
    pub async fn execute(&self, statement: impl Into<String>) -> Result<()> {
        sqlx::raw_sql(AssertSqlSafe(statement.into())).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn figure(&self, query: impl Into<String>) -> Result<f64> {
        let query = format!("SELECT coalesce(({}), 0)::float8", query.into());
        Ok(sqlx::query_scalar(AssertSqlSafe(query)).fetch_one(&self.pool).await?)
    }

    pub async fn reset_statistics(&self) -> Result<()> {
        self.execute("SELECT pg_stat_statements_reset()").await
    }

    /// An aggregate over the server's statements that contain `fragment`, since the last reset.
    pub async fn statements(&self, aggregate: &str, fragment: &str) -> Result<f64> {
        self.figure(format!(
            "SELECT {aggregate} FROM pg_stat_statements WHERE query LIKE '%{fragment}%' AND query NOT LIKE '%pg_stat_statements%'"
        ))
        .await
    }

    /// Of the claims that an idle node polls with.
    pub async fn pages_per_claim(&self) -> Result<f64> {
        // Each connection's first claim also makes the plans, so only the cheapest round counts.
        let mut least = f64::INFINITY;
        for _ in 0..4 {
            self.reset_statistics().await?;
            while self.statements("sum(calls)", "runwire.claim(").await? < 5.0 {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            least = least.min(self.statements(PAGES_PER_CALL, "runwire.claim(").await?);
        }
        Ok(least)
    }

    pub async fn wait_until_packed(&self) -> Result<()> {
        self.wait_until_none("runwire.queue").await?;
        self.wait_until_none("runwire.unpacked_logs").await
    }

    /// `rows` is what follows a query's `FROM`.
    pub async fn wait_until_none(&self, rows: &str) -> Result<()> {
        while self.figure(format!("SELECT 1 FROM {rows} LIMIT 1")).await? > 0.0 {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Ok(())
    }
}
