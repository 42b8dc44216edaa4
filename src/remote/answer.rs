//! The assistant's message that a remote agent is writing.

use serde_json::Value;

use super::Remote;
use crate::domain::{Json, MessageBody, Part, Role, ToolCall, fresh_call_id, to_stored};

pub const QUESTION_TOOL: &str = "interrupt";
const QUESTION_PREFIX: &str = "interrupt_";

/// Whether a call is our stand-in for an interrupt that is about no call. The agent never sees one.
pub fn is_question(call_id: &str) -> bool {
    call_id.starts_with(QUESTION_PREFIX)
}

#[derive(Default)]
pub struct MessageBuilder(Vec<Piece>);

struct Piece {
    kind: Kind,
    /// The agent's id for this text, reasoning or call.
    id: String,
    text: String,
    encrypted: Option<String>,
}

impl Piece {
    fn new(kind: Kind, id: String, text: &str) -> Self {
        Self { kind, id, text: text.into(), encrypted: None }
    }
}

#[derive(PartialEq)]
enum Kind {
    Text,
    /// This text replaces earlier text with its id.
    NewText,
    Reasoning,
    Call {
        our_id: String,
        name: String,
        message_id: Option<String>,
    },
}

impl MessageBuilder {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn say(&mut self, id: String, delta: &str, is_reasoning: bool) {
        let kind = if is_reasoning { Kind::Reasoning } else { Kind::Text };
        match self.0.iter_mut().rfind(|piece| piece.kind == kind && piece.id == id) {
            Some(piece) => piece.text += delta,
            None => self.0.push(Piece::new(kind, id, delta)),
        }
    }

    pub fn say_anew(&mut self, id: String, text: &str) {
        self.0.push(Piece::new(Kind::NewText, id, text));
    }

    pub fn encrypt(&mut self, id: String, value: String) {
        match self.0.iter_mut().rfind(|piece| piece.id == id) {
            Some(piece) => piece.encrypted = Some(value),
            None => self.0.push(Piece { encrypted: Some(value), ..Piece::new(Kind::Reasoning, id, "") }),
        }
    }

    pub fn add_call(&mut self, id: String, our_id: String, name: String, message_id: Option<String>) {
        self.0.push(Piece::new(Kind::Call { our_id, name, message_id }, id, ""));
    }

    /// Returns the call's id.
    pub fn add_question(&mut self, details: &Json) -> String {
        let id = format!("{QUESTION_PREFIX}{}", fresh_call_id());
        self.add_call(id.clone(), id.clone(), QUESTION_TOOL.into(), None);
        self.add_arguments(&id, &String::from_utf8_lossy(&to_stored(details)));
        id
    }

    /// Returns our id for the call and its name, if it is of this answer.
    pub fn add_arguments(&mut self, id: &str, delta: &str) -> Option<(String, String)> {
        self.0.iter_mut().rev().filter(|piece| piece.id == id).find_map(|piece| {
            let Kind::Call { our_id, name, .. } = &piece.kind else { return None };
            piece.text += delta;
            Some((our_id.clone(), name.clone()))
        })
    }

    pub fn call_ids(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter_map(|piece| match &piece.kind {
            Kind::Call { our_id, .. } => Some(our_id),
            _ => None,
        })
    }

    /// `state` is stored with the message.
    pub fn into_message(mut self, remote: &Remote, mut state: Option<Value>) -> MessageBody {
        if self.0.is_empty() {
            self.0.push(Piece::new(Kind::Text, String::new(), ""));
        }
        let part = |Piece { kind, id, text, encrypted }| {
            let (message_id, call_id) = match &kind {
                Kind::Call { message_id, .. } => (message_id.clone(), Some(id)),
                _ => (Some(id), None),
            };
            let replaces = if kind == Kind::NewText { message_id.clone() } else { None };
            let ids =
                [("id", message_id), ("call_id", call_id), ("encrypted", encrypted), ("replaces", replaces)];
            let mut fields = Json::new();
            for (key, id) in ids {
                if let Some(id) = id.filter(|id| !id.is_empty()) {
                    fields.insert(key.into(), id.into());
                }
            }
            // Only the first part holds the agent's state.
            if let Some(state) = state.take() {
                fields.insert("state".into(), state);
            }
            let state = remote.part_state(fields);
            match kind {
                Kind::Text | Kind::NewText => Part::Text { text, state },
                Kind::Reasoning => Part::Reasoning { text, state },
                Kind::Call { our_id: id, name, .. } => {
                    let parsed =
                        if text.trim().is_empty() { Ok(Json::new()) } else { serde_json::from_str(&text) };
                    let raw_arguments = parsed.is_err().then_some(text);
                    Part::ToolCall {
                        call: ToolCall { id, name, arguments: parsed.unwrap_or_default(), raw_arguments },
                        state,
                    }
                }
            }
        };
        MessageBody::new(Role::Assistant, self.0.into_iter().map(part).collect())
    }
}

impl Remote {
    pub fn result(&self, text: String, message_id: Option<String>) -> Vec<Part> {
        let fields = message_id.map(|id| ("id".into(), id.into())).into_iter().collect();
        vec![Part::Text { text, state: self.part_state(fields) }]
    }
}
