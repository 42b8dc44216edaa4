//! Which notes a prompt holds, and where. A note goes before the first user message that is newer than it. So a
//! new one only extends what the provider has cached, and no note has to be stored in a thread.

use std::collections::{BTreeMap, HashMap};

use super::{BYTES_PER_NOTE, show};
use crate::{
    agent::{Host, Runtime, run_loop::RunLoop},
    domain::{BlockId, Memory, MemoryWindow, MessageBody, Owner, Role, RunSpec, Timestamp},
};

/// Leaving out old notes changes the start of the prompt, so it is done seldom: a quarter of the size at once.
const STEPS: usize = 4;

/// Which notes a run's prompt takes, if its agent has memory. A run that goes on after a pause or a crash passes
/// `resumed_from`, its start, and so keeps the prompt that it had. A replay gets its original's.
pub fn notes_window(
    runtime: &Runtime,
    owner: &Owner,
    spec: &RunSpec,
    resumed_from: Option<Timestamp>,
) -> Option<MemoryWindow> {
    if !spec.has_memory {
        return None;
    }
    let model = spec.model.as_ref().and_then(|model| runtime.providers.resolve(model).ok());
    // Notes are never parked, so they get at most about an eighth of a small window.
    let fitting =
        model.and_then(|model| model.facts.context_window).map_or(usize::MAX, |tokens| tokens as usize / 2);
    let bytes = runtime.config.limits.memory_prompt_bytes.min(fitting);
    Some(MemoryWindow {
        owner: spec.data_owner(owner).clone(),
        person: spec.person.clone(),
        bytes,
        bytes_per_note: BYTES_PER_NOTE,
        step: (bytes / STEPS).max(1),
        until: spec.replay.as_ref().map_or(resumed_from, |replay| replay.as_of),
    })
}

impl<H: Host> RunLoop<'_, H> {
    /// Once for each claim. What the run itself remembers, it knows from its calls.
    pub fn place_notes(&mut self, notes: Vec<Memory>, times: Vec<(BlockId, Timestamp)>) {
        if notes.is_empty() {
            return;
        }
        let times: HashMap<BlockId, Timestamp> = times.into_iter().collect();
        let of_user = self.history.blocks().iter().filter(|block| block.body.role == Role::User);
        let places: Vec<_> = of_user.map(|block| (block.id, times.get(&block.id))).collect();
        let mut groups: BTreeMap<BlockId, Vec<Memory>> = BTreeMap::new();
        for note in notes {
            // A message without a time is this claim's own.
            let newer = places.iter().find(|(_, time)| time.is_none_or(|time| *time >= note.created_at));
            let place = newer.or(places.last()).map_or(self.history.next_block(), |(block, _)| *block);
            groups.entry(place).or_default().push(note);
        }
        let message = |notes: &[Memory]| MessageBody::from_text(Role::User, show(notes));
        self.history.set_notes(groups.iter().map(|(place, notes)| (*place, message(notes))).collect());
    }
}
