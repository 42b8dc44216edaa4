//! What this node knows of the end of one run's log.

use std::collections::VecDeque;

use crate::{
    domain::Chunk,
    store::{LogPage, LogState},
};

/// A reader that is further behind than either of these goes back to Postgres.
const MAX_CHUNKS: usize = 64;
const MAX_BYTES: usize = 256 * 1024;

pub(super) struct Tail {
    /// `None` until the store has been asked.
    pub state: Option<LogState>,
    /// The last `seq` known to be committed; before the store has been asked, where its first reader is.
    pub head: i64,
    /// The run's claimants on this node. With one, nobody needs to ask the store.
    pub publishers: u32,
    /// This node has stopped serving streams.
    pub closed: bool,
    /// Consecutive, and at most as far as `head`.
    chunks: VecDeque<Chunk>,
    bytes: usize,
}

impl Tail {
    pub fn new(head: i64, closed: bool) -> Self {
        Self { state: None, head, publishers: 0, closed, chunks: VecDeque::new(), bytes: 0 }
    }

    /// Whether another node may add to this log.
    pub fn needs_relay(&self) -> bool {
        self.publishers == 0 && matches!(self.state, None | Some(LogState::Absent | LogState::Open))
    }

    /// The chunks after `seq`; none if they have to come from the store.
    pub fn after(&self, seq: i64) -> Vec<Chunk> {
        // From the back, where nearly every reader is.
        let start = self.chunks.iter().rposition(|chunk| chunk.last_seq <= seq).map_or(0, |read| read + 1);
        match self.chunks.get(start) {
            Some(first) if first.first_seq <= seq + 1 => {
                self.chunks.range(start..).map(|chunk| chunk.after(seq)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn push(&mut self, mut chunk: Chunk) {
        match self.chunks.back().map(|last| last.last_seq) {
            Some(end) if chunk.last_seq <= end => return,
            Some(end) if chunk.first_seq <= end + 1 => chunk = chunk.after(end),
            _ => self.clear(),
        }
        self.head = self.head.max(chunk.last_seq);
        self.bytes += chunk.lines.len();
        self.chunks.push_back(chunk);
        // The newest stays whatever its size, since no reader has had it yet.
        while self.chunks.len() > MAX_CHUNKS || (self.bytes > MAX_BYTES && self.chunks.len() > 1) {
            self.bytes -= self.chunks.pop_front().map_or(0, |oldest| oldest.lines.len());
        }
    }

    pub fn clear(&mut self) {
        self.chunks.clear();
        self.bytes = 0;
    }

    /// Takes in what the relay read. Returns whether it should read on at once.
    pub fn add_page(&mut self, page: LogPage) -> bool {
        // On a first look the backlog may be huge, and readers page through it at their own pace.
        if self.state.is_none() {
            self.head = page.head;
        }
        if let Some(chunk) = page.chunk {
            self.push(chunk);
        }
        let behind = self.head < page.head && matches!(page.state, LogState::Open | LogState::Ended);
        self.advance(if behind { LogState::Open } else { page.state });
        behind
    }

    /// A log's state only moves forward, in whatever order the updates arrive.
    pub fn advance(&mut self, state: LogState) {
        self.state = self.state.max(Some(state));
    }
}
