//! A list that reads an index first brings it up to date, so that it misses nothing.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::{Error, Result};
use crate::store::{Backlog, StoreError};

/// How long a request works on an index. Housekeeping does the rest.
const TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_DELAY: Duration = Duration::from_millis(20);

pub async fn catch_up<F: Future<Output = Result<Backlog, StoreError>>>(batch: impl Fn() -> F) -> Result<()> {
    let deadline = Instant::now() + TIMEOUT;
    while Instant::now() < deadline {
        match batch().await? {
            Backlog::Done => return Ok(()),
            Backlog::More => {}
            Backlog::Busy => sleep(RETRY_DELAY).await,
        }
    }
    Err(Error::Indexing)
}
