//! Moving a chat on to its next run.

use crate::{
    domain::{Owner, RunId, ThreadId},
    service::{Error, Result},
    store::{Chat, StoredUserMessage, Transaction},
};

/// What a new run does to its chat.
pub struct ChatUpdate {
    pub chat_id: String,
    pub agent: String,
    /// The chat as it was when this update was worked out.
    pub from: Option<Chat>,
    /// How many of the thread's messages still hold. Fewer than all make a fork.
    pub keep: i32,
    pub user_messages: Vec<StoredUserMessage>,
}

impl ChatUpdate {
    /// Points the chat at the run that `tx` creates, and returns its thread, which is idle.
    pub async fn apply(&self, tx: &mut Transaction, owner: &Owner, run_id: RunId) -> Result<ThreadId> {
        let thread_id = match self.from {
            None => {
                tx.insert_chat(owner, &self.chat_id, &self.agent, run_id).await?.ok_or(Error::ChatChanged)?
            }
            Some(chat) => {
                lock_unchanged(tx, chat).await?;
                let thread_id = if self.keep < chat.length {
                    tx.fork_chat(chat.thread_id, self.keep).await?
                } else {
                    chat.thread_id
                };
                tx.move_chat(chat, thread_id, self.keep, &self.agent, run_id).await?;
                thread_id
            }
        };
        tx.insert_user_messages(thread_id, run_id, &self.user_messages).await?;
        Ok(thread_id)
    }
}

/// Locks the chat, and checks that it is idle and as it was.
async fn lock_unchanged(tx: &mut Transaction, chat: Chat) -> Result<()> {
    if !tx.lock_chat(chat).await? {
        return Err(Error::ChatChanged);
    }
    match tx.unfinished_runs(chat.thread_id).await?.first() {
        Some(run) => Err(Error::ThreadBusy(run.id)),
        None if tx.message_count(chat.thread_id).await? == chat.length => Ok(()),
        None => Err(Error::ChatChanged),
    }
}
