//! Finding threads by any part of their titles and previews, through an index of trigrams.

use sqlx::{FromRow, Postgres, QueryBuilder, types::Json as Jsonb};

use super::{ThreadRow, thread_columns};
use crate::{
    domain::{Owner, Thread, ThreadId},
    search::substrings::Terms,
    store::{
        Backlog, Store,
        db::{Result, column, push_filters},
    },
};

const THREADS_PER_BATCH: i64 = 100;

#[derive(FromRow)]
struct Unindexed {
    #[sqlx(flatten)]
    row: ThreadRow,
    /// Changes whenever the row does.
    version: String,
}

impl Unindexed {
    fn decode(self) -> (ThreadId, String, Terms) {
        let Thread { id, title, preview, .. } = self.row.into();
        let text = format!("{}\n{}", title.unwrap_or_default(), preview.unwrap_or_default());
        (id, self.version, Terms::of(&text))
    }
}

/// Narrows a list of `runwire.threads t` to those that hold each of these words.
pub(super) fn push_search(query: &mut QueryBuilder<Postgres>, words: &str) {
    let Terms { text, trigrams } = Terms::of(words);
    query.push(" AND t.id IN (SELECT thread_id FROM runwire.thread_texts WHERE trigrams @> ");
    query.push_bind(trigrams);
    for word in text.split_whitespace() {
        query.push(" AND strpos(text, ").push_bind(word).push(") > 0");
    }
    query.push(")");
}

impl Store {
    /// Indexes a batch of new and changed threads, of one owner or of anyone.
    pub async fn index_threads(&self, owner: Option<&Owner>) -> Result<Backlog> {
        let mut query = QueryBuilder::new(concat!(
            "SELECT t.version, ",
            thread_columns!(),
            " FROM (SELECT thread_id FROM runwire.unindexed_threads WHERE true"
        ));
        push_filters(&mut query, owner, &[]);
        // A thread whose first message is yet to come, with no preview to announce it, is left for later.
        query.push(
            " ORDER BY owner) u, LATERAL (SELECT xmin::text AS version, * FROM runwire.threads WHERE id = u.thread_id LIMIT 1) t
             WHERE preview IS NOT NULL
                OR runwire.thread_length(t.id) > 0
                OR (SELECT min(turn) FROM runwire.queue WHERE thread_id = t.id) IS NULL
             LIMIT ",
        );
        query.push_bind(THREADS_PER_BATCH + 1);
        let batch =
            self.page(query, THREADS_PER_BATCH, |it: &Unindexed| it.row.size(), Unindexed::decode).await?;
        if batch.items.is_empty() {
            return Ok(Backlog::Done);
        }
        // The lock makes a change that comes now wait, and then note the thread again.
        let update = sqlx::query(
            "WITH unchanged AS MATERIALIZED (
                 SELECT id, owner, array_position($1, id) AS n FROM runwire.threads
                 WHERE id = ANY ($1::uuid[]) AND xmin::text = ($2::text[])[array_position($1, id)]
                 FOR NO KEY UPDATE SKIP LOCKED
             ), taken AS (
                 DELETE FROM runwire.unindexed_threads WHERE ctid = ANY (ARRAY(
                     SELECT (SELECT ctid FROM runwire.unindexed_threads WHERE owner = t.owner AND thread_id = t.id) FROM unchanged t
                 ))
             )
             INSERT INTO runwire.thread_texts
             SELECT id, ($3::text[])[n], ARRAY(SELECT jsonb_array_elements_text(($4::jsonb[])[n])::integer) FROM unchanged
             ON CONFLICT (thread_id) DO UPDATE SET text = excluded.text, trigrams = excluded.trigrams",
        )
        .bind(column(&batch.items, |(id, ..)| *id))
        .bind(column(&batch.items, |(_, version, _)| version.clone()))
        .bind(column(&batch.items, |(.., terms)| terms.text.clone()))
        .bind(column(&batch.items, |(.., terms)| Jsonb(terms.trigrams.clone())));
        Ok(Backlog::after(&batch, self.affected(update).await?))
    }
}
