//! What a run takes of `memory_bytes`.
//!
//! A run that finds no room goes back to the queue, into a lane of its own. Each node takes one run at a time from that
//! lane, by owner in turn, and only that run waits on the node.

use crate::{agent::MAX_LOADED_BYTES, shares::MemoryBudget};

/// What a run without any content takes, with its connection to a provider.
const BASE_BYTES: usize = 160 * 1024;
/// Content is held as it is and as a request's body, whose buffer may be twice as large as it has to be.
pub(super) const COPIES: usize = 3;

/// The sizes of what a run holds.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    pub input: usize,
    pub history: usize,
    /// Uploaded files that it has yet to load.
    pub files: usize,
}

impl Contents {
    /// Before the run starts. Its input then joins the history, and stays in the spec too.
    pub fn of_input(bytes: usize) -> Self {
        Self { input: bytes, history: bytes, files: 0 }
    }

    /// The answers to a pause are held like an input, and again in the event and the state of the resumed run.
    pub fn with_answers(self, bytes: usize) -> Self {
        Self { input: self.input + 3 * bytes, history: self.history + bytes, ..self }
    }

    /// With as much of these uploaded files as a run loads. The file that takes it past its limit is the last.
    pub fn with_files(self, sizes: &[usize]) -> Self {
        let largest = sizes.iter().max().unwrap_or(&0);
        Self { files: sizes.iter().sum::<usize>().min(MAX_LOADED_BYTES + largest), ..self }
    }

    pub(super) fn can_fit_in(self, budget: &MemoryBudget) -> bool {
        self.bytes() <= most_contents(budget)
    }

    fn bytes(self) -> usize {
        // A file is held in base64.
        self.input + self.history + self.files / 3 * 4
    }

    /// At most what one run is given. It leaves out older files to stay within that.
    pub(super) fn memory_in(self, budget: &MemoryBudget) -> usize {
        (BASE_BYTES + COPIES * self.bytes()).min(budget.largest_run())
    }
}

/// The most bytes of contents that one run can hold.
pub(super) fn most_contents(budget: &MemoryBudget) -> usize {
    (budget.largest_run() - BASE_BYTES) / COPIES
}
