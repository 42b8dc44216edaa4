//! The traits that this node has learned from refusals. They are kept by owner, so that no owner
//! can change another's requests.

use std::{
    collections::{HashMap, VecDeque},
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use crate::{
    agent::context::view::Trait,
    domain::{Owner, ThreadId},
};

/// Lessons expire, because a server may be fixed or may put another model behind the same name.
const LIFETIME: Duration = Duration::from_secs(3600);
/// Past either bound, the oldest owner or lesson is forgotten. Learning a lesson again costs a refused call.
const MAX_OWNERS: usize = 10_000;
const MAX_LESSONS_PER_OWNER: usize = 256;

struct Lesson {
    model: String,
    /// `None` if the lesson holds for all of the owner's threads.
    thread: Option<ThreadId>,
    traits: Vec<Trait>,
    learned_at: Instant,
}

/// Each owner's lessons, oldest first.
#[derive(Default)]
pub struct TraitMemory(Mutex<HashMap<Owner, VecDeque<Lesson>>>);

impl TraitMemory {
    pub fn get(&self, owner: &Owner, model: &str, thread: ThreadId) -> Vec<Trait> {
        let owners = self.0.lock();
        let holds = |lesson: &&Lesson| {
            lesson.model == model
                && lesson.thread.is_none_or(|only| only == thread)
                && lesson.learned_at.elapsed() < LIFETIME
        };
        owners
            .get(owner)
            .into_iter()
            .flatten()
            .filter(holds)
            .flat_map(|lesson| lesson.traits.clone())
            .collect()
    }

    pub fn add(&self, owner: &Owner, model: &str, thread: Option<ThreadId>, traits: Vec<Trait>) {
        let mut owners = self.0.lock();
        if owners.len() >= MAX_OWNERS && !owners.contains_key(owner) {
            let last_learned = |lessons: &VecDeque<Lesson>| lessons.back().map(|lesson| lesson.learned_at);
            let oldest = owners.values().map(last_learned).min();
            owners.retain(|_, lessons| Some(last_learned(lessons)) != oldest);
        }
        let lessons = owners.entry(owner.clone()).or_default();
        lessons.retain(|lesson| lesson.learned_at.elapsed() < LIFETIME);
        if lessons.len() >= MAX_LESSONS_PER_OWNER {
            lessons.pop_front();
        }
        lessons.push_back(Lesson { model: model.into(), thread, traits, learned_at: Instant::now() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lesson_holds_for_its_owner_and_model_until_it_expires() {
        let memory = TraitMemory::default();
        let [ann, bob] = ["ann", "bob"].map(|name| Owner(name.into()));
        let first = ThreadId::generate();
        let second = ThreadId::generate();
        memory.add(&ann, "a/model", None, vec![Trait::StrictOrder]);
        memory.add(&ann, "a/model", Some(first), vec![Trait::NoRecall]);
        for _ in 0..2 * MAX_LESSONS_PER_OWNER {
            memory.add(&bob, "b/model", None, vec![Trait::NoSystemRole]);
        }

        assert_eq!(memory.get(&ann, "a/model", first), [Trait::StrictOrder, Trait::NoRecall]);
        assert_eq!(memory.get(&ann, "a/model", second), [Trait::StrictOrder]);
        assert_eq!(memory.get(&ann, "b/model", first), []);
        assert_eq!(memory.get(&bob, "a/model", first), []);

        memory.0.lock().get_mut(&ann).unwrap()[0].learned_at -= LIFETIME;
        assert_eq!(memory.get(&ann, "a/model", second), []);
    }
}
