//! What a claimant reads of the thread before its first model call, in one round trip.

use futures_util::TryStreamExt;
use sqlx::{Row, postgres::PgRow};

use super::read::decode_summary;
use crate::{
    domain::{BlockId, InitialContext, RunKey},
    shares::Held,
    store::{
        Store,
        db::{Result, codec},
        threads::{messages::decode_body, summaries::decode_parked_summary},
    },
};

pub struct HistoryRead {
    /// Of the messages that are not parked.
    pub bytes: usize,
    pub last_block: Option<BlockId>,
    /// `None` if there was no room for them.
    pub context: Option<InitialContext>,
}

impl HistoryRead {
    pub fn empty() -> Self {
        Self { bytes: 0, last_block: None, context: Some(InitialContext::default()) }
    }

    fn add(&mut self, row: &PgRow, has_room_for: impl Fn(usize) -> bool) -> Result<()> {
        let kind: &str = row.try_get("kind")?;
        if kind == "message" {
            self.bytes += codec::size(row.try_get("body")?);
            self.last_block = row.try_get("block")?;
            self.context.take_if(|_| !has_room_for(self.bytes));
        }
        let Some(context) = &mut self.context else { return Ok(()) };
        match kind {
            "message" => {
                let block = row.try_get("block")?;
                let body = decode_body(row.try_get("body")?, row.try_get("call_id")?);
                context.messages.push((block, body));
                context.times.push((block, row.try_get("joined_at")?));
            }
            "result" => context.parked_results.push((row.try_get("call_id")?, row.try_get("block")?)),
            "parked_summary" => {
                context.parked_summary = decode_parked_summary(row.try_get("block")?, row.try_get("body")?);
            }
            "held" => context.is_held = true,
            "summary" if context.prompt_size.is_none() => {
                let summary = decode_summary(row.try_get("body")?);
                context.prompt_size = summary.prompt_size;
                context.found_tools = context.found_tools.take().or(summary.found_tools);
            }
            _ => {}
        }
        Ok(())
    }
}

/// The rows of `runwire.initial_context` for a thread's next run, which were read with its admission's snapshot.
pub struct HistoryRows {
    pub(super) rows: Vec<PgRow>,
    pub(super) _held: Held,
}

impl HistoryRows {
    /// See [`Store::initial_context`].
    pub fn decode(self, has_room_for: impl Fn(usize) -> bool) -> Result<HistoryRead> {
        let mut read = HistoryRead::empty();
        for row in &self.rows {
            read.add(row, &has_room_for)?;
        }
        Ok(read)
    }
}

impl Store {
    /// `has_room_for` is asked about the size of the messages so far. After a refusal, they are only measured.
    pub async fn initial_context(
        &self,
        key: RunKey,
        has_room_for: impl Fn(usize) -> bool,
    ) -> Result<HistoryRead> {
        let query = sqlx::query(
            "SELECT * FROM runwire.initial_context($1, $2) c (kind, block, call_id, body, joined_at)",
        );
        let mut connection = self.acquire().await?;
        let mut read = HistoryRead::empty();
        let mut rows = query.bind(key.thread_id).bind(key.turn).fetch(&mut *connection);
        while let Some(row) = rows.try_next().await? {
            read.add(&row, &has_room_for)?;
        }
        Ok(read)
    }
}
