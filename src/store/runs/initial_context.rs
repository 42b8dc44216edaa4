//! What a claimant reads of the thread before its first model call, in one round trip.

use futures_util::TryStreamExt;
use sqlx::Row;

use super::read::decode_summary;
use crate::{
    domain::{InitialContext, RunKey},
    store::{Store, db::Result, threads::messages::decode_body},
};

impl Store {
    pub async fn initial_context(&self, key: RunKey) -> Result<InitialContext> {
        let query =
            sqlx::query("SELECT * FROM runwire.initial_context($1, $2)").bind(key.thread_id).bind(key.turn);
        let mut connection = self.acquire().await?;
        let mut context = InitialContext::default();
        let mut rows = query.fetch(&mut *connection);
        while let Some(row) = rows.try_next().await? {
            match row.try_get("kind")? {
                "message" => {
                    let block = row.try_get("block")?;
                    context
                        .messages
                        .push((block, decode_body(row.try_get("body")?, row.try_get("call_id")?)));
                    context.times.push((block, row.try_get("created_at")?));
                }
                "result" => context.parked_results.push((row.try_get("call_id")?, row.try_get("block")?)),
                "summary" if context.prompt_size.is_none() => {
                    context.prompt_size = decode_summary(row.try_get("body")?).prompt_size
                }
                _ => {}
            }
        }
        Ok(context)
    }
}
