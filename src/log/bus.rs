//! Wake-ups between nodes. Each only points at something that is stored and that is also polled for,
//! so a lost one costs nothing but time.

use std::{
    collections::BTreeSet,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    sync::{Notify, broadcast},
    task::JoinSet,
    time::{Instant, sleep, timeout, timeout_at},
};

use crate::{
    domain::{NodeId, RunKey, ThreadId},
    store::Store,
};

/// NOTIFY takes a global lock, so notices are gathered and sent this often, unless one is due sooner.
const SPACING: Duration = Duration::from_millis(10);
/// Keeps a payload under Postgres's 8,000 bytes.
const NOTICES_PER_PAYLOAD: usize = 150;
const SEND_TIMEOUT: Duration = Duration::from_secs(2);
const RECONNECT_DELAY: Duration = Duration::from_millis(500);
const LOCAL_BACKLOG: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notice {
    /// The run's log has grown.
    Appended(RunKey),
    /// The run has been asked to cancel.
    Cancel(RunKey),
    Deleted(ThreadId),
    /// A run may be waiting for a node.
    Work,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Appended(key) => write!(f, "a:{}:{}", key.thread_id, key.turn),
            Self::Cancel(key) => write!(f, "c:{}:{}", key.thread_id, key.turn),
            Self::Deleted(thread_id) => write!(f, "d:{thread_id}"),
            Self::Work => f.write_str("w"),
        }
    }
}

impl Notice {
    fn parse(text: &str) -> Option<Self> {
        let key = |thread: &str, turn: &str| {
            Some(RunKey { thread_id: thread.parse().ok()?, turn: turn.parse().ok()? })
        };
        match text.split(':').collect::<Vec<_>>()[..] {
            ["a", thread, turn] => key(thread, turn).map(Self::Appended),
            ["c", thread, turn] => key(thread, turn).map(Self::Cancel),
            ["d", thread] => thread.parse().ok().map(Self::Deleted),
            ["w"] => Some(Self::Work),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Bus(Arc<Shared>);

struct Shared {
    store: Store,
    /// Opens each payload, so that a node can skip its own.
    node: String,
    local: broadcast::Sender<Notice>,
    outbox: Mutex<Outbox>,
    posted: Notify,
    /// A node that is alone sends nothing.
    has_peers: AtomicBool,
}

#[derive(Default)]
struct Outbox {
    notices: BTreeSet<Notice>,
    /// When the most urgent of them is to be sent.
    due: Option<Instant>,
}

impl Bus {
    pub(super) fn start(store: Store, node: NodeId, tasks: &mut JoinSet<()>) -> Self {
        let bus = Self(Arc::new(Shared {
            store,
            node: node.to_string(),
            local: broadcast::Sender::new(LOCAL_BACKLOG),
            outbox: Mutex::default(),
            posted: Notify::new(),
            has_peers: AtomicBool::new(true),
        }));
        // Tells the others at once that they are no longer alone.
        bus.tell_peers([Notice::Work]);
        tasks.spawn(bus.clone().send_outbox());
        tasks.spawn(bus.clone().listen());
        bus
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Notice> {
        self.0.local.subscribe()
    }

    /// Tells every node, this one included.
    pub fn tell_all(&self, notice: Notice) {
        self.0.local.send(notice).ok();
        self.tell_peers([notice]);
    }

    pub fn tell_peers(&self, notices: impl IntoIterator<Item = Notice>) {
        self.tell_peers_by(Instant::now() + SPACING, notices);
    }

    pub(super) fn tell_peers_by(&self, due: Instant, notices: impl IntoIterator<Item = Notice>) {
        if self.0.has_peers.load(Ordering::Relaxed) {
            let mut outbox = self.0.outbox.lock();
            outbox.notices.extend(notices);
            outbox.due = Some(outbox.due.map_or(due, |earlier| earlier.min(due)));
            self.0.posted.notify_one();
        }
    }

    pub fn set_has_peers(&self, has_peers: bool) {
        self.0.has_peers.store(has_peers, Ordering::Relaxed);
    }

    /// Sends what is waiting, now.
    pub async fn flush(&self) {
        let notices: Vec<String> =
            std::mem::take(&mut *self.0.outbox.lock()).notices.iter().map(Notice::to_string).collect();
        let payloads: Vec<String> = notices
            .chunks(NOTICES_PER_PAYLOAD)
            .map(|notices| format!("{} {}", self.0.node, notices.join(" ")))
            .collect();
        if !payloads.is_empty()
            && !matches!(timeout(SEND_TIMEOUT, self.0.store.notify(&payloads)).await, Ok(Ok(())))
        {
            tracing::debug!("notices were lost; other nodes will poll");
        }
    }

    async fn send_outbox(self) {
        let mut next_turn = Instant::now();
        loop {
            let due = self.0.outbox.lock().due.map(|due| due.min(next_turn));
            match due {
                None => self.0.posted.notified().await,
                Some(due) if due > Instant::now() => _ = timeout_at(due, self.0.posted.notified()).await,
                Some(_) => {
                    next_turn = Instant::now() + SPACING;
                    self.flush().await;
                }
            }
        }
    }

    async fn listen(self) {
        loop {
            if let Ok(mut listener) = self.0.store.listen().await {
                while let Some(payload) = listener.next().await {
                    let mut words = payload.split(' ');
                    if words.next() != Some(&self.0.node) {
                        self.set_has_peers(true);
                        for notice in words.filter_map(Notice::parse) {
                            self.0.local.send(notice).ok();
                        }
                    }
                }
            }
            sleep(RECONNECT_DELAY).await;
        }
    }
}
