//! How this node and the deployment are doing.

use std::time::Duration;

use tokio::time::timeout;

use super::{Caller, Error, Result, Service};
use crate::telemetry::metrics;

/// Counting runs gives up after this long, since the node's own metrics matter most when the database is in trouble.
const COUNT_TIMEOUT: Duration = Duration::from_secs(2);
/// The log notices within this time that the database has come back.
const RECOVERY_WAIT: Duration = Duration::from_millis(300);

impl Service {
    pub fn ensure_ready(&self) -> Result<()> {
        self.ensure_not_draining()?;
        if !self.store.is_reachable() {
            return Err(Error::DatabaseUnavailable);
        }
        if self.log.health().is_writable() { Ok(()) } else { Err(Error::LogUnwritable) }
    }

    pub(super) async fn ensure_takes_runs(&self) -> Result<()> {
        self.ensure_not_draining()?;
        timeout(RECOVERY_WAIT, self.log.health().writable()).await.or_else(|_| self.ensure_ready())
    }

    pub fn ensure_not_draining(&self) -> Result<()> {
        if self.worker.is_draining() { Err(Error::Draining) } else { Ok(()) }
    }

    /// Resolves the next time that the database stops answering without closing its connections.
    pub async fn outage(&self) {
        self.store.outage().await;
    }

    /// Renders the metrics in Prometheus's text format.
    pub async fn metrics(&self, caller: &Caller, open_streams: usize) -> Result<String> {
        caller.ensure_operator()?;
        let unfinished = timeout(COUNT_TIMEOUT, self.store.count_unfinished_runs()).await;
        let unfinished = unfinished.ok().and_then(Result::ok).unwrap_or_default();
        Ok(metrics::render(open_streams, &self.runtime.memory, &unfinished))
    }
}
