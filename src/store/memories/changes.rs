//! The notes that a flush adds and removes, as the arguments of `runwire.append`.

use crate::domain::{MemoryChange, MemoryId, Owner, RunId, Timestamp, to_stored};
use crate::search::words;

#[derive(Default)]
pub struct MemoryColumns<'a> {
    pub runs: Vec<i32>,
    pub ids: Vec<MemoryId>,
    pub texts: Vec<Option<Vec<u8>>>,
    pub words: Vec<Option<String>>,
    pub owners: Vec<&'a Owner>,
    pub people: Vec<&'a str>,
    pub run_ids: Vec<Option<RunId>>,
    pub times: Vec<Option<Timestamp>>,
}

impl<'a> MemoryColumns<'a> {
    /// `run` is the run's index in the flush.
    pub fn push(&mut self, run: i32, change: &'a MemoryChange) {
        let (owner, id, added) = match change {
            MemoryChange::Add(note) => (&note.owner, note.id, Some(note)),
            MemoryChange::Remove(owner, id) => (owner, *id, None),
        };
        self.runs.push(run);
        self.ids.push(id);
        self.texts.push(added.map(|note| to_stored(&note.text)));
        self.words.push(added.map(|note| words::of_text(&note.text)));
        self.owners.push(owner);
        self.people.push(added.and_then(|note| note.user.as_deref()).unwrap_or_default());
        self.run_ids.push(added.and_then(|note| note.run_id));
        self.times.push(added.map(|note| note.created_at));
    }
}
