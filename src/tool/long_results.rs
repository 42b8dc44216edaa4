//! Counts a tool's result against `memory_bytes` while more of it arrives than its run has reserved. That happens where
//! a result must be read whole before it can be cut: an MCP message, and a text that is saved as a file.

use std::sync::Arc;

use reqwest::Response;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::shares::{Held, MemoryBudget};

/// A result is held as it came, as cleaned text, and as it is parsed.
const COPIES: usize = 3;

#[derive(Clone)]
pub struct LongResults {
    memory: MemoryBudget,
    reserved_bytes: usize,
    /// Without room, one result at a time goes on. Half-read results could otherwise all wait for each other.
    overflow: Arc<Semaphore>,
}

/// One result's memory. Keep it until the result has been cut.
pub struct Arrival {
    results: LongResults,
    held: Held,
    overflow: Option<OwnedSemaphorePermit>,
}

impl LongResults {
    pub fn new(memory: MemoryBudget, reserved_bytes: usize) -> Self {
        Self { memory, reserved_bytes, overflow: Arc::new(Semaphore::new(1)) }
    }

    pub fn begin(&self) -> Arrival {
        Arrival { results: self.clone(), held: self.memory.nothing(), overflow: None }
    }
}

impl Arrival {
    /// Waits until the `bytes` that are buffered now are counted.
    pub async fn cover(&mut self, bytes: usize) {
        if bytes <= self.results.reserved_bytes {
            self.held.set(0);
            self.overflow = None;
            return;
        }
        if self.overflow.is_none() && !self.held.try_reach(COPIES * bytes) {
            self.overflow = self.results.overflow.clone().acquire_owned().await.ok();
        }
        self.held.set(COPIES * bytes);
    }

    /// Adds to `body` until that has passed `limit`, or the response has ended.
    pub async fn read_past(
        &mut self,
        response: &mut Response,
        body: &mut Vec<u8>,
        limit: usize,
    ) -> reqwest::Result<()> {
        while body.len() <= limit
            && let Some(chunk) = response.chunk().await?
        {
            self.cover(body.len() + chunk.len()).await;
            body.extend_from_slice(&chunk);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const MIB: usize = 1 << 20;

    #[test]
    fn without_room_one_result_goes_on_and_the_next_waits_for_it() {
        let memory = MemoryBudget::new(16 * MIB);
        let results = LongResults::new(memory.clone(), MIB);
        let [mut first, mut second, mut third] = [(); 3].map(|()| results.begin());
        assert!(first.cover(4 * MIB).now_or_never().is_some());
        assert!(second.cover(4 * MIB).now_or_never().is_some());
        assert!(third.cover(MIB).now_or_never().is_some());
        assert_eq!(memory.held(), 24 * MIB);

        let mut waiting = Box::pin(third.cover(2 * MIB));
        assert!(waiting.as_mut().now_or_never().is_none());
        drop(second);
        assert!(waiting.now_or_never().is_some());
        assert_eq!(memory.held(), 18 * MIB);
    }
}
