//! A call's reports of its progress, on their way to the log. A flood of them is thinned, and the last one is kept.

use std::{collections::VecDeque, time::Duration};

use parking_lot::Mutex;
use tokio::{
    sync::Notify,
    time::{Instant, sleep_until},
};

use crate::domain::Progress;

/// A call's first reports are all kept.
const UNTHINNED: usize = 100;
/// The least time between two of the later ones.
const SPACING: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Reports {
    state: Mutex<State>,
    arrived: Notify,
}

#[derive(Default)]
struct State {
    received: usize,
    early: VecDeque<Progress>,
    /// The newest report past the first ones, unless it has been taken.
    latest: Option<Progress>,
    /// When that one may be taken.
    due: Option<Instant>,
}

impl Reports {
    pub fn push(&self, report: Progress) {
        let mut state = self.state.lock();
        state.received += 1;
        if state.received <= UNTHINNED {
            state.early.push_back(report);
        } else {
            state.latest = Some(report);
        }
        self.arrived.notify_one();
    }

    /// Waits for the next report that is due. The future is safe to cancel.
    pub async fn next(&self) -> Progress {
        loop {
            let due = self.state.lock().due;
            if let Some(due) = due {
                sleep_until(due).await;
            }
            if let Some(report) = self.take() {
                return report;
            }
            self.arrived.notified().await;
        }
    }

    /// The next report, due or not.
    pub fn take(&self) -> Option<Progress> {
        let mut state = self.state.lock();
        if let Some(report) = state.early.pop_front() {
            return Some(report);
        }
        let report = state.latest.take()?;
        state.due = Some(Instant::now() + SPACING);
        Some(report)
    }
}
