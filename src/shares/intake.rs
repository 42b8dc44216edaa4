//! Counts a run's tool results and model answers against `memory_bytes` as they arrive, since nobody knows their size
//! beforehand. Without room they are not read on.
//!
//! Runs with half-read results could then all wait for each other. So one run at a time may overdraw the budget, until
//! its step has ended and it can be handed over.

use std::sync::Arc;

use parking_lot::Mutex;
use reqwest::Response;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Held, MemoryBudget};

/// What has arrived is held in the history, and several times in the events that wait for their commit.
const COPIES: usize = 6;
/// Memory is taken in parts of this size. The first is within what every run holds, so short results never wait.
pub const INTAKE_PART_BYTES: usize = 32 * 1024;

/// What a run takes in during one step.
#[derive(Clone)]
pub struct Intake(Arc<Step>);

struct Step {
    budget: MemoryBudget,
    kept: Mutex<Kept>,
    /// A run that overdraws reads one result at a time.
    turn: Arc<Semaphore>,
}

/// The results that have arrived, which the run holds until the step ends.
struct Kept {
    held: Held,
    overdraft: Option<OwnedSemaphorePermit>,
}

/// One result's memory. Keep it until the result has been cut.
pub struct Arrival {
    intake: Intake,
    held: Held,
    most_kept_bytes: usize,
    turn: Option<OwnedSemaphorePermit>,
}

impl Intake {
    pub fn new(budget: &MemoryBudget) -> Self {
        let kept = Mutex::new(Kept { held: budget.nothing_arrived(), overdraft: None });
        Self(Arc::new(Step { budget: budget.clone(), kept, turn: Arc::new(Semaphore::new(1)) }))
    }

    /// For a result of which the run keeps at most this much.
    pub fn begin_result(&self, most_kept_bytes: usize) -> Arrival {
        Arrival { intake: self.clone(), held: self.0.budget.nothing_arrived(), most_kept_bytes, turn: None }
    }

    pub fn begin_answer(&self) -> Arrival {
        self.begin_result(usize::MAX)
    }

    /// The memory that the budget had room for, and that the run can therefore keep.
    pub fn granted_bytes(&self) -> usize {
        let kept = self.0.kept.lock();
        if kept.overdraft.is_some() { 0 } else { kept.held.bytes() }
    }

    /// Gives all back, even if a call that was given up still has a part in this intake.
    pub fn end(&self) {
        let mut kept = self.0.kept.lock();
        kept.held.set(0);
        kept.overdraft = None;
    }

    async fn turn_to_overdraw(&self) -> OwnedSemaphorePermit {
        let Step { budget, kept, turn } = &*self.0;
        let turn = turn.clone().acquire_owned().await.expect("it is never closed");
        if kept.lock().overdraft.is_none() {
            let overdraft = budget.overdraft().await;
            kept.lock().overdraft = Some(overdraft);
        }
        turn
    }
}

impl Arrival {
    /// Waits until the `bytes` that are buffered now are counted.
    pub async fn cover(&mut self, bytes: usize) {
        if bytes > INTAKE_PART_BYTES && COPIES * bytes > self.held.bytes() {
            // Boxed, or every run's future would be large enough to hold this wait.
            Box::pin(self.grow_to(COPIES * bytes.next_multiple_of(INTAKE_PART_BYTES))).await;
        }
    }

    async fn grow_to(&mut self, total: usize) {
        if self.turn.is_none() {
            tokio::select! {
                biased;
                () = self.held.wait_to_grow(total) => {}
                turn = self.intake.turn_to_overdraw() => self.turn = Some(turn),
            }
        }
        self.held.set(total);
    }

    /// Adds to `body` until that has passed `limit`, or the response has ended.
    pub async fn read_past(
        &mut self,
        response: &mut Response,
        body: &mut Vec<u8>,
        limit: usize,
    ) -> reqwest::Result<()> {
        // All at once if the size is known, so that fewer results lie half read.
        let announced = response.content_length().unwrap_or(0).min(limit as u64) as usize;
        self.cover((body.len() + announced).min(limit)).await;
        while body.len() <= limit
            && let Some(chunk) = response.chunk().await?
        {
            self.cover(body.len() + chunk.len()).await;
            body.extend_from_slice(&chunk);
        }
        Ok(())
    }
}

impl Drop for Arrival {
    fn drop(&mut self) {
        let bytes = self.held.bytes().min(self.most_kept_bytes.saturating_mul(COPIES));
        if bytes > 0 {
            let kept = self.intake.0.kept.lock();
            kept.held.set(kept.held.bytes() + bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const MIB: usize = 1 << 20;

    #[test]
    fn without_room_one_run_goes_on_with_one_result_at_a_time() {
        let budget = MemoryBudget::new(32 * MIB);
        let [first, second, third] = [(); 3].map(|()| Intake::new(&budget));
        let [mut with_room, mut overdrawn, mut sibling, mut other] =
            [&first, &second, &second, &third].map(|run| run.begin_result(MIB));
        assert!(with_room.cover(4 * MIB).now_or_never().is_some());
        assert!(overdrawn.cover(4 * MIB).now_or_never().is_some());
        assert!(other.cover(INTAKE_PART_BYTES).now_or_never().is_some());
        assert_eq!(budget.held(), 48 * MIB);

        let mut waiting = Box::pin(other.cover(MIB));
        assert!(waiting.as_mut().now_or_never().is_none());
        assert!(sibling.cover(MIB).now_or_never().is_none());
        drop(overdrawn);
        assert!(sibling.cover(MIB).now_or_never().is_some());
        drop(sibling);
        assert_eq!((budget.held(), second.granted_bytes()), (36 * MIB, 0));
        assert!(waiting.as_mut().now_or_never().is_none());

        second.end();
        assert!(waiting.now_or_never().is_some());
        assert_eq!(budget.held(), 30 * MIB);
    }

    #[test]
    fn a_result_that_waits_takes_memory_that_is_freed_and_its_run_keeps_the_part_that_is_not_cut() {
        let budget = MemoryBudget::new(32 * MIB);
        let [overdrawing, run] = [(); 2].map(|()| Intake::new(&budget));
        let response = budget.try_hold_response(24 * MIB);
        assert!(overdrawing.begin_result(0).cover(2 * MIB).now_or_never().is_some());
        let mut result = run.begin_result(MIB);
        let mut waiting = Box::pin(result.cover(2 * MIB));
        assert!(waiting.as_mut().now_or_never().is_none());

        drop(response);
        assert!(waiting.now_or_never().is_some());
        drop(result);
        assert_eq!((budget.held(), run.granted_bytes()), (6 * MIB, 6 * MIB));
    }
}
