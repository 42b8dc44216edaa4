//! Makes a request that is sent twice with one `Idempotency-Key` create only one thread or run.

use super::{Error, IdempotencyKey, Result};
use crate::{
    domain::{RunId, ThreadId},
    store::{Reservation, Transaction},
};

/// Binds `key` to what `tx` is about to create. If the same request came before, returns the ids that it created.
pub async fn earlier_result(
    tx: &mut Transaction,
    key: Option<&IdempotencyKey>,
    thread_id: ThreadId,
    run_id: Option<RunId>,
) -> Result<Option<(ThreadId, Option<RunId>)>> {
    let Some(key) = key else { return Ok(None) };
    match tx.reserve_key(key, thread_id, run_id).await? {
        Reservation::New => Ok(None),
        Reservation::Repeat(thread_id, run_id) => Ok(Some((thread_id, run_id))),
        Reservation::Conflict => Err(Error::KeyReused),
    }
}
