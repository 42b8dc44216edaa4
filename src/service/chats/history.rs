//! A chat's messages, for a device that has none. They come from the thread, which outlasts its events.

use serde_json::Value;

use super::ChatId;
use crate::{
    domain::{BlockId, Message, MessageBody, Part, PendingAction, Role, Run},
    service::{Caller, Result, Service},
    shares::Held,
    store::{ClientForm, GivenAnswer, StoredUserMessage},
};

#[derive(Default)]
pub struct History {
    pub entries: Vec<Entry>,
    /// The latest run, unless it has ended.
    pub active_run: Option<Run>,
    _memory: Option<Held>,
}

pub enum Entry {
    User { id: String, parts: Vec<Part>, original: Option<Value> },
    Reply(StoredReply),
}

/// All that follows a user's message.
#[derive(Default)]
pub struct StoredReply {
    /// The id of its run, or of its first message if it has no run of its own.
    pub id: String,
    /// The ids of its messages, if a client wrote them.
    pub client_ids: Vec<String>,
    /// The assistant's messages and the tools' results.
    pub messages: Vec<MessageBody>,
    pub given: Vec<GivenAnswer>,
}

impl StoredReply {
    pub fn result_of(&self, call_id: &str) -> Option<&MessageBody> {
        self.messages.iter().find(|message| message.tool_call_id.as_deref() == Some(call_id))
    }
}

impl History {
    pub fn pending(&self) -> &[PendingAction] {
        self.active_run.as_ref().map_or(&[], |run| &run.outcome.pending_actions)
    }
}

impl Service {
    /// A chat that does not exist yet has no messages.
    pub async fn chat_history(&self, caller: &Caller, agent: &str, id: &ChatId) -> Result<History> {
        self.ensure_agent(caller, agent).await?;
        let _turn = self.list_turn(caller).await;
        let Some(chat) = self.store.chat(&caller.owner, id.as_str()).await? else {
            return Ok(History::default());
        };
        // The run is read before the messages, so that an answer which they have only in part is known to be under way.
        let active_run = Some(self.store.run(chat.run_id).await?).filter(|run| !run.status.has_ended());
        let held = self.runtime.memory.nothing();
        let mut messages = self.store.messages_after(chat.thread_id, BlockId(0), &held).await?;
        let noted = self.store.shown_user_messages(chat.thread_id, &held).await?;
        if let Some(run) = &active_run {
            self.store.allow_resend(run).await?;
            // A run's messages join the thread only when it starts.
            if messages.last().is_none_or(|message| message.turn < run.turn) {
                let spec = self.store.run_spec(run.id).await?;
                let input = spec.input_message();
                for body in spec.preamble.into_iter().chain(input) {
                    messages.push(body.place(run.key(), Some(run.id), BlockId(messages.len() as i32).next()));
                }
            }
        }
        Ok(History { entries: entries(messages, noted), active_run, _memory: Some(held) })
    }
}

fn entries(messages: Vec<Message>, noted: Vec<StoredUserMessage>) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut noted = noted.into_iter().peekable();
    let mut named = None;
    for Message { id, run_id, block_id, mut body, .. } in messages {
        match (body.role, entries.last_mut()) {
            // A client would send it back, as instructions of its own.
            (Role::System, _) => {}
            (Role::Assistant | Role::Tool, Some(Entry::Reply(answer))) => answer.messages.push(body),
            (Role::Assistant | Role::Tool, _) => {
                // A run that was steered has several answers, and names only the first.
                let id = match run_id {
                    Some(run_id) if named != Some(run_id) => run_id.to_string(),
                    _ => id.to_string(),
                };
                named = run_id;
                entries.push(Entry::Reply(StoredReply {
                    id,
                    messages: vec![body],
                    ..StoredReply::default()
                }));
            }
            (Role::User, before) => {
                let StoredUserMessage { run_id, own_parts, form, answers: given, .. } =
                    noted.next_if(|message| message.position == block_id.0).unwrap_or_default();
                let ClientForm { id, original, lead_ids } =
                    form.unwrap_or(ClientForm { id: id.to_string(), original: None, lead_ids: vec![] });
                if let Some(Entry::Reply(answer)) = before {
                    answer.client_ids = lead_ids;
                }
                body.parts.truncate(own_parts.map_or(usize::MAX, |count| count as usize));
                entries.push(Entry::User { id, parts: body.parts, original });
                // A client has a message for a run from its start, even if the run then says nothing.
                let answer =
                    run_id.map(|id| StoredReply { id: id.to_string(), given, ..StoredReply::default() });
                entries.extend(answer.map(Entry::Reply));
                named = run_id.or(named);
            }
        }
    }
    entries
}
