//! Holds a run's part of the node's memory, and gives the run back to the queue when there is none.

use std::{
    future::pending,
    sync::{Arc, OnceLock},
};

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::task::AbortOnDropHandle;

use super::RunHost;
use crate::{
    agent::Space,
    shares::{Held, Intake},
    store::Release,
    worker::{
        lanes::Place,
        node::Node,
        run_memory::{COPIES, Contents, most_contents},
    },
};

/// This many calls are made at once in any case, so that a full node does not slow ordinary runs.
/// Their results count only as they arrive.
const CALLS_WITHOUT_MEMORY: usize = 4;

pub(in crate::worker) struct RunMemory {
    held: Arc<Held>,
    intake: Mutex<Intake>,
    /// The size of the answers with which the run has left its pause.
    answer_bytes: OnceLock<usize>,
    /// Only a run that has a lane's place may wait on the node.
    place: Mutex<Option<Place>>,
    probation: OnceLock<Option<AbortOnDropHandle<()>>>,
    /// Why the run is to leave, and how much it needs.
    shortage: OnceLock<(Release, usize)>,
    is_short: Notify,
}

impl RunMemory {
    pub fn new(node: &Node, held: Option<Arc<Held>>, place: Option<Place>) -> Self {
        Self {
            held: held.unwrap_or_else(|| node.runtime.memory.nothing().into()),
            intake: Mutex::new(Intake::new(&node.runtime.memory)),
            answer_bytes: OnceLock::new(),
            place: Mutex::new(place),
            probation: OnceLock::new(),
            shortage: OnceLock::new(),
            is_short: Notify::new(),
        }
    }

    /// Resolves once the run has to wait for memory in the queue.
    pub async fn shortage(&self) -> (Release, usize) {
        self.is_short.notified().await;
        *self.shortage.get().expect("it is set before the notice")
    }

    async fn leave(&self, why: Release, needed: usize) {
        self.shortage.get_or_init(|| (why, needed));
        self.is_short.notify_one();
        pending().await
    }
}

impl Drop for RunMemory {
    fn drop(&mut self) {
        self.intake.get_mut().end();
    }
}

impl RunHost {
    pub(in crate::worker) fn note_answers(&self, bytes: usize) {
        self.memory.answer_bytes.get_or_init(|| bytes);
        self.note_bytes(bytes);
    }

    /// What the run needs for these contents, and for its answers.
    pub(in crate::worker) fn memory_for(&self, contents: Contents) -> usize {
        let answers = self.memory.answer_bytes.get().copied().unwrap_or(0);
        contents.with_answers(answers).memory_in(&self.node.runtime.memory)
    }

    /// For a run that is about to start or resume.
    pub(super) fn try_hold(&self, bytes: usize) -> bool {
        self.memory.held.try_reach(bytes)
    }

    /// Like [`Self::try_hold`], but the run waits: here if it has a lane's place, and otherwise in the queue.
    /// A run that is only to be ended does not wait, and gets nothing.
    pub(in crate::worker) async fn hold(&self, bytes: usize) {
        let bytes = bytes.min(self.node.runtime.memory.largest_run());
        if self.is_ending() || self.try_hold(bytes) {
            return;
        }
        if self.memory.place.lock().is_none() {
            return self.memory.leave(Release::Untouched, bytes).await;
        }
        self.signals.cancel.run_until_cancelled(self.memory.held.wait_for(bytes)).await;
    }

    /// The run has all that it starts with.
    pub(super) fn begin_work(&self) {
        let place = self.memory.place.lock().take();
        self.memory.probation.get_or_init(|| place?.begin_work());
    }
}

impl Space for RunHost {
    fn most_history_bytes(&self) -> usize {
        most_contents(&self.node.runtime.memory)
    }

    async fn hold_history(&self, input: usize, history: usize) {
        let held = &self.memory.held;
        let needed = self.memory_for(Contents { input, history, files: 0 });
        let lacking = needed.saturating_sub(held.bytes() + self.memory.intake.lock().granted_bytes());
        if lacking > 0 && !held.try_add(lacking) {
            return self.memory.leave(Release::Handover, needed).await;
        }
        held.set(needed);
        let next = Intake::new(&self.node.runtime.memory);
        std::mem::replace(&mut *self.memory.intake.lock(), next).end();
    }

    fn hold_results(&self, calls: usize) -> usize {
        let each = COPIES * self.node.runtime.config.limits.tool_result_bytes;
        let mut allowed = calls.min(CALLS_WITHOUT_MEMORY);
        while allowed < calls && self.memory.held.try_add(each) {
            allowed += 1;
        }
        allowed
    }

    fn intake(&self) -> Intake {
        self.memory.intake.lock().clone()
    }
}
