//! Serialized events, in the form in which they are stored and shared.

use bytes::Bytes;

use super::{Event, EventEnvelope, RunId, Timestamp};

/// Consecutive events of one run, a line of JSON each. A clone shares the bytes.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub first_seq: i64,
    pub last_seq: i64,
    pub lines: Bytes,
}

impl Chunk {
    /// The first events of a run.
    pub fn first(run_id: RunId, turn: i32, events: &[Event]) -> Self {
        let mut lines = Vec::new();
        let mut seq = 0;
        let time = Timestamp::now();
        for event in events {
            seq += 1;
            event.write_line(&EventEnvelope { seq, run_id, turn, time }, &mut lines);
        }
        Self { first_seq: 1, last_seq: seq, lines: lines.into() }
    }

    /// Each event's `seq` and JSON.
    pub fn events(&self) -> impl Iterator<Item = (i64, &[u8])> {
        let mut start = 0;
        let lines = memchr::memchr_iter(b'\n', &self.lines)
            .map(move |end| &self.lines[std::mem::replace(&mut start, end + 1)..end]);
        (self.first_seq..).zip(lines)
    }

    /// The events that follow `seq`, which must be before `last_seq`.
    pub fn after(&self, seq: i64) -> Self {
        let Ok(last_skipped) = usize::try_from(seq - self.first_seq) else { return self.clone() };
        let start =
            memchr::memchr_iter(b'\n', &self.lines).nth(last_skipped).map_or(self.lines.len(), |end| end + 1);
        Self { first_seq: seq + 1, last_seq: self.last_seq, lines: self.lines.slice(start..) }
    }
}
