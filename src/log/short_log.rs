//! A log that is still short is also kept in memory, so that the commit which ends its run can store it packed.
//! That spares Postgres a last live row, and reading all of them back.

use bytes::Bytes;

use crate::domain::Chunk;

/// About forty tokens' events, which the hub holds anyway if the run has a reader.
const MOST_BYTES: usize = 8 * 1024;

pub(super) struct ShortLog {
    /// `None` if it does not have every event.
    pieces: Option<Vec<Bytes>>,
    bytes: usize,
}

impl ShortLog {
    /// For a claimant that finds the log ending at `head`.
    pub fn after(head: i64) -> Self {
        Self { pieces: (head == 0).then(Vec::new), bytes: 0 }
    }

    pub fn push(&mut self, chunk: &Chunk) {
        self.bytes += chunk.lines.len();
        match &mut self.pieces {
            Some(pieces) if self.bytes <= MOST_BYTES => pieces.push(chunk.lines.clone()),
            _ => self.pieces = None,
        }
    }

    /// All events, of which `last_seq` is the latest, unless they were too many.
    pub fn take(&mut self, last_seq: i64) -> Option<Chunk> {
        let lines = self.pieces.take()?.concat().into();
        Some(Chunk { first_seq: 1, last_seq, lines })
    }
}
