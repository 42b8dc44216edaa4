//! Gives the agent loop the notes of its run's owner.

use super::RunHost;
use crate::{
    agent::MemoryHost,
    domain::{Memory, MemoryChange, MemoryId, Room},
};

impl MemoryHost for RunHost {
    async fn search_notes(&self, person: Option<&str>, query: &str, limit: i64) -> Vec<Memory> {
        self.query(|| {
            self.node.store.search_memories(&self.owner, Some(person.unwrap_or_default()), query, 0, limit)
        })
        .await
        .items
    }

    async fn note(&self, id: MemoryId) -> Option<Memory> {
        self.query(|| self.node.store.memory(&self.owner, id)).await
    }

    async fn room_for_note(&self, person: Option<&str>, text: &str) -> Room {
        let limit = self.node.runtime.config.limits.memories_per_owner;
        self.query(|| self.node.store.room_for_memory(&self.owner, person, text, limit)).await
    }

    fn stage_change(&self, change: MemoryChange) {
        self.appender.stage(change);
    }
}
