//! Follows one run's log: from the hub when it can, from Postgres when it is behind.

use super::hub::Subscription;
use crate::{
    domain::{Chunk, Event, RunKey},
    store::{LogState, Store, retry_until_available},
};

/// Holds a position and nothing else, so one that stops reading costs nobody anything.
pub struct Reader {
    store: Store,
    subscription: Subscription,
    seq: i64,
}

pub enum Read {
    /// Everything that is ready, up to a bounded size.
    Events(Vec<Chunk>),
    /// `execution_complete` has been read.
    End,
    /// There is no more to be had here: the thread was deleted, the events expired, or the node is stopping.
    Closed,
}

impl Reader {
    pub(super) fn new(store: Store, subscription: Subscription, seq: i64) -> Self {
        Self { store, subscription, seq }
    }

    pub fn key(&self) -> RunKey {
        self.subscription.topic.key
    }

    /// Waits for the next events, through a database outage too. Safe to cancel.
    pub async fn next(&mut self) -> Read {
        loop {
            let behind = {
                let tail = self.subscription.tail.borrow_and_update();
                if tail.state >= Some(LogState::Expired) {
                    return Read::Closed;
                }
                let chunks = tail.after(self.seq);
                if let Some(last) = chunks.last() {
                    self.seq = last.last_seq;
                    return Read::Events(chunks);
                }
                match tail.state {
                    Some(LogState::Ended) if self.seq >= tail.head => return Read::End,
                    _ if tail.closed => return Read::Closed,
                    state => state.is_some() && self.seq < tail.head,
                }
            };
            if behind {
                return self.read_page().await;
            }
            if self.subscription.tail.changed().await.is_err() {
                return Read::Closed;
            }
        }
    }

    /// Reads on until an event of one of these kinds has passed. Returns `false` if there is no more to read.
    pub async fn skip_to(&mut self, kinds: &[&str]) -> bool {
        let is_wanted = |line: &[u8]| kinds.iter().any(|kind| kind.as_bytes() == Event::kind_of(line));
        while let Read::Events(chunks) = self.next().await {
            if chunks.iter().flat_map(Chunk::events).any(|(_, line)| is_wanted(line)) {
                return true;
            }
        }
        false
    }

    async fn read_page(&mut self) -> Read {
        let store = &self.store;
        let key = self.key();
        let seq = self.seq;
        match retry_until_available(|| store.with_outage_deadline(store.read_log(key, seq)))
            .await
            .map(|page| page.chunk)
        {
            Ok(Some(chunk)) => {
                self.seq = chunk.last_seq;
                Read::Events(vec![chunk])
            }
            Ok(None) => Read::Closed,
            Err(error) => {
                tracing::error!(thread_id = %key.thread_id, turn = key.turn, %error, "cannot read a log");
                Read::Closed
            }
        }
    }
}
