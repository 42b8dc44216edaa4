//! What can go wrong in the store, and which of it passes by itself.

use std::time::Duration;

use crate::domain::RunId;

const RETRY_DELAY: Duration = Duration::from_millis(250);
/// A connection that was cut without a word would otherwise hold its caller until TCP gives up.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// Trying again may work. A write may or may not have committed.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    #[error("no such {0}")]
    NotFound(&'static str),
    #[error("run {0} has not finished")]
    ThreadBusy(RunId),
    #[error("another request has changed the chat")]
    ChatMoved,
    #[error("{0} runs are already queued")]
    QueueFull(usize),
    #[error("the idempotency key belongs to another request")]
    KeyReused,
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("stored data does not decode: {0}")]
    Corrupt(String),
}

impl StoreError {
    pub(super) fn silent() -> Self {
        Self::Unavailable("it does not answer".into())
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls};
        // Connection, transaction state (read-only, timed out), deadlock, resources, locks, shutdown, I/O.
        const PASSING_CLASSES: [&str; 7] = ["08", "25", "40", "53", "55", "57", "58"];
        let passing = match &error {
            Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed => true,
            Database(error) => {
                error.code().is_some_and(|code| PASSING_CLASSES.iter().any(|c| code.starts_with(c)))
            }
            _ => false,
        };
        if passing { Self::Unavailable(error.to_string()) } else { Self::Sql(error) }
    }
}

impl From<serde_json::Error> for StoreError {
    // Serde's own message may quote what a user wrote.
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(format!("{:?} error at byte {}", error.classify(), error.column()))
    }
}

/// Repeats an operation, which must be safe to repeat, for as long as the database is away.
pub async fn patiently<T, F>(mut operation: impl FnMut() -> F) -> Result<T, StoreError>
where
    F: Future<Output = Result<T, StoreError>>,
{
    loop {
        // Boxed, or every idle stream and run would carry the query's state.
        match tokio::time::timeout(PATIENCE, Box::pin(operation())).await {
            Ok(Err(StoreError::Unavailable(_))) | Err(_) => tokio::time::sleep(RETRY_DELAY).await,
            Ok(result) => return result,
        }
    }
}
