//! What is left after a batch of background work.

use super::page::Listed;

#[derive(Clone, Copy, PartialEq)]
pub enum Backlog {
    Done,
    More,
    /// Only rows that were in use.
    Busy,
}

impl Backlog {
    /// A batch that has reached its limit may have left more behind.
    pub fn after_batch<N: PartialOrd>(size: N, limit: N) -> Self {
        if size < limit { Self::Done } else { Self::More }
    }

    /// For a page of rows, of which `finished` were not in use.
    pub fn after<T>(batch: &Listed<T>, finished: i64) -> Self {
        match batch.more {
            false if finished == batch.items.len() as i64 => Self::Done,
            true if finished > 0 => Self::More,
            _ => Self::Busy,
        }
    }
}
