//! The pool, and what the lease's heartbeat has learned about the way to the database.
//!
//! A database that restarts closes its connections, and every caller gets an error. One that fails over
//! or drops off the network closes nothing, and callers would wait until TCP gives up, many minutes later.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use futures_util::future::{join_all, try_join_all};
use parking_lot::{Mutex, RwLock};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, PgPool, Postgres, SqlSafeStr, SqlStr,
    pool::PoolConnection,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio::{
    sync::{Notify, watch},
    time::timeout,
};

use super::{QUERY_TIMEOUT, Result, StoreError};

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(10);
/// A ping costs a round trip, so a connection that was in use more recently than this gets none.
const TRUSTED_IDLE: Duration = Duration::from_secs(10);
/// The heartbeat finds a database that has just come back well within this time.
const RECOVERY_WAIT: Duration = Duration::from_secs(1);
/// A firewall may have forgotten one idle connection, while others work.
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// The lease's, the listener's and the two of the log's writer.
const CONNECTIONS_OUTSIDE: usize = 4;
/// The pool keeps trying to connect while the database has no connection to spare.
const WARM_UP_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Pool {
    pool: RwLock<PgPool>,
    reachable: watch::Sender<bool>,
    /// When the database last closed a connection. One that has not been used since is pinged first.
    disconnected_at: Arc<Mutex<Instant>>,
    outage: Notify,
    /// The statements that each connection prepares ahead.
    statements: Arc<OnceLock<Vec<SqlStr>>>,
}

impl Pool {
    pub fn new(options: PgConnectOptions, connections: u32) -> Self {
        let disconnected_at = Arc::new(Mutex::new(Instant::now()));
        let disconnect = disconnected_at.clone();
        let statements = Arc::new(OnceLock::new());
        let to_prepare = statements.clone();
        let pool = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false)
            .before_acquire(move |connection, age| {
                let trusted = age.idle_for < TRUSTED_IDLE.min(disconnect.lock().elapsed());
                Box::pin(async move {
                    Ok(trusted || matches!(timeout(PING_TIMEOUT, connection.ping()).await, Ok(Ok(()))))
                })
            })
            .after_release(move |connection, _| {
                // Or each connection would keep buffers for the largest message that it has ever carried.
                connection.shrink_buffers();
                let statements: Arc<OnceLock<Vec<SqlStr>>> = to_prepare.clone();
                Box::pin(async move {
                    // A new connection prepares only now, so that whoever opened it has not waited for that.
                    let statements = statements.get().map_or(&[][..], Vec::as_slice);
                    if connection.cached_statements_size() < statements.len() {
                        prepare(connection, statements).await?;
                    }
                    Ok(true)
                })
            })
            .connect_lazy_with(options);
        Self {
            pool: RwLock::new(pool),
            reachable: watch::Sender::new(true),
            disconnected_at,
            outage: Notify::new(),
            statements,
        }
    }

    /// Opens every connection, and prepares these statements on each. Connections that are opened later follow suit.
    /// If the database cannot spare them all, none is opened ahead.
    pub async fn prepare_everywhere(&self, statements: Vec<String>) {
        let statements = statements.into_iter().map(|text| AssertSqlSafe(text).into_sql_str());
        let statements = self.statements.get_or_init(|| statements.collect());
        let Ok(Ok(mut connections)) = timeout(WARM_UP_TIMEOUT, self.open_all()).await else {
            tracing::warn!(
                "cannot open all `database_connections` ahead; they will be opened as they are needed"
            );
            timeout(WARM_UP_TIMEOUT, self.replace().close()).await.ok();
            return;
        };
        // A connection that fails here is replaced, and the next one prepares by itself.
        let all = join_all(connections.iter_mut().map(|connection| prepare(connection, statements)));
        timeout(QUERY_TIMEOUT, all).await.ok();
    }

    /// Fails unless there is room for the connections outside the pool too.
    async fn open_all(&self) -> sqlx::Result<Vec<PoolConnection<Postgres>>> {
        let pool = self.pool.read().clone();
        let options = pool.connect_options();
        let (stand_ins, connections) = tokio::try_join!(
            try_join_all((0..CONNECTIONS_OUTSIDE).map(|_| options.connect())),
            try_join_all((0..pool.options().get_max_connections()).map(|_| pool.acquire())),
        )?;
        try_join_all(stand_ins.into_iter().map(PgConnection::close)).await?;
        Ok(connections)
    }

    /// Starts again with an empty pool, and returns the old one.
    fn replace(&self) -> PgPool {
        let mut pool = self.pool.write();
        let new = pool.options().clone().connect_lazy_with((*pool.connect_options()).clone());
        std::mem::replace(&mut pool, new)
    }

    pub fn options(&self) -> Arc<PgConnectOptions> {
        self.pool.read().connect_options()
    }

    /// During an outage it waits a moment for the heartbeat, and then fails.
    pub async fn get(&self) -> Result<PgPool> {
        if !self.is_reachable() {
            let mut reachable = self.reachable.subscribe();
            timeout(RECOVERY_WAIT, reachable.wait_for(|is| *is))
                .await
                .map_err(|_| StoreError::no_answer())?
                .ok();
        }
        Ok(self.pool.read().clone())
    }

    pub fn is_reachable(&self) -> bool {
        *self.reachable.borrow()
    }

    pub fn set_reachable(&self, reachable: bool) {
        self.reachable.send_replace(reachable);
    }

    /// One connection was closed from the other end, so the idle ones may have been too.
    pub fn note_disconnect(&self) {
        *self.disconnected_at.lock() = Instant::now();
    }

    /// Gives up on every open connection. The pool is replaced, since one that hangs never frees its place.
    pub fn note_outage(&self) {
        self.set_reachable(false);
        self.replace();
        self.outage.notify_waiters();
    }

    /// Resolves the next time that the heartbeat goes unanswered.
    pub async fn outage(&self) {
        self.outage.notified().await;
    }

    pub async fn with_outage_deadline<T, E: From<StoreError>>(
        &self,
        operation: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        tokio::select! {
            biased;
            result = operation => result,
            () = self.outage() => Err(StoreError::no_answer().into()),
        }
    }
}

async fn prepare(connection: &mut PgConnection, statements: &[SqlStr]) -> sqlx::Result<()> {
    for statement in statements {
        connection.prepare(statement.clone()).await?;
    }
    Ok(())
}
