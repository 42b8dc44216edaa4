//! A caller's own chats: list, read, rename and delete.

use super::ChatId;
use crate::{
    domain::ChatSummary,
    service::{Caller, Error, Listed, Result, Service, ThreadPosition, validate},
};

impl Service {
    pub async fn list_chats(
        &self,
        caller: &Caller,
        after: Option<ThreadPosition>,
        limit: i64,
    ) -> Result<Listed<ChatSummary>> {
        let _turn = self.list_turn(caller).await;
        Ok(self.store.chats(&caller.owner, None, after, limit).await?)
    }

    pub async fn chat(&self, caller: &Caller, id: &ChatId) -> Result<ChatSummary> {
        let mut found = self.store.chats(&caller.owner, Some(id.as_str()), None, 1).await?;
        found.items.pop().ok_or(Error::NotFound("chat"))
    }

    /// With `None` for `title`, nothing changes.
    pub async fn rename_chat(
        &self,
        caller: &Caller,
        id: &ChatId,
        title: Option<Option<String>>,
    ) -> Result<ChatSummary> {
        if let Some(title) = title {
            self.store.rename_chat(&caller.owner, id.as_str(), validate::label("title", title)?).await?;
        }
        self.chat(caller, id).await
    }

    /// The current version goes last, so a chat is listed for as long as anything is left of it.
    pub async fn delete_chat(&self, caller: &Caller, id: &ChatId) -> Result<()> {
        let mut versions = self.store.chat_versions(&caller.owner, id.as_str()).await?;
        if versions.is_empty() {
            return Err(Error::NotFound("chat"));
        }
        // An edit may add a version meanwhile.
        while !versions.is_empty() {
            for thread in versions {
                self.worker.delete_thread(thread).await?;
            }
            versions = self.store.chat_versions(&caller.owner, id.as_str()).await?;
        }
        Ok(())
    }
}
