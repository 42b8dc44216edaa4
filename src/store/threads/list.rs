//! Listing threads. Paging is by key, so a page costs the same however deep it lies.

use sqlx::QueryBuilder;

use super::{ThreadRow, search::push_search, thread_columns};
use crate::{
    domain::{Owner, Thread, ThreadId, Timestamp},
    store::{
        Listed, Store,
        db::{Result, push_filters},
    },
};

pub type ThreadPosition = (Timestamp, ThreadId);

pub struct ThreadFilter<'a> {
    /// `None` lists every owner's.
    pub owner: Option<&'a Owner>,
    pub external_id: Option<&'a str>,
    pub held: Option<bool>,
    /// Words that its title and preview hold, as far as [`Store::index_threads`] has come.
    pub search: Option<&'a str>,
    pub metadata: &'a [(String, String)],
    pub after: Option<ThreadPosition>,
}

impl Store {
    /// Most recently active first, without sub-agents' threads and temporary ones.
    pub async fn threads(&self, filter: ThreadFilter<'_>, limit: i64) -> Result<Listed<Thread>> {
        let mut query = QueryBuilder::new(concat!(
            "SELECT ",
            thread_columns!(),
            " FROM runwire.threads t WHERE parent_thread_id IS NULL AND NOT is_temporary"
        ));
        push_filters(&mut query, filter.owner, filter.metadata);
        if let Some(external_id) = filter.external_id {
            query.push(" AND external_id = ").push_bind(external_id);
        }
        if let Some(held) = filter.held {
            // Of a held chat, only the thread that it is on now waits for a person.
            let is_waiting = " AND held AND (chat_id IS NULL OR EXISTS (SELECT FROM runwire.chats c WHERE c.thread_id = t.id))";
            query.push(if held { is_waiting } else { " AND NOT held" });
        }
        if let Some(words) = filter.search {
            push_search(&mut query, words);
        }
        if let Some((updated_at, id)) = filter.after {
            query.push(" AND (updated_at, id) < (").push_bind(updated_at).push(", ").push_bind(id).push(")");
        }
        query.push(" ORDER BY updated_at DESC, id DESC LIMIT ").push_bind(limit + 1);
        self.page(query, limit, ThreadRow::size, Thread::from).await
    }
}
