//! Responses, for the OpenAI protocols. One is a stretch of an ordinary run: from its start or from an
//! answered pause, to the next pause or the end.

mod create;
mod history;
mod resume;
mod types;

use serde_json::Value;

use super::{Caller, Error, Result, Service};
use crate::{
    domain::{BlockId, Event, Message, Run, RunKey, from_stored},
    store::LogState,
};

pub use types::{Basis, Response, ResponseId, ResponseRequest};

impl Service {
    /// Another owner's response, and one that was not stored, look as if they were not there.
    pub async fn response(&self, caller: &Caller, id: ResponseId) -> Result<Response> {
        let (run, rows) = tokio::join!(self.run(caller, id.run), self.store.responses(id.run));
        let run = match run {
            Err(Error::NotFound(_)) => Err(Error::NotFound("response")),
            run => run,
        }?;
        let rows = rows?;
        let row = rows.iter().find(|row| row.after_seq == id.after_seq).ok_or(Error::NotFound("response"))?;
        let mut settings = row.settings()?.ok_or(Error::NotFound("response"))?;
        if !caller.may_use_settings(run.by_end_user) {
            settings.insert("instructions".into(), Value::Null);
        }
        let is_latest = rows.last().is_some_and(|last| last.after_seq == id.after_seq);
        Ok(Response {
            id,
            run,
            settings,
            created_at: row.created_at,
            audience: caller.audience(),
            answered: Vec::new(),
            is_latest,
        })
    }

    /// The `seq` up to which the response can be read without waiting.
    pub async fn response_head(&self, response: &Response) -> Result<i64> {
        let log = self.store.log_head(response.run.key()).await?;
        if log.state == LogState::Expired {
            return Err(Error::EventsExpired("this response is past event_retention_days".into()));
        }
        Ok(log.head)
    }

    /// How many of its thread's messages came before the response's first output, or have so far.
    pub async fn response_input_length(&self, response: &Response) -> Result<i32> {
        let (key, mut seq, head) =
            (response.run.key(), response.id.after_seq, self.response_head(response).await?);
        let (mut length, mut has_iterated) = (None, false);
        while !has_iterated
            && seq < head
            && let Some(chunk) = self.store.read_log(key, seq).await?.chunk
        {
            for (_, line) in chunk.events() {
                match from_stored(line) {
                    Ok(Event::MessageCreated { message }) if !has_iterated => {
                        length = Some(message.block_id.0)
                    }
                    Ok(Event::IterationStart { .. }) => has_iterated = true,
                    _ => {}
                }
            }
            seq = chunk.last_seq;
        }
        match length {
            Some(length) => Ok(length),
            None => Ok(self.store.length_through(RunKey { turn: key.turn - 1, ..key }).await?),
        }
    }

    /// A response that has ended, at a pause too, stays as it is.
    pub async fn cancel_response(&self, response: &Response) -> Result<()> {
        if response.is_latest && !response.run.is_idle() {
            self.cancel_run(response.run.clone()).await?;
        }
        Ok(())
    }

    /// With the last response of a thread that is no conversation, the thread goes too.
    pub async fn delete_response(&self, response: &Response, is_of_conversation: bool) -> Result<()> {
        self.cancel_response(response).await?;
        if is_of_conversation {
            self.store.note_conversation(response.run.thread_id).await?;
        }
        if self.store.forget_response(response.run.key(), response.id.after_seq).await? {
            self.worker.delete_thread(response.run.thread_id).await?;
        }
        Ok(())
    }

    /// The messages of a run, oldest first.
    async fn messages_of(&self, run: &Run) -> Result<Vec<Message>> {
        let mut after = BlockId(self.store.length_through(RunKey { turn: run.turn - 1, ..run.key() }).await?);
        let mut messages = Vec::new();
        loop {
            let page = self.store.messages(run.thread_id, Some(after), false, 200).await?;
            let last =
                page.items.last().filter(|last| page.more && last.turn == run.turn).map(|last| last.block_id);
            messages.extend(page.items.into_iter().filter(|message| message.turn == run.turn));
            match last {
                Some(last) => after = last,
                None => return Ok(messages),
            }
        }
    }
}
