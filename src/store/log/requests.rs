//! The records of model calls' requests, which commit with the log and expire with it.

use uuid::Uuid;

use crate::{
    domain::{Json, RequestRecord, RunKey},
    store::{
        Store,
        db::{Result, codec},
    },
};

/// Records, encoded as array parameters.
#[derive(Default)]
pub struct RequestColumns {
    pub runs: Vec<i32>,
    pub numbers: Vec<i32>,
    pub outlines: Vec<Vec<u8>>,
    /// In text form, since Postgres has no arrays of uneven arrays.
    pub part_lists: Vec<String>,
    pub part_runs: Vec<i32>,
    pub part_digests: Vec<Uuid>,
    pub part_bodies: Vec<Vec<u8>>,
}

impl RequestColumns {
    pub fn push(&mut self, run: i32, record: &RequestRecord) {
        self.runs.push(run);
        self.numbers.push(record.number);
        self.outlines.push(codec::compress(&record.outline).into());
        let digests: Vec<String> = record.parts.iter().map(Uuid::to_string).collect();
        self.part_lists.push(format!("{{{}}}", digests.join(",")));
        for part in &record.new_parts {
            self.part_runs.push(run);
            self.part_digests.push(part.digest);
            self.part_bodies.push(codec::compress(&part.json).into());
        }
    }
}

impl Store {
    /// The run's first record from `number` on, with its own number, and its parts merged into it.
    pub async fn request_from(&self, key: RunKey, number: i32) -> Result<Option<(i32, Json)>> {
        let row: Option<(i32, Vec<Vec<u8>>)> = sqlx::query_as(
            "SELECT number, ARRAY[outline] || ARRAY(
                 SELECT body FROM runwire.request_parts WHERE thread_id = $1 AND digest = ANY (r.parts) ORDER BY digest
             )
             FROM runwire.model_requests r WHERE thread_id = $1 AND turn = $2 AND number >= $3 ORDER BY number LIMIT 1",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .bind(number)
        .fetch_optional(&mut *self.acquire().await?)
        .await?;
        let Some((number, objects)) = row else { return Ok(None) };
        let mut record = Json::new();
        for object in objects {
            record.extend(codec::decode::<Json>(&object)?);
        }
        Ok(Some((number, record)))
    }
}
