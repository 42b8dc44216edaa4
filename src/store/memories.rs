//! Owners' notes. Every statement names the owner.
//!
//! A note that is about nobody in particular has an empty `person`. A list for the `person` `None` has everyone's.

use serde_json::json;
use sqlx::{FromRow, PgConnection, Row, postgres::PgRow};

use super::{
    Listed, Store, StoreError, Transaction,
    db::{Result, page},
};
use crate::{
    cpu,
    domain::{Effect, Memory, MemoryId, Owner, Room, Timestamp, from_stored, to_stored},
    search::{Ranking, words},
};

const RANKED_NOTES: i64 = 500;

macro_rules! with_columns {
    ($before:literal, $after:literal) => {
        concat!($before, " id, owner, person, text, run_id, created_at, updated_at ", $after)
    };
}

pub(super) const LATEST: &str = with_columns!(
    "SELECT",
    "FROM (
         SELECT m.id, owner, person, text, run_id, created_at, updated_at,
                sum(size) OVER (ORDER BY id) - size AS start, sum(size) OVER () AS total
         FROM runwire.memories m, LATERAL (SELECT octet_length(text) + $4::bigint AS size) sized
         WHERE owner = $1 AND person = $2 AND created_at <= coalesce($6::timestamptz, 'infinity')
     ) notes
     WHERE start >= ceil((total - $3::bigint) / $5::bigint) * $5 ORDER BY id"
);

impl FromRow<'_, PgRow> for Memory {
    fn from_row(row: &PgRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            owner: row.try_get("owner")?,
            user: row.try_get::<Option<String>, _>("person")?.filter(|name| !name.is_empty()),
            text: from_stored(row.try_get("text")?)
                .map_err(|error| sqlx::Error::Decode(StoreError::from(error).into()))?,
            run_id: row.try_get("run_id")?,
            created_at: row.try_get("created_at")?,
            updated_at: row.try_get("updated_at")?,
        })
    }
}

/// Which notes a prompt takes.
pub struct MemoryWindow {
    pub bytes: usize,
    /// What a note takes beside its text as JSON.
    pub bytes_per_note: usize,
    /// The oldest notes leave this many bytes at a time.
    pub step: usize,
    /// Later notes are left out.
    pub until: Option<Timestamp>,
}

pub fn add_memory(note: &Memory) -> Effect {
    let arguments = json!({
        "id": note.id,
        "owner": note.owner,
        "person": note.user.as_deref().unwrap_or_default(),
        "words": words::of_text(&note.text),
        "run_id": note.run_id,
        "created_at": note.created_at,
    });
    Effect { function: "add_memory", arguments, content: to_stored(&note.text) }
}

pub fn remove_memory(note: &Memory) -> Effect {
    Effect {
        function: "remove_memory",
        arguments: json!({"id": note.id, "owner": note.owner}),
        content: vec![],
    }
}

impl Store {
    pub async fn memory(&self, owner: &Owner, id: MemoryId) -> Result<Option<Memory>> {
        let query =
            sqlx::query_as(with_columns!("SELECT", "FROM runwire.memories WHERE owner = $1 AND id = $2"));
        Ok(query.bind(owner).bind(id).fetch_optional(&mut *self.acquire().await?).await?)
    }

    /// Newest first.
    pub async fn memories(
        &self,
        owner: &Owner,
        person: Option<&str>,
        after: Option<MemoryId>,
        limit: i64,
    ) -> Result<Listed<Memory>> {
        let query = sqlx::query_as(with_columns!(
            "SELECT",
            "FROM runwire.memories WHERE owner = $1 AND id < coalesce($2, 'ffffffff-ffff-ffff-ffff-ffffffffffff')
               AND ($4::text IS NULL OR person = $4) ORDER BY id DESC LIMIT $3"
        ));
        let mut connection = self.acquire().await?;
        let rows = query.bind(owner).bind(after).bind(limit + 1).bind(person).fetch(&mut *connection);
        page::fill(rows, limit, |_| 0, |note| note).await
    }

    /// Oldest first. They start a whole number of steps after the first note, so that most new ones move nothing.
    pub async fn latest_memories(
        &self,
        owner: &Owner,
        person: Option<&str>,
        window: MemoryWindow,
    ) -> Result<Vec<Memory>> {
        let query = sqlx::query_as(LATEST)
            .bind(owner)
            .bind(person.unwrap_or_default())
            .bind(window.bytes as i64)
            .bind(window.bytes_per_note as i64)
            .bind(window.step as i64)
            .bind(window.until);
        Ok(query.fetch_all(&mut *self.acquire().await?).await?)
    }

