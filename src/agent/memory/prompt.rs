//! Which notes a prompt holds, and where. A note goes before the first user message that is newer than it. So a
//! new one only extends what the provider has cached, and no note has to be stored in a thread.

use std::collections::{BTreeMap, HashMap};

use super::{BYTES_PER_NOTE, show};
use crate::{
    agent::{Host, run_loop::RunLoop, settings::RunSettings},
    domain::{BlockId, Memory, MemoryWindow, MessageBody, Role, Timestamp},
};

/// Leaving out old notes changes the start of the prompt, so it is done seldom: a quarter of the size at once.
const STEPS: usize = 4;

impl<H: Host> RunLoop<'_, H> {
    /// Read once for each claim. What the run itself remembers, it knows from its calls.
    pub async fn load_notes(&mut self, settings: &RunSettings<'_>) {
        // Notes are never parked, so they get at most about an eighth of a small window.
        let fitting =
            settings.targets[0].facts.context_window.map_or(usize::MAX, |tokens| tokens as usize / 2);
        let bytes = self.runtime.config.limits.memory_prompt_bytes.min(fitting);
        // A run that goes on after a pause or a crash keeps the prompt that it had, and a replay gets its original's.
        let resumed_from = self.state.summary.started_at.filter(|_| self.state.iterations > 0);
        let window = MemoryWindow {
            bytes,
            bytes_per_note: BYTES_PER_NOTE,
            step: (bytes / STEPS).max(1),
            until: self.job.spec.replay.map_or(resumed_from, |replay| replay.as_of),
        };
        let notes = self.host.latest_notes(window).await;
        if notes.is_empty() {
            return;
        }

        let times: HashMap<BlockId, Timestamp> = self.host.message_times().await.into_iter().collect();
        let of_user = self.history.blocks().iter().filter(|block| block.body.role == Role::User);
        let places: Vec<_> = of_user.map(|block| (block.id, times.get(&block.id))).collect();
        let mut groups: BTreeMap<BlockId, Vec<Memory>> = BTreeMap::new();
        for note in notes {
            // A message without a time is this run's own, and is yet to commit.
            let newer = places.iter().find(|(_, time)| time.is_none_or(|time| *time >= note.created_at));
            let place = newer.or(places.last()).map_or(self.history.next_block(), |(block, _)| *block);
            groups.entry(place).or_default().push(note);
        }
        let message = |notes: &[Memory]| MessageBody::from_text(Role::User, show(notes));
        self.history.set_notes(groups.iter().map(|(place, notes)| (*place, message(notes))).collect());
    }
}
