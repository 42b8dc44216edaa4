//! One run's events, between its appender and the writer.

use crate::cpu;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::hub::Publisher;
use crate::{
    domain::{Chunk, RunId},
    store::{Append, Effects},
};

/// What an appender shares with the writer.
pub(super) struct RunBuffer {
    pub publisher: Publisher,
    pub id: RunId,
    pub epoch: i32,
    pub pending: Mutex<Pending>,
    pub committed: watch::Sender<i64>,
    /// An append was refused, so none after it may be stored.
    pub refused: CancellationToken,
}

pub(super) struct Pending {
    /// The writer has taken everything up to this `seq`.
    pub taken: i64,
    pub last_seq: i64,
    pub lines: Vec<u8>,
    pub effects: Effects,
    /// The run is in a writer's queue or commit. It is in one at a time, which keeps its events in order.
    pub scheduled: bool,
}

impl RunBuffer {
    /// Empties the buffer for a flush.
    pub fn take(&self) -> Option<Append> {
        let mut pending = self.pending.lock();
        let chunk = Chunk {
            first_seq: pending.taken + 1,
            last_seq: pending.last_seq,
            lines: std::mem::take(&mut pending.lines).into(),
        };
        pending.taken = pending.last_seq;
        let effects = std::mem::take(&mut pending.effects);
        (!self.refused.is_cancelled()).then(|| Append {
            key: self.publisher.key(),
            epoch: self.epoch,
            chunk,
            effects,
        })
    }

    /// Only now, after the commit, do readers get the events.
    pub fn confirm(&self, append: &Append) {
        let last = append.effects.summary.as_ref().is_some_and(|summary| summary.status.has_ended());
        self.publisher.send(append.chunk.clone(), last);
        self.committed.send_replace(append.chunk.last_seq);
    }

    /// After a commit: returns whether more is waiting, for which the run must be queued again.
    pub fn reschedule(&self) -> bool {
        let mut pending = self.pending.lock();
        pending.scheduled = !pending.lines.is_empty();
        pending.scheduled
    }

    pub fn is_large(&self) -> bool {
        let pending = self.pending.lock();
        let parts = pending.effects.requests.iter().flat_map(|request| &request.new_parts);
        pending.lines.len() + parts.map(|part| part.json.len()).sum::<usize>() >= cpu::LARGE_BYTES
    }

    pub fn refuse(&self) {
        self.refused.cancel();
    }
}
