//! A new run's first events, which commit in the statement that stores the run, and not through the writer.

use std::{sync::Arc, time::Instant};

use super::{
    Appender, Bus, Notice,
    buffer::{RunBuffer, Stage, Taken},
    writer::Writer,
};
use crate::{store::FirstEvents, telemetry::metrics::Commits};

/// Keeps a run's events from the writer until it is confirmed.
pub struct Opening {
    run: Arc<RunBuffer>,
    writer: Writer,
    bus: Bus,
    events: Option<(Taken, Arc<FirstEvents>)>,
    taken_at: Instant,
}

impl Opening {
    /// `appender` must have no events yet.
    pub(super) fn new(appender: &Appender, bus: Bus) -> Self {
        let run = appender.run.clone();
        run.pending.lock().stage = Stage::Writing;
        run.committed.send_replace(None);
        Self { run, writer: appender.writer.clone(), bus, events: None, taken_at: Instant::now() }
    }

    /// Takes what has been appended so far. Call it once.
    pub fn take(&mut self) -> Option<Arc<FirstEvents>> {
        if !self.run.pending.lock().lines.is_empty() {
            self.events =
                self.run.clone().take().map(|(taken, append)| (taken, Arc::new(FirstEvents::new(append))));
            self.taken_at = Instant::now();
        }
        self.events.as_ref().map(|(_, events)| events.clone())
    }

    /// The run is stored, with all that was taken. The writer commits what follows.
    pub fn confirm(self) {
        match self.events {
            Some((taken, events)) => {
                let append = &events.append;
                Commits::default().record(self.taken_at.elapsed(), append.chunk.last_seq);
                taken.confirm(append, Some(0));
                self.bus.tell_peers_by(taken.due, [Notice::Appended(append.key)]);
            }
            None => _ = self.run.committed.send_replace(Some(0)),
        }
        if let Some(urgency) = self.run.end_writing() {
            self.writer.enqueue(self.run, urgency);
        }
    }
}
