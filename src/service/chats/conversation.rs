//! A conversation as a client holds it, whatever its protocol. Nothing in it is trusted.

use std::collections::HashMap;

use serde_json::Value;
use sha2::{Digest, Sha256};
use uuid::{Uuid, fmt::Hyphenated};

use crate::{
    domain::{
        Action, ActionType, Input, InputPart, Json, MessageId, Part, PendingAction, RunId, Timestamp,
        to_stored,
    },
    service::{Error, Result, validate},
    store::UserMessageRef,
};

/// A front end's own name for a conversation.
pub struct ChatId(String);

impl ChatId {
    pub fn parse(field: &str, id: String) -> Result<Self> {
        let id = validate::label(field, Some(id))?.filter(|id| !id.is_empty());
        id.map(Self).ok_or_else(|| Error::invalid(format!("{field}: must not be empty")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Default)]
pub struct Conversation {
    /// The client has sent only its last message.
    pub is_partial: bool,
    /// What the page says about itself. It goes with the user's new message, as the user's word.
    pub context: Vec<String>,
    /// System messages and the like. They hold for one run, and are no part of the thread.
    pub instructions: Vec<String>,
    pub user_messages: Vec<UserMessage>,
    /// What follows the last user message.
    pub reply: ClientReply,
}

pub struct UserMessage {
    /// What lies between the previous user message and this one.
    pub preceding: ClientReply,
    /// Its path in the request.
    pub field: String,
    pub id: String,
    pub parts: Vec<InputPart>,
    /// The message as it was sent, if it cannot be rebuilt from its id and parts.
    pub original: Option<Value>,
    pub digest: Vec<u8>,
}

#[derive(Default)]
pub struct ClientReply {
    /// The last run that its message ids name, if they are ours.
    pub run_id: Option<RunId>,
    /// The first of `steps` that is that run's. A page that resumes another device's answer gets it
    /// without its question, and so holds two answers in a row.
    pub run_start: usize,
    /// The ids of the assistant's messages.
    pub ids: Vec<String>,
    pub steps: Vec<ClientStep>,
    /// The client's own messages with the results of calls, by the call's id.
    pub result_messages: HashMap<String, Value>,
}

/// What one model call said.
#[derive(Default)]
pub struct ClientStep {
    pub text: String,
    pub calls: Vec<ClientCall>,
}

#[derive(Default)]
pub struct ClientCall {
    pub id: String,
    pub name: String,
    pub arguments: Json,
    pub verdict: Option<Verdict>,
    pub result: Option<Result<Value, String>>,
}

#[derive(Clone, Default)]
pub struct Verdict {
    /// The pause that it is for, if that is a sign-in or a question.
    pub expires_at: Option<Timestamp>,
    pub approved: bool,
    pub reason: Option<String>,
    pub arguments: Option<Json>,
}

impl Conversation {
    /// A message with nothing in it is passed over, or its refusal would recur in every later request.
    pub fn push_user_message(&mut self, field: String, id: &str, mut parts: Vec<InputPart>) {
        parts.retain(|part| !matches!(part, InputPart::Text { text } if text.is_empty()));
        if !parts.is_empty() {
            let digest = digest(&to_stored(&(id, &parts)));
            self.user_messages.push(UserMessage {
                preceding: std::mem::take(&mut self.reply),
                field,
                id: id.into(),
                parts,
                original: None,
                digest,
            });
        }
    }

    /// Keeps `sent`, the user's message just pushed, unless `rebuild` makes the same of its id and parts.
    pub fn keep_original(&mut self, sent: &Value, rebuild: fn(&str, &[Part]) -> Value) {
        if let Some(message) = self.user_messages.last_mut().filter(|message| sent["id"] == *message.id) {
            let rebuilt = rebuild(&message.id, &Input::Parts(message.parts.clone()).into_parts());
            message.original = (rebuilt != *sent).then(|| sent.clone());
        }
    }

    /// If the client has sent a single message: how to find its place, so that the chat is read only from there.
    pub(super) fn read_from(&self) -> Option<UserMessageRef> {
        let message = self.user_messages.first();
        self.is_partial.then(|| UserMessageRef {
            id_digest: message.map(|it| digest(it.id.as_bytes())),
            own_id: message.and_then(UserMessage::own_id),
            run_id: self.reply.run_id,
        })
    }

    pub(super) fn joined_instructions(&self) -> Option<String> {
        Some(self.instructions.join("\n\n")).filter(|text| !text.trim().is_empty())
    }
}

impl UserMessage {
    /// Its id, if that looks like one that we gave a message.
    pub fn own_id(&self) -> Option<MessageId> {
        run_of(&self.id).and_then(|_| self.id.parse().ok())
    }

    pub fn text(&self) -> String {
        self.parts.iter().filter_map(InputPart::text).collect()
    }
}

impl ClientReply {
    pub fn note_id(&mut self, id: &str) {
        if let Some(run_id) = run_of(id).filter(|run_id| self.run_id != Some(*run_id)) {
            self.run_id = Some(run_id);
            self.run_start = self.steps.len();
        }
        self.ids.push(id.into());
    }

    /// The text of its steps from `start` on.
    pub fn text_from(&self, start: usize) -> String {
        self.steps[start..].iter().map(|step| step.text.as_str()).collect()
    }

    /// Only the text counts: clients go on changing calls, and drop reasoning when they save a chat.
    pub fn digest(&self) -> Vec<u8> {
        digest(self.text_from(0).as_bytes())
    }

    pub fn calls(&self) -> impl Iterator<Item = &ClientCall> {
        self.steps.iter().flat_map(|step| &step.calls)
    }

    /// The client's answers to those of `pending` that it has answered. The stored pause says which kind
    /// of answer counts, so a result cannot stand in for an approval.
    pub fn answers(&self, pending: &[PendingAction]) -> Vec<Action> {
        let step = self.steps.iter().rfind(|step| !step.calls.is_empty());
        let answer = |pending: &PendingAction| {
            let is_it = |call: &&ClientCall| call.id == pending.tool_call_id;
            // A sub-agent's call has no step of its own.
            let call = if pending.run_id.is_some() {
                self.calls().find(is_it)
            } else {
                step?.calls.iter().find(is_it)
            };
            call?.answer(pending)
        };
        pending.iter().filter_map(answer).collect()
    }
}

impl ClientCall {
    pub fn is_denied(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| !verdict.approved)
    }

    /// The result as a model sees it, or the error.
    pub fn result_text(&self) -> Option<Result<String, String>> {
        Some(match self.result.as_ref()? {
            Ok(Value::String(text)) => Ok(text.clone()),
            Ok(json) => Ok(json.to_string()),
            Err(error) => Err(error.clone()),
        })
    }

    fn answer(&self, pending: &PendingAction) -> Option<Action> {
        let blank = Action { tool_call_id: self.id.clone(), ..Action::default() };
        let verdict = |expires_at| self.verdict.clone().filter(|verdict| verdict.expires_at == expires_at);
        Some(match pending.action_type {
            ActionType::Authorization | ActionType::Elicitation => match verdict(Some(pending.expires_at))? {
                Verdict { approved: true, arguments, reason, .. } if pending.schema.is_some() => {
                    // The AI SDK has only `reason` to send a form's values in.
                    let content = arguments.or_else(|| serde_json::from_str(&reason?).ok());
                    Action { approved: Some(true), content, ..blank }
                }
                Verdict { approved, .. } => Action { approved: Some(approved), ..blank },
            },
            ActionType::Approval => match verdict(None)? {
                Verdict { approved: true, arguments, .. } => {
                    Action { approved: Some(true), arguments, ..blank }
                }
                Verdict { reason, .. } => Action { approved: Some(false), reason, ..blank },
            },
            ActionType::ClientTool => match self.result.clone()? {
                Ok(result) => Action { result: Some(result), ..blank },
                Err(error) => Action { error: Some(error), ..blank },
            },
        })
    }
}

/// Our message ids start with their run's id. That is a UUID of version 7, which clients rarely use.
pub fn run_of(message_id: &str) -> Option<RunId> {
    let start = message_id.get(..Hyphenated::LENGTH)?;
    if Uuid::try_parse(start).ok()?.get_version_num() == 7 { start.parse().ok() } else { None }
}

pub fn digest(bytes: &[u8]) -> Vec<u8> {
    Sha256::digest(bytes).to_vec()
}
