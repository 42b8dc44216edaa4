//! Responses, for the OpenAI protocols. A response is a segment of an ordinary run.

mod create;
mod history;
mod resume;
mod types;

use serde_json::Value;

use super::{
    Caller, Error, Result, Service,
    segment::{Segment, SegmentOptions},
};
use crate::domain::{BlockId, Event, Message, Run, RunKey};

pub use types::{Predecessor, Response, ResponseId, ResponseRequest};

impl Service {
    /// Another owner's response, and one that was not stored, look as if they were not there.
    pub async fn response(&self, caller: &Caller, id: ResponseId) -> Result<Response> {
        let (run, rows) = tokio::join!(self.run(caller, id.run), self.store.responses(id.run));
        if let Err(Error::NotFound(_)) = run {
            return Err(Error::NotFound("response"));
        }
        let run = run?;
        let rows = rows?;
        let row = rows.iter().find(|row| row.after_seq == id.after_seq).ok_or(Error::NotFound("response"))?;
        let mut settings = row.settings()?.ok_or(Error::NotFound("response"))?;
        if !caller.may_use_settings(run.set_by) {
            settings.insert("instructions".into(), Value::Null);
        }
        let is_latest = rows.last().is_some_and(|last| last.after_seq == id.after_seq);
        Ok(Response { id, run, settings, created_at: row.created_at, answers: Vec::new(), is_latest })
    }

    /// Reads the response's segment. The response supplies the cursor and the answers of `options`.
    pub fn read_response(&self, caller: &Caller, response: Response, options: SegmentOptions) -> Segment {
        let Response { id, run, answers, .. } = response;
        self.read_segment(caller, run, SegmentOptions { after_seq: id.after_seq, answers, ..options })
    }

    /// How many of its thread's messages came before the response's first output, or have so far.
    pub async fn response_input_length(&self, response: &Response) -> Result<i32> {
        let key = response.run.key();
        let head = self.last_seq(&response.run).await?;
        let mut seq = response.id.after_seq;
        let mut length = None;
        'log: while seq < head {
            let Some(chunk) = self.store.read_log(key, seq).await?.chunk else { break };
            for (_, line) in chunk.events() {
                match Event::from_line(line) {
                    Some(Event::MessageCreated { message }) => length = Some(message.block_id.0),
                    Some(Event::IterationStart { .. }) => break 'log,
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
        self.store.forget_response(response.run.key(), response.id.after_seq).await?;
        if self.store.is_thread_forgotten(response.run.thread_id).await? {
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
            let last = page.items.last().map(|last| (last.block_id, last.turn));
            messages.extend(page.items.into_iter().filter(|message| message.turn == run.turn));
            match last {
                Some((position, turn)) if page.more && turn == run.turn => after = position,
                _ => return Ok(messages),
            }
        }
    }
}
