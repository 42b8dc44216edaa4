//! Lets new runs that arrive close together share a statement and a commit, which cost far more than a row in them.
//!
//! No run waits for another's statement, only for its own to begin. So a distant database adds no round trip.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{
    sync::oneshot,
    time::{Instant, sleep_until},
};

use super::insert::{EncodedRun, Related, statement};
use crate::store::{
    Store, StoreError,
    db::{Result, Write},
};

/// A run that comes within this time of the previous statement waits for the rest of it.
const SPACING: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(in crate::store) struct Arrivals(Mutex<Queue>);

#[derive(Default)]
struct Queue {
    /// When the latest statement began.
    latest: Option<Instant>,
    waiting: Vec<Waiting>,
}

struct Waiting {
    run: Arc<EncodedRun>,
    /// It is dropped if the run is to be stored alone.
    outcome: oneshot::Sender<Result<Write>>,
}

impl Store {
    /// `None` if the run has not been stored, and the caller is to store it alone.
    pub(super) async fn insert_with_others(&self, run: &Arc<EncodedRun>) -> Option<Result<Write>> {
        let (outcome, receiver) = oneshot::channel();
        {
            let mut queue = self.arrivals.0.lock();
            if queue.waiting.is_empty() {
                let now = Instant::now();
                let Some(due) = queue.latest.map(|latest| latest + SPACING).filter(|due| *due > now) else {
                    queue.latest = Some(now);
                    return None;
                };
                tokio::spawn(self.clone().insert_waiting_at(due));
            }
            queue.waiting.push(Waiting { run: run.clone(), outcome });
        }
        receiver.await.ok()
    }

    async fn insert_waiting_at(self, due: Instant) {
        sleep_until(due).await;
        let waiting = {
            let mut queue = self.arrivals.0.lock();
            queue.latest = Some(Instant::now());
            std::mem::take(&mut queue.waiting)
        };
        if waiting.len() == 1 {
            return;
        }
        let runs = Vec::from_iter(waiting.iter().map(|it| &*it.run));
        let query = statement(&runs, Related::default(), &self.webhooks);
        let failure = match self.with_outage_deadline(self.try_insert(query)).await {
            Ok(Write::Stored) => None,
            // Alone, each finds out whether it was the cause.
            Ok(Write::Outdated) => return,
            Err(StoreError::Unavailable(cause)) => Some(cause),
            Err(error) => Some(error.to_string()),
        };
        for Waiting { outcome, .. } in waiting {
            outcome
                .send(failure.clone().map_or(Ok(Write::Stored), |cause| Err(StoreError::Unavailable(cause))))
                .ok();
        }
    }
}
