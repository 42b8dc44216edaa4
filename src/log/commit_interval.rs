//! When the writer commits next. A commit costs far more than a token in it, so a busy writer lets tokens gather.

use std::time::Duration;

use tokio::time::Instant;

/// Below this many events a second, waiting would gather next to nothing.
const BUSY_RATE: f64 = 1000.0;
/// The writer is busy once it is this many events above that rate.
const BUSY_EXCESS: f64 = 100.0;
/// No event is held back for longer, by the writer, the hub and the bus together. A timer may add a millisecond.
pub(super) const LONGEST_HOLD: Duration = Duration::from_millis(14);
const LEAST_SPACING: Duration = Duration::from_millis(2);
const SPACING_PER_RUN: Duration = Duration::from_micros(400);

/// How soon a run's events should commit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Urgency {
    /// More of an answer that is already showing.
    Tokens,
    /// Something waits for these: the run itself, or a reader for a first token or an end.
    Step,
}

pub(super) struct CommitInterval {
    /// How many events the writer is above `BUSY_RATE`.
    excess: f64,
    /// When the latest commit began.
    latest: Instant,
    /// When tokens may next be committed. A step waits only for the commit that is under way.
    due: Instant,
}

impl CommitInterval {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { excess: 0.0, latest: now, due: now }
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    pub fn count_events(&mut self, events: i64, now: Instant) {
        let drained = (now - self.latest).as_secs_f64() * BUSY_RATE;
        self.latest = now;
        self.excess = ((self.excess - drained).max(0.0) + events as f64).min(2.0 * BUSY_EXCESS);
    }

    /// The latest commit took this many runs' tokens. The more they are, the more the next has to gather.
    pub fn put_off_next(&mut self, runs: usize) {
        if runs > 0 && self.excess > BUSY_EXCESS {
            let spacing = (LEAST_SPACING + SPACING_PER_RUN * runs as u32).min(LONGEST_HOLD);
            self.due = self.latest + spacing;
        }
    }
}
