//! The pool, and what the lease's heartbeat has learned about the way to the database.
//!
//! A database that restarts closes its connections, and every caller gets an error. One that fails over
//! or drops off the network closes nothing, and callers would wait until TCP gives up, many minutes later.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use parking_lot::RwLock;
use sqlx::{
    Connection, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};
use tokio::{sync::Notify, time::timeout};

use super::{Result, StoreError};

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection that was in use more recently than this is not pinged first.
const TRUSTED_IDLE: Duration = Duration::from_millis(500);
/// A firewall may have forgotten one idle connection, while others work.
const PING_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Pool {
    pool: RwLock<PgPool>,
    reachable: AtomicBool,
    outage: Notify,
}

impl Pool {
    pub fn new(options: PgConnectOptions, connections: u32) -> Self {
        let pool = PgPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(ACQUIRE_TIMEOUT)
            .test_before_acquire(false)
            .before_acquire(|connection, age| {
                Box::pin(async move {
                    Ok(age.idle_for < TRUSTED_IDLE
                        || matches!(timeout(PING_TIMEOUT, connection.ping()).await, Ok(Ok(()))))
                })
            })
            // Or each connection would keep buffers for the largest message that it has ever carried.
            .after_release(|connection, _| {
                connection.shrink_buffers();
                Box::pin(async { Ok(true) })
            })
            .connect_lazy_with(options);
        Self { pool: RwLock::new(pool), reachable: AtomicBool::new(true), outage: Notify::new() }
    }

    pub fn options(&self) -> Arc<PgConnectOptions> {
        self.pool.read().connect_options()
    }

    /// Fails at once during an outage.
    pub fn get(&self) -> Result<PgPool> {
        if self.is_reachable() { Ok(self.pool.read().clone()) } else { Err(StoreError::no_answer()) }
    }

    pub fn is_reachable(&self) -> bool {
        self.reachable.load(Ordering::Relaxed)
    }

    pub fn set_reachable(&self, reachable: bool) {
        self.reachable.store(reachable, Ordering::Relaxed);
    }

    /// Gives up on every open connection. The pool is replaced, since one that hangs never frees its place.
    pub fn note_outage(&self) {
        self.set_reachable(false);
        let mut pool = self.pool.write();
        *pool = pool.options().clone().connect_lazy_with((*pool.connect_options()).clone());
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
