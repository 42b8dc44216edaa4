//! Connecting, and the connections that the rest of the store uses.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, anyhow};
use sqlx::{
    ConnectOptions, Connection, PgConnection, Postgres, pool::PoolConnection, postgres::PgConnectOptions,
};
use tokio::time::timeout;

use super::{
    Result, StoreError,
    options::{parse, remedy},
    pool::Pool,
    probe,
};
use crate::{
    config::Secret,
    domain::Owner,
    shares::{FairSemaphore, Permit},
    store::runs::arrivals::Arrivals,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Store {
    pub(in crate::store) pool: Arc<Pool>,
    pub(in crate::store) direct: Arc<PgConnectOptions>,
    /// Whether the pool's connections may lead to a pooler, which the direct ones pass by.
    pub(super) behind_pooler: bool,
    pub(in crate::store) webhooks: Arc<[String]>,
    pub(in crate::store) arrivals: Arc<Arrivals>,
    list_turns: Arc<FairSemaphore>,
    pub(in crate::store) large_run_turns: Arc<FairSemaphore>,
}

impl Store {
    /// Tries both URLs, to fail early and with the cause. It changes nothing in the database.
    pub async fn connect(url: &Secret, direct_url: &Secret, connections: u32) -> anyhow::Result<Self> {
        let options = parse(url).context("DATABASE_URL is not a valid Postgres URL")?;
        let direct = parse(direct_url).context("DATABASE_DIRECT_URL is not a valid Postgres URL")?;
        let behind_pooler = url.expose() != direct_url.expose();
        let mut pair = [open(&direct).await?, open(&direct).await?];
        probe::ensure_sessions(&mut pair).await?;
        if behind_pooler {
            close(pair).await?;
            pair = [open(&options).await?, open(&options).await?];
        }
        probe::ensure_supported(&mut pair).await?;
        close(pair).await?;

        let pool = Arc::new(Pool::new(options, connections));
        Ok(Self {
            pool,
            direct: Arc::new(direct),
            behind_pooler,
            webhooks: Arc::default(),
            arrivals: Arc::default(),
            list_turns: Arc::new(FairSemaphore::for_part_of(connections, 2)),
            large_run_turns: Arc::new(FairSemaphore::for_part_of(connections, 5)),
        })
    }

    /// Makes each pause and end that is appended through this store queue a delivery for these webhooks.
    pub fn with_webhooks(self, webhooks: Arc<[String]>) -> Self {
        Self { webhooks, ..self }
    }

    /// A list, a search or an export holds this while it reads, so that together they leave half of the pool for runs.
    pub async fn list_turn(&self, owner: &Owner) -> Permit {
        self.list_turns.acquire(owner).await
    }

    /// Where the database is, without the password.
    pub fn address(&self) -> String {
        address(&self.pool.options())
    }

    pub fn is_reachable(&self) -> bool {
        self.pool.is_reachable()
    }

    /// Resolves the next time that the database stops answering without closing its connections.
    pub async fn outage(&self) {
        self.pool.outage().await;
    }

    /// Abandons `operation` at the next [`Self::outage`]. A write may or may not have committed.
    pub async fn with_outage_deadline<T, E: From<StoreError>>(
        &self,
        operation: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        self.pool.with_outage_deadline(operation).await
    }

    pub(in crate::store) async fn acquire(&self) -> Result<PoolConnection<Postgres>> {
        Ok(self.pool.get().await?.acquire().await?)
    }

    pub(in crate::store) fn dedicated(&self) -> Dedicated {
        Dedicated { options: self.pool.options(), idle: None }
    }
}

/// A connection outside the pool, for work that load must not starve.
pub struct Dedicated {
    options: Arc<PgConnectOptions>,
    idle: Option<PgConnection>,
}

impl Dedicated {
    /// Lends the connection. One that is not put back, after an error or a timeout, is replaced.
    pub async fn take(&mut self) -> Result<PgConnection> {
        match self.idle.take() {
            Some(connection) => Ok(connection),
            // Even a refusal, such as a changed password, must not fail the runs that wait for it.
            None => self.options.connect().await.map_err(|error| StoreError::Unavailable(error.to_string())),
        }
    }

    pub async fn close(&mut self) {
        if let Some(connection) = self.idle.take() {
            timeout(CONNECT_TIMEOUT, connection.close()).await.ok();
        }
    }

    pub fn put_back(&mut self, connection: PgConnection) {
        self.idle = Some(connection);
    }
}

fn address(options: &PgConnectOptions) -> String {
    let database = options.get_database().unwrap_or(options.get_username());
    match options.get_socket() {
        Some(folder) => format!("{database} on {}", folder.display()),
        None => format!("{database} on {}:{}", options.get_host(), options.get_port()),
    }
}

pub async fn open(options: &PgConnectOptions) -> anyhow::Result<PgConnection> {
    let cause = match timeout(CONNECT_TIMEOUT, options.connect()).await {
        Ok(Ok(connection)) => return Ok(connection),
        Ok(Err(error)) => error.to_string(),
        Err(_) => format!("no answer within {} s", CONNECT_TIMEOUT.as_secs()),
    };
    let remedy = remedy(&cause).map(|remedy| format!(". {remedy}")).unwrap_or_default();
    Err(anyhow!("cannot connect to the database {}: {cause}{remedy}", address(options)))
}

async fn close([first, second]: [PgConnection; 2]) -> sqlx::Result<()> {
    first.close().await?;
    second.close().await
}