    /// Best first, and among equals the newest. Postgres finds the notes with the most of the query's words, and BM25
    /// orders the first of those. With `partial`, a note that holds the query as part of a word matches too. That
    /// compares bytes, since the database may not be in UTF-8.
    pub async fn search_memories(
        &self,
        owner: &Owner,
        person: Option<&str>,
        query: &str,
        partial: bool,
        offset: i64,
        limit: i64,
    ) -> Result<Listed<Memory>> {
        let search = sqlx::query_as(with_columns!(
            "WITH wanted AS MATERIALIZED (SELECT runwire.search_query($2, true) AS loose, runwire.search_query($2, false) AS exact)
             SELECT",
            "FROM runwire.memories, wanted WHERE owner = $1 AND ($5::text IS NULL OR person = $5) 
               AND (words @@ loose OR position($6 IN decode(lower(encode(text, 'escape') COLLATE \"C\"), 'escape')) > 0)
             ORDER BY ts_rank(words, exact) DESC, id DESC OFFSET $3 LIMIT $4"
        ));
        let skipped = if offset < RANKED_NOTES { 0 } else { offset };
        let mut notes: Vec<Memory> = search
            .bind(owner)
            .bind(words::of_query(query))
            .bind(skipped)
            .bind((offset - skipped + limit + 1).max(RANKED_NOTES - skipped))
            .bind(person)
            .bind(partial.then(|| query.trim().to_ascii_lowercase().into_bytes()))
            .fetch_all(&mut *self.acquire().await?)
            .await?;
        if skipped == 0 {
            let ranked = notes.len().min(RANKED_NOTES as usize);
            cpu::blocking(|| rank(&mut notes[..ranked], query));
        }
        Ok(Listed::first(notes.into_iter().skip((offset - skipped) as usize), limit as usize))
    }

    pub async fn room_for_memory(
        &self,
        owner: &Owner,
        person: Option<&str>,
        text: &str,
        limit: usize,
    ) -> Result<Room> {
        room(&mut *self.acquire().await?, owner, person, text, limit).await
    }

    pub async fn update_memory(&self, owner: &Owner, id: MemoryId, text: &str) -> Result<Memory> {
        let query = sqlx::query_as(with_columns!(
            "UPDATE runwire.memories SET text = $3, words = runwire.search_vector($4), updated_at = $5
             WHERE owner = $1 AND id = $2 RETURNING",
            ""
        ));
        let query = query.bind(owner).bind(id).bind(to_stored(&text)).bind(words::of_text(text));
        let updated = query.bind(Timestamp::now()).fetch_optional(&mut *self.acquire().await?).await?;
        updated.ok_or(StoreError::NotFound("note"))
    }

    pub async fn delete_memory(&self, owner: &Owner, id: MemoryId) -> Result<()> {
        let query = sqlx::query("DELETE FROM runwire.memories WHERE owner = $1 AND id = $2");
        let deleted = query.bind(owner).bind(id).execute(&mut *self.acquire().await?).await?;
        if deleted.rows_affected() == 0 { Err(StoreError::NotFound("note")) } else { Ok(()) }
    }
}

impl Transaction {
    /// Other transactions that ask about this owner wait until this one ends.
    pub async fn lock_room_for_memory(
        &mut self,
        owner: &Owner,
        person: Option<&str>,
        text: &str,
        limit: usize,
    ) -> Result<Room> {
        let lock = sqlx::query("SELECT pg_advisory_xact_lock(hashtext('runwire.memories'), hashtext($1))");
        lock.bind(owner).execute(&mut *self.0).await?;
        room(&mut self.0, owner, person, text, limit).await
    }

    pub async fn insert_memory(&mut self, note: &Memory) -> Result<()> {
        let Effect { arguments, content, .. } = add_memory(note);
        sqlx::query("SELECT runwire.add_memory($1, $2)")
            .bind(arguments)
            .bind(content)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }
}

/// A note in which only Postgres has found a word goes last.
fn rank(notes: &mut [Memory], query: &str) {
    let mut ranking = Ranking::new(query);
    notes.iter().for_each(|note| ranking.add(note.id, &words::of_text(&note.text)));
    let order = ranking.finish();
    notes.sort_by_cached_key(|note| order.iter().position(|id| *id == note.id).unwrap_or(usize::MAX));
}

async fn room(
    connection: &mut PgConnection,
    owner: &Owner,
    person: Option<&str>,
    text: &str,
    limit: usize,
) -> Result<Room> {
    let person = person.unwrap_or_default();
    let same = sqlx::query_as(with_columns!(
        "SELECT",
        "FROM runwire.memories WHERE owner = $1 AND person = $2 AND text = $3 LIMIT 1"
    ));
    if let Some(note) =
        same.bind(owner).bind(person).bind(to_stored(&text)).fetch_optional(&mut *connection).await?
    {
        return Ok(Room::Known(note));
    }
    let count = sqlx::query_scalar("SELECT count(*) FROM runwire.memories WHERE owner = $1 AND person = $2");
    let count: i64 = count.bind(owner).bind(person).fetch_one(connection).await?;
    Ok(if count < limit as i64 { Room::Free } else { Room::Full })
}
