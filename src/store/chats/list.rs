//! An owner's chats: list, read, rename, and the threads that are their versions.

use sqlx::{FromRow, QueryBuilder};

use crate::{
    domain::{ChatSummary, Owner, Thread, ThreadId},
    store::{
        Listed, Store, ThreadPosition,
        db::Result,
        threads::{ThreadRow, thread_columns},
    },
};

#[derive(FromRow)]
struct ChatRow {
    chat_id: String,
    agent: String,
    #[sqlx(flatten)]
    thread: ThreadRow,
}

impl ChatRow {
    fn size(&self) -> usize {
        self.thread.size()
    }

    fn into_summary(self) -> ChatSummary {
        let Self { chat_id: id, agent, thread } = self;
        let Thread { id: thread_id, title, preview, updated_at, .. } = thread.into();
        ChatSummary { id, agent, thread_id, title, preview, updated_at }
    }
}

impl Store {
    /// Most recently active first. With `id`, only that one.
    pub async fn chats(
        &self,
        owner: &Owner,
        id: Option<&str>,
        after: Option<ThreadPosition>,
        limit: i64,
    ) -> Result<Listed<ChatSummary>> {
        let mut query = QueryBuilder::new(concat!(
            "SELECT c.id AS chat_id, c.agent, ",
            thread_columns!(),
            " FROM runwire.chats c JOIN runwire.threads t ON t.id = c.thread_id AND t.owner = c.owner
             WHERE t.parent_thread_id IS NULL AND t.chat_id IS NOT NULL AND c.owner = "
        ));
        query.push_bind(owner);
        if let Some(id) = id {
            query.push(" AND c.id = ").push_bind(id);
        }
        if let Some((time, id)) = after {
            query.push(" AND (t.updated_at, t.id) < (").push_bind(time);
            query.push(", ").push_bind(id).push(")");
        }
        query.push(" ORDER BY t.updated_at DESC, t.id DESC LIMIT ").push_bind(limit + 1);
        self.page(query, limit, ChatRow::size, ChatRow::into_summary).await
    }

    /// Renames every version, and moves none in the list.
    pub async fn rename_chat(&self, owner: &Owner, id: &str, title: Option<String>) -> Result<()> {
        sqlx::query("UPDATE runwire.threads SET title = $3 WHERE owner = $1 AND chat_id = $2")
            .bind(owner)
            .bind(id)
            .bind(title)
            .execute(&mut *self.acquire().await?)
            .await?;
        Ok(())
    }

    /// Oldest first, so the current one is last.
    pub async fn chat_versions(&self, owner: &Owner, id: &str) -> Result<Vec<ThreadId>> {
        Ok(sqlx::query_scalar(
            "SELECT id FROM runwire.threads WHERE owner = $1 AND chat_id = $2 ORDER BY created_at",
        )
        .bind(owner)
        .bind(id)
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }
}
