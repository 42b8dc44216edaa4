//! All that a claimant reads before its first model call, in one round trip.

use futures_util::TryStreamExt;
use sqlx::{FromRow, Row};

use super::read::decode_summary;
use crate::{
    domain::{Memory, MemoryWindow, Opening, RunKey},
    store::{Store, db::Result, threads::messages::decode_body},
};

impl Store {
    pub async fn opening(&self, key: RunKey, notes: Option<&MemoryWindow>) -> Result<Opening> {
        let query = sqlx::query("SELECT * FROM runwire.initial_context($1, $2, $3, $4, $5, $6, $7, $8)")
            .bind(key.thread_id)
            .bind(key.turn)
            .bind(notes.map(|window| &window.owner))
            .bind(notes.map(|window| window.person.as_deref().unwrap_or_default()))
            .bind(notes.map(|window| window.bytes as i64))
            .bind(notes.map(|window| window.bytes_per_note as i64))
            .bind(notes.map(|window| window.step as i64))
            .bind(notes.and_then(|window| window.until));
        let (mut connection, mut opening) = (self.acquire().await?, Opening::default());
        let mut rows = query.fetch(&mut *connection);
        while let Some(row) = rows.try_next().await? {
            match row.try_get("kind")? {
                "message" => {
                    let block = row.try_get("block")?;
                    opening
                        .messages
                        .push((block, decode_body(row.try_get("text")?, row.try_get("call_id")?)));
                    opening.times.push((block, row.try_get("created_at")?));
                }
                "result" => opening.parked_results.push((row.try_get("call_id")?, row.try_get("block")?)),
                "note" => opening.notes.push(Memory::from_row(&row)?),
                "state" if opening.prompt_size.is_none() => {
                    opening.prompt_size = decode_summary(row.try_get("text")?).prompt_size
                }
                _ => {}
            }
        }
        Ok(opening)
    }
}
