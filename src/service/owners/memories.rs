//! Seeing and correcting notes. They are always the caller's own; an admin acts for an owner to reach another's.

use crate::{
    domain::{Memory, MemoryId, Room},
    service::{Caller, Error, Listed, Result, Service, rights::Right, validate},
};

impl Service {
    /// Newest first.
    pub async fn list_memories(
        &self,
        caller: &Caller,
        user: Option<String>,
        after: Option<MemoryId>,
        limit: i64,
    ) -> Result<Listed<Memory>> {
        let user = validate::label("user", user)?;
        let _turn = self.list_turn(caller).await;
        Ok(self.store.memories(&caller.owner, user.as_deref(), after, limit).await?)
    }

    /// The best matches first.
    pub async fn search_memories(
        &self,
        caller: &Caller,
        user: Option<String>,
        query: &str,
        partial: bool,
        offset: i64,
        limit: i64,
    ) -> Result<Listed<Memory>> {
        Memory::check("query", query).map_err(Error::Invalid)?;
        let user = validate::label("user", user)?;
        let _turn = self.list_turn(caller).await;
        Ok(self.store.search_memories(&caller.owner, user.as_deref(), query, partial, offset, limit).await?)
    }

    pub async fn memory(&self, caller: &Caller, id: MemoryId) -> Result<Memory> {
        self.store.memory(&caller.owner, id).await?.ok_or(Error::NotFound("note"))
    }

    /// Returns the note with this text, and whether it is new.
    pub async fn create_memory(
        &self,
        caller: &Caller,
        user: Option<String>,
        text: String,
    ) -> Result<(Memory, bool)> {
        let user = validate::label("user", user)?.filter(|name| !name.is_empty());
        if user.is_some() {
            caller.ensure(Right::NamePerson, "user")?;
        }
        Memory::check("text", &text).map_err(Error::Invalid)?;
        let limit = self.config.limits.memories_per_owner;
        let mut tx = self.store.begin().await?;
        let outcome = match tx.lock_room_for_memory(&caller.owner, user.as_deref(), &text, limit).await? {
            Room::Known(note) => Ok((note, false)),
            Room::Full => Err(Error::MemoryFull(limit)),
            Room::Free => {
                let note = Memory::new(caller.owner.clone(), user, text, None);
                tx.insert_memory(&note).await?;
                Ok((note, true))
            }
        };
        tx.commit().await?;
        outcome
    }

    pub async fn update_memory(&self, caller: &Caller, id: MemoryId, text: &str) -> Result<Memory> {
        Memory::check("text", text).map_err(Error::Invalid)?;
        Ok(self.store.update_memory(&caller.owner, id, text).await?)
    }

    pub async fn delete_memory(&self, caller: &Caller, id: MemoryId) -> Result<()> {
        Ok(self.store.delete_memory(&caller.owner, id).await?)
    }
}
