//! A claimant's pen: numbers and serializes its events, and holds them until the writer takes them.

use std::{future::pending, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::{hub::Publisher, writer::Writer};
use crate::{
    domain::{Chunk, Event, EventEnvelope, RunId, RunState, Timestamp},
    store::{Append, Effects},
};

/// With this much waiting for the writer, a run stops reading from its provider.
const BUFFER_BYTES: usize = 96 * 1024;

pub struct Appender {
    writer: Writer,
    slot: Arc<Slot>,
}

/// What an appender shares with the writer.
pub(super) struct Slot {
    publisher: Publisher,
    id: RunId,
    epoch: i32,
    buffer: Mutex<Buffer>,
    committed: watch::Sender<i64>,
    /// An append was refused, so none after it may be stored.
    refused: CancellationToken,
}

struct Buffer {
    /// The writer has taken everything up to this `seq`.
    taken: i64,
    last_seq: i64,
    lines: Vec<u8>,
    effects: Effects,
}

impl Appender {
    pub(super) fn new(writer: Writer, publisher: Publisher, id: RunId, epoch: i32, head: i64) -> Self {
        let buffer = Mutex::new(Buffer {
            taken: head,
            last_seq: head,
            lines: Vec::new(),
            effects: Effects::default(),
        });
        let slot = Slot {
            publisher,
            id,
            epoch,
            buffer,
            committed: watch::Sender::new(head),
            refused: CancellationToken::new(),
        };
        Self { writer, slot: Arc::new(slot) }
    }

    /// Queues events. They commit together, and with what they announce: their messages, the blocks
    /// that they park, and the run's new `state`.
    pub fn append(&self, events: impl IntoIterator<Item = Event>, state: Option<RunState>) {
        let (run_id, turn, time) = (self.slot.id, self.slot.publisher.key().turn, Timestamp::now());
        let mut buffer = self.slot.buffer.lock();
        let was_empty = buffer.lines.is_empty();
        for event in events {
            buffer.last_seq += 1;
            event.write_line(&EventEnvelope { seq: buffer.last_seq, run_id, turn, time }, &mut buffer.lines);
            match event {
                Event::MessageCreated { message } => buffer.effects.messages.push(*message),
                Event::PruneEnd { parked, .. } => buffer.effects.parked.extend(parked),
                _ => {}
            }
        }
        if let Some(state) = state {
            buffer.effects.state = Some(Box::new(state));
        }
        if was_empty && !buffer.lines.is_empty() {
            self.writer.enqueue(self.slot.clone());
        }
    }

    /// Waits while the buffer is full.
    pub async fn room(&self) {
        if self.slot.buffer.lock().lines.len() >= BUFFER_BYTES {
            self.committed().await;
        }
    }

    /// Waits until everything appended so far is committed: for ever, if it is [refused](Self::refused).
    pub async fn committed(&self) {
        let last_seq = self.slot.buffer.lock().last_seq;
        if self.slot.committed.subscribe().wait_for(|seq| *seq >= last_seq).await.is_err() {
            pending::<()>().await;
        }
    }

    /// Resolves once the store has refused an append, as it does when the claim is lost.
    pub async fn refused(&self) {
        self.slot.refused.cancelled().await;
    }
}

impl Slot {
    /// Empties the buffer for a flush.
    pub fn take(&self) -> Option<Append> {
        let mut buffer = self.buffer.lock();
        let chunk = Chunk {
            first_seq: buffer.taken + 1,
            last_seq: buffer.last_seq,
            lines: std::mem::take(&mut buffer.lines).into(),
        };
        buffer.taken = buffer.last_seq;
        let effects = std::mem::take(&mut buffer.effects);
        (!self.refused.is_cancelled()).then(|| Append {
            key: self.publisher.key(),
            epoch: self.epoch,
            chunk,
            effects,
        })
    }

    /// Only now, after the commit, do readers get the events.
    pub fn confirm(&self, append: &Append) {
        let last = append.effects.state.as_ref().is_some_and(|state| state.status.has_ended());
        self.publisher.send(append.chunk.clone(), last);
        self.committed.send_replace(append.chunk.last_seq);
    }

    pub fn refuse(&self) {
        self.refused.cancel();
    }
}
