//! LISTEN and NOTIFY, on one channel.

use std::{sync::Arc, time::Duration};

use sqlx::postgres::{PgListener, PgPoolOptions};
use tokio::time::timeout;

use super::{Pool, Result, Store, StoreError};

const CHANNEL: &str = "runwire";
/// After this much silence, a listener checks that its connection is alive.
const QUIET: Duration = Duration::from_secs(15);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Listener {
    connection: PgListener,
    pool: Arc<Pool>,
}

impl Store {
    /// Each payload must be shorter than 8,000 bytes.
    pub async fn notify(&self, payloads: &[String]) -> Result<()> {
        sqlx::query("SELECT pg_notify($1, payload) FROM unnest($2::text[]) payload")
            .bind(CHANNEL)
            .bind(payloads)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    pub async fn listen(&self) -> Result<Listener> {
        let pool = PgPoolOptions::new().max_connections(1).connect_lazy_with((*self.direct).clone());
        let connect = async {
            let mut listener = PgListener::connect_with(&pool).await?;
            listener.eager_reconnect(false);
            listener.listen(CHANNEL).await?;
            Ok(Listener { connection: listener, pool: self.pool.clone() })
        };
        timeout(ANSWER_TIMEOUT, connect).await.unwrap_or_else(|_| Err(StoreError::no_answer()))
    }
}

impl Listener {
    /// The next payload, or `None` once the connection has ended or stalled.
    pub async fn next(&mut self) -> Option<String> {
        loop {
            if let Ok(received) = timeout(QUIET, self.connection.try_recv()).await {
                let Ok(Some(notification)) = received else {
                    // This is the only idle connection that is read, and so the first to learn of a restart.
                    self.pool.note_disconnect();
                    return None;
                };
                return Some(notification.payload().into());
            }
            timeout(ANSWER_TIMEOUT, sqlx::query("SELECT").execute(&mut self.connection)).await.ok()?.ok()?;
        }
    }
}
