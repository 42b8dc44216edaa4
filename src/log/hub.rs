//! Shares each watched run's latest events among its readers on this node.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    sync::{Notify, watch},
    time::{Instant, sleep_until},
};

use super::tail::Tail;
use crate::{
    domain::{Chunk, RunKey, ThreadId},
    store::LogState,
};

/// A socket write costs far more than the bytes in it. So a run with many readers wakes them a
/// little later, this much per reader, and each write then carries several events.
const MANY_READERS: usize = 100;
const DELAY_PER_READER: Duration = Duration::from_micros(35);

#[derive(Default)]
pub(super) struct Hub {
    topics: Mutex<Topics>,
    /// The logs that the relay should read next.
    stale: Mutex<BTreeSet<RunKey>>,
    became_stale: Notify,
}

#[derive(Default)]
struct Topics {
    by_key: BTreeMap<RunKey, Arc<Topic>>,
    closed: bool,
}

pub(super) struct Topic {
    pub key: RunKey,
    pub tail: watch::Sender<Tail>,
    wake_pending: AtomicBool,
}

impl Topic {
    /// Changes the tail and wakes its readers.
    pub fn update<T>(self: &Arc<Self>, change: impl FnOnce(&mut Tail) -> T) -> T {
        self.update_by(Instant::now(), change)
    }

    /// Many readers are woken later, but by `due`.
    fn update_by<T>(self: &Arc<Self>, due: Instant, change: impl FnOnce(&mut Tail) -> T) -> T {
        let readers = self.tail.receiver_count();
        let may_wait = readers >= MANY_READERS && due > Instant::now();
        let mut result = None;
        self.tail.send_if_modified(|tail| {
            result = Some(change(tail));
            !may_wait
        });
        if may_wait && !self.wake_pending.swap(true, Ordering::AcqRel) {
            let topic = self.clone();
            let wake_at = due.min(Instant::now() + DELAY_PER_READER * readers as u32);
            tokio::spawn(async move {
                sleep_until(wake_at).await;
                topic.wake_pending.store(false, Ordering::Release);
                topic.tail.send_modify(|_| ());
            });
        }
        result.expect("the closure has run")
    }
}

impl Hub {
    pub fn subscribe(self: &Arc<Self>, key: RunKey, seq: i64) -> Subscription {
        let subscription = self.join(key, seq);
        if subscription.tail.borrow().state.is_none() {
            self.mark_stale([key]);
        }
        subscription
    }

    pub fn publish(self: &Arc<Self>, key: RunKey, head: i64) -> Publisher {
        let subscription = self.join(key, head);
        subscription.topic.update(|tail| {
            tail.publishers += 1;
            tail.head = tail.head.max(head);
            tail.advance(LogState::Open);
        });
        Publisher(subscription)
    }

    fn join(self: &Arc<Self>, key: RunKey, head: i64) -> Subscription {
        let mut topics = self.topics.lock();
        let closed = topics.closed;
        let topic = topics.by_key.entry(key).or_insert_with(|| {
            Arc::new(Topic {
                key,
                tail: watch::Sender::new(Tail::new(head, closed)),
                wake_pending: AtomicBool::new(false),
            })
        });
        Subscription {
            tail: topic.tail.subscribe(),
            topic: topic.clone(),
            membership: Membership { hub: self.clone(), key },
        }
    }

    /// Asks the relay to read these logs, if anyone here follows them.
    pub fn mark_stale(&self, keys: impl IntoIterator<Item = RunKey>) {
        self.stale.lock().extend(keys);
        self.became_stale.notify_one();
    }

    /// Waits for stale logs, and takes them all.
    pub async fn take_stale(&self) -> Vec<Arc<Topic>> {
        self.became_stale.notified().await;
        let keys = std::mem::take(&mut *self.stale.lock());
        let topics = self.topics.lock();
        keys.iter()
            .filter_map(|key| topics.by_key.get(key))
            .filter(|topic| topic.tail.borrow().needs_relay())
            .cloned()
            .collect()
    }

    /// The keys of the logs that other nodes may add to, and whether each one's run is yet to be made.
    pub fn remote(&self) -> Vec<(RunKey, bool)> {
        let topics = self.topics.lock();
        let remote = topics.by_key.values().filter_map(|topic| {
            let tail = topic.tail.borrow();
            tail.needs_relay().then(|| (topic.key, tail.state == Some(LogState::Absent)))
        });
        remote.collect()
    }

    pub fn of_thread(&self, thread_id: ThreadId, turns: RangeInclusive<i32>) -> Vec<Arc<Topic>> {
        let key = |turn| RunKey { thread_id, turn };
        self.topics
            .lock()
            .by_key
            .range(key(*turns.start())..=key(*turns.end()))
            .map(|(_, topic)| topic.clone())
            .collect()
    }

    pub fn close(&self) {
        let mut topics = self.topics.lock();
        topics.closed = true;
        for topic in topics.by_key.values() {
            topic.tail.send_modify(|tail| tail.closed = true);
        }
    }
}

pub(super) struct Subscription {
    pub tail: watch::Receiver<Tail>,
    pub topic: Arc<Topic>,
    /// Dropped after `tail`.
    membership: Membership,
}

/// Removes a topic when its last subscription has gone.
struct Membership {
    hub: Arc<Hub>,
    key: RunKey,
}

impl Drop for Membership {
    fn drop(&mut self) {
        let mut topics = self.hub.topics.lock();
        if topics.by_key.get(&self.key).is_some_and(|topic| topic.tail.receiver_count() == 0) {
            topics.by_key.remove(&self.key);
        }
    }
}

/// The claimant's end of a topic.
pub(super) struct Publisher(Subscription);

impl Publisher {
    pub fn key(&self) -> RunKey {
        self.0.topic.key
    }

    /// Shares a chunk that has been committed, by `due`.
    pub fn send(&self, chunk: Chunk, last: bool, due: Instant) {
        // Whoever has started the run is about to read its first chunk.
        let unwatched = self.0.topic.tail.receiver_count() == 1 && chunk.first_seq > 1;
        self.0.topic.update_by(due, |tail| {
            tail.push(chunk);
            if unwatched {
                tail.clear();
            }
            if last {
                tail.advance(LogState::Ended);
            }
        });
    }
}

impl Drop for Publisher {
    fn drop(&mut self) {
        let mut needs_relay = false;
        self.0.topic.tail.send_if_modified(|tail| {
            tail.publishers -= 1;
            needs_relay = tail.needs_relay();
            false
        });
        // Another node may have carried the run on already.
        if needs_relay {
            self.0.membership.hub.mark_stale([self.key()]);
        }
    }
}
