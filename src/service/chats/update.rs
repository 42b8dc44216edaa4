//! Locking a chat for its next run.

use crate::{
    service::{Error, Result},
    store::{Chat, Lock, Transaction},
};

/// Checks that the chat is idle and as it was.
pub async fn lock_for_run(tx: &mut Transaction, chat: Chat) -> Result<()> {
    if tx.lock_chat(chat).await? == Lock::Outdated {
        return Err(Error::ChatChanged);
    }
    if let Some(run) = tx.unfinished_runs(chat.thread_id).await?.first() {
        return Err(Error::ThreadBusy(run.id));
    }
    if tx.message_count(chat.thread_id).await? != chat.length {
        return Err(Error::ChatChanged);
    }
    Ok(())
}
