//! One run's events, between its appender and the writer.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::{sync::watch, time::Instant};
use tokio_util::sync::CancellationToken;

use super::{commit_interval::Urgency, hub::Publisher, short_log::ShortLog};
use crate::{
    cpu,
    domain::{Chunk, RunId},
    store::{Append, Effects},
};

/// What an appender shares with the writer.
pub(super) struct RunBuffer {
    pub publisher: Publisher,
    pub id: RunId,
    pub epoch: i32,
    pub pending: Mutex<Pending>,
    /// The last `seq` that is committed. It is `None` until the run itself is stored.
    pub committed: watch::Sender<Option<i64>>,
    /// An append was refused, so none after it may be stored.
    pub refused: CancellationToken,
}

pub(super) struct Pending {
    /// The writer has taken everything up to this `seq`.
    pub taken: i64,
    pub last_seq: i64,
    /// No `usage` event is later than this `seq`.
    pub last_usage: i64,
    pub lines: Vec<u8>,
    pub effects: Effects,
    /// What the writer has taken.
    pub short_log: ShortLog,
    /// How many steering messages the run had been sent at its latest commit, if that is known.
    pub steered: Option<i32>,
    /// Until when the oldest of `lines` may be held back.
    pub due: Instant,
    /// Of the most urgent of `lines`.
    pub urgency: Urgency,
    /// The latest event was a piece of an answer.
    pub is_streaming: bool,
    pub stage: Stage,
}

/// The events that one commit has taken from a run.
pub(super) struct Taken {
    pub run: Arc<RunBuffer>,
    pub due: Instant,
}

/// A run is in one commit at a time, which keeps its events in order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Idle,
    Queued(Urgency),
    Writing,
}

impl Pending {
    /// The queue that the run must join now, if any. One that has become more urgent is then in both.
    pub fn schedule(&mut self) -> Option<Urgency> {
        let stage = Stage::Queued(self.urgency);
        if self.lines.is_empty() || self.stage == stage || self.stage == Stage::Writing {
            return None;
        }
        self.stage = stage;
        Some(self.urgency)
    }
}

impl RunBuffer {
    /// Takes the run for a commit, unless it has been taken from the other queue.
    pub fn begin_writing(&self) -> bool {
        let mut pending = self.pending.lock();
        let is_queued = matches!(pending.stage, Stage::Queued(_));
        if is_queued {
            pending.stage = Stage::Writing;
        }
        is_queued
    }

    /// Empties the buffer for a flush.
    pub fn take(self: Arc<Self>) -> Option<(Taken, Append)> {
        let mut pending = self.pending.lock();
        let chunk = Chunk {
            first_seq: pending.taken + 1,
            last_seq: pending.last_seq,
            lines: std::mem::take(&mut pending.lines).into(),
        };
        pending.taken = pending.last_seq;
        pending.urgency = Urgency::Tokens;
        let effects = std::mem::take(&mut pending.effects);
        pending.short_log.push(&chunk);
        let whole_log = if effects.end_the_run() { pending.short_log.take(chunk.last_seq) } else { None };
        let due = pending.due;
        drop(pending);
        let append = Append { key: self.publisher.key(), epoch: self.epoch, chunk, whole_log, effects };
        (!self.refused.is_cancelled()).then_some((Taken { run: self, due }, append))
    }

    /// After a commit: the queue that the run must join again, if more is waiting.
    pub fn end_writing(&self) -> Option<Urgency> {
        let mut pending = self.pending.lock();
        pending.stage = Stage::Idle;
        pending.schedule()
    }

    pub fn is_large(&self) -> bool {
        let pending = self.pending.lock();
        pending.lines.len() + pending.effects.request_bytes() >= cpu::LARGE_BYTES
    }

    pub fn refuse(&self) {
        self.refused.cancel();
    }
}

impl Taken {
    /// Only now, after the commit, do readers get the events.
    pub fn confirm(&self, append: &Append, steered: Option<i32>) {
        self.run.pending.lock().steered = steered;
        self.run.publisher.send(append.chunk.clone(), append.effects.end_the_run(), self.due);
        self.run.committed.send_replace(Some(append.chunk.last_seq));
    }
}
