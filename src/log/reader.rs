//! Follows one run's log: from the hub when it can, from Postgres when it is behind.

use std::time::Duration;

use tokio::time::timeout;

use super::hub::Subscription;
use crate::{
    domain::{Chunk, Event, Owner, RunKey},
    shares::{Unread, UnreadMemory},
    store::{LogState, Store, retry_until_available},
};

/// A reader that has found no memory for this long is closed, and its client resumes.
const MEMORY_TIMEOUT: Duration = Duration::from_secs(120);

/// Holds a position and no queue, so one that stops reading holds up nobody.
pub struct Reader {
    store: Store,
    subscription: Subscription,
    seq: i64,
    memory: UnreadMemory,
    owner: Owner,
    /// For the events that were given out last. They have been sent once more are asked for.
    unread: Option<Box<Unread>>,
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
    pub(super) fn new(
        store: Store,
        subscription: Subscription,
        seq: i64,
        memory: UnreadMemory,
        owner: Owner,
    ) -> Self {
        Self { store, subscription, seq, memory, owner, unread: None }
    }

    /// Whose memory it uses.
    pub fn owner(&self) -> &Owner {
        &self.owner
    }

    pub fn key(&self) -> RunKey {
        self.subscription.topic.key
    }

    /// Waits for the next events, through a database outage too. Safe to cancel.
    pub async fn next(&mut self) -> Read {
        self.unread = None;
        loop {
            let chunks = match self.look().await {
                Read::Events(chunks) => chunks,
                end => return end,
            };
            let bytes = chunks.iter().map(|chunk| chunk.lines.len()).sum();
            if self.try_hold(bytes) {
                self.seq = chunks.last().map_or(self.seq, |last| last.last_seq);
                return Read::Events(chunks);
            }
            // The events are read again once there is room for them.
            drop(chunks);
            // Boxed, or every idle stream would hold room for the timers.
            let room = Box::pin(timeout(MEMORY_TIMEOUT, self.memory.hold(&self.owner, bytes)));
            let Ok(unread) = room.await else { return Read::Closed };
            self.unread = Some(Box::new(unread));
        }
    }

    fn try_hold(&mut self, bytes: usize) -> bool {
        if bytes <= self.unread.as_ref().map_or(UnreadMemory::LEAST_BYTES, |unread| unread.bytes()) {
            return true;
        }
        self.unread = None;
        self.unread = self.memory.try_hold(&self.owner, bytes).map(Box::new);
        self.unread.is_some()
    }

    /// Like [`Self::next`], but it does not move on.
    async fn look(&mut self) -> Read {
        loop {
            let behind = {
                let tail = self.subscription.tail.borrow_and_update();
                if tail.state >= Some(LogState::Expired) {
                    return Read::Closed;
                }
                let chunks = tail.after(self.seq);
                if !chunks.is_empty() {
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
        // Nothing is sent to a client, so no memory is held.
        while let Read::Events(chunks) = self.look().await {
            self.seq = chunks.last().map_or(self.seq, |last| last.last_seq);
            if chunks.iter().flat_map(Chunk::events).any(|(_, line)| is_wanted(line)) {
                return true;
            }
        }
        false
    }

    async fn read_page(&self) -> Read {
        let store = &self.store;
        let key = self.key();
        let seq = self.seq;
        match retry_until_available(|| store.with_outage_deadline(store.read_log(key, seq)))
            .await
            .map(|page| page.chunk)
        {
            Ok(Some(chunk)) => Read::Events(vec![chunk]),
            Ok(None) => Read::Closed,
            Err(error) => {
                tracing::error!(thread_id = %key.thread_id, turn = key.turn, %error, "cannot read a log");
                Read::Closed
            }
        }
    }
}
