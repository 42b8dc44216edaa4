//! What can go wrong in the store, and which of it is transient.

use std::time::Duration;

use crate::{shares::Shortage, telemetry::metrics};

const RETRY_DELAY: Duration = Duration::from_millis(250);
/// A connection that was dropped silently would otherwise hold its caller until TCP gives up.
pub const QUERY_TIMEOUT: Duration = Duration::from_secs(30);

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// Trying again may work. A write may or may not have committed.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    #[error("no such {0}")]
    NotFound(&'static str),
    #[error("another request has changed the chat")]
    Conflict,
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("stored data does not decode: {0}")]
    Corrupt(String),
    #[error(transparent)]
    Memory(#[from] Shortage),
}

impl StoreError {
    /// Whether a write was refused for what it holds. Any other refusal would meet every write.
    pub fn is_about_the_data(&self) -> bool {
        // Bad data, a duplicate or missing key, a failed CHECK, a value beyond Postgres's limits.
        const CODES: [&str; 5] = ["22", "23503", "23505", "23514", "54"];
        match self {
            Self::Sql(sqlx::Error::Database(error)) => {
                error.code().is_some_and(|code| CODES.iter().any(|it| code.starts_with(it)))
            }
            Self::Unavailable(_) => false,
            _ => true,
        }
    }

    /// Logs and counts it as a failure of a background job.
    pub fn report_for(&self, job: &'static str) {
        metrics::job_failure(job);
        match self {
            Self::Unavailable(_) => tracing::warn!(job, error = %self, "a housekeeping job will try again"),
            _ => tracing::error!(job, error = %self, "a housekeeping job has failed"),
        }
    }

    pub fn no_answer() -> Self {
        Self::Unavailable("it does not answer".into())
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls};
        // Connection, transaction state (read-only, timed out), deadlock, resources, locks, shutdown, I/O.
        const TRANSIENT_CLASSES: [&str; 7] = ["08", "25", "40", "53", "55", "57", "58"];
        let transient = match &error {
            Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed => true,
            Database(error) => {
                error.code().is_some_and(|code| TRANSIENT_CLASSES.iter().any(|c| code.starts_with(c)))
            }
            _ => false,
        };
        if transient { Self::Unavailable(error.to_string()) } else { Self::Sql(error) }
    }
}

impl From<serde_json::Error> for StoreError {
    // Serde's own message may quote what a user wrote.
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(format!("{:?} error at byte {}", error.classify(), error.column()))
    }
}

/// Repeats an operation, which must be safe to repeat, for as long as the database is away.
pub async fn retry_until_available<T, F>(mut operation: impl FnMut() -> F) -> Result<T, StoreError>
where
    F: Future<Output = Result<T, StoreError>>,
{
    loop {
        // Boxed, or every idle stream and run would carry the query's state.
        match tokio::time::timeout(QUERY_TIMEOUT, Box::pin(operation())).await {
            Ok(Err(StoreError::Unavailable(_))) | Err(_) => tokio::time::sleep(RETRY_DELAY).await,
            Ok(result) => return result,
        }
    }
}
