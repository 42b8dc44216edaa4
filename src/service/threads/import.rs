//! History that a client brings along. It is held to what the loop keeps true of its own: every call has
//! one result, right after it, under an id that is valid everywhere and unique in the thread.

use std::collections::{BTreeMap, HashSet, VecDeque};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    domain::{Input, Json, MessageBody, Part, Role, ToolCall, ToolSpec, fresh_call_id, is_portable_call_id},
    service::{Error, Result, validate},
};

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportedMessage {
    pub role: Role,
    /// May be left out of an assistant's message that has calls.
    pub content: Option<Input>,
    /// On an assistant's message. A `tool` message for each must follow it.
    pub tool_calls: Option<Vec<ImportedCall>>,
    /// On a `tool` message.
    pub tool_call_id: Option<String>,
}

impl ImportedMessage {
    pub fn is_empty(&self) -> bool {
        self.content.as_ref().is_none_or(|content| matches!(content, Input::Text(text) if text.is_empty()))
    }

    pub fn text(&self) -> String {
        self.content.as_ref().map(Input::text).unwrap_or_default()
    }
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportedCall {
    pub id: String,
    pub name: String,
    #[serde(default)]
    #[schema(value_type = Object, required = false)]
    pub arguments: Json,
}

pub fn messages(messages: Vec<ImportedMessage>) -> Result<Vec<MessageBody>> {
    read(messages, Calls::default())
}

/// For a protocol in which an empty message is valid.
pub fn messages_even_if_empty(messages: Vec<ImportedMessage>) -> Result<Vec<MessageBody>> {
    read(messages, Calls { takes_empty: true, ..Calls::default() })
}

fn read(messages: Vec<ImportedMessage>, mut calls: Calls) -> Result<Vec<MessageBody>> {
    let bodies = messages
        .into_iter()
        .enumerate()
        .map(|(index, message)| calls.body(&format!("messages[{index}]"), message));
    let bodies = bodies.collect::<Result<_>>()?;
    calls.ensure_answered("messages")?;
    Ok(bodies)
}

/// The parts of a message's `content`.
pub fn parts(field: &str, role: Role, content: Input) -> Result<Vec<Part>> {
    let parts = validate::content(field, content)?.into_parts();
    if matches!(role, Role::System | Role::Assistant)
        && parts.iter().any(|part| !matches!(part, Part::Text { .. }))
    {
        return Err(Error::invalid(format!(
            "{field}: only a user's or a tool's message can have attachments"
        )));
    }
    Ok(parts)
}

#[derive(Default)]
struct Calls {
    takes_empty: bool,
    used: HashSet<String>,
    /// The latest calls that have no result yet: our ids by the client's, which may repeat.
    open: BTreeMap<String, VecDeque<String>>,
}

impl Calls {
    fn body(&mut self, field: &str, message: ImportedMessage) -> Result<MessageBody> {
        let ImportedMessage { role, content, tool_calls, tool_call_id } = message;
        let invalid = |cause: &str| Error::invalid(format!("{field}.{cause}"));
        let tool_calls = tool_calls.unwrap_or_default();
        if role != Role::Assistant && !tool_calls.is_empty() {
            return Err(invalid("tool_calls: only an assistant's message can have calls"));
        }
        let may_be_empty = self.takes_empty || role == Role::Tool || !tool_calls.is_empty();
        let mut body = match content.unwrap_or(Input::Text(String::new())) {
            Input::Text(text) if text.is_empty() && may_be_empty => MessageBody::new(role, vec![]),
            content => MessageBody::new(role, parts(&format!("{field}.content"), role, content)?),
        };
        match (role, tool_call_id) {
            (Role::Tool, id) => {
                let ours = id.and_then(|id| self.close(&id)).ok_or_else(|| {
                    invalid("tool_call_id: must name an unanswered call of the message before")
                })?;
                body.tool_call_id = Some(ours);
            }
            (_, Some(_)) => return Err(invalid("tool_call_id: only a `tool` message can have one")),
            (_, None) => self.ensure_answered(field)?,
        }
        for (index, ImportedCall { id, name, arguments }) in tool_calls.into_iter().enumerate() {
            if !ToolSpec::is_name(&name) {
                return Err(invalid(&format!("tool_calls[{index}].name: must be {}", ToolSpec::NAME_RULE)));
            }
            let ours = if is_portable_call_id(&id) && self.used.insert(id.clone()) {
                id.clone()
            } else {
                fresh_call_id()
            };
            self.open.entry(id).or_default().push_back(ours.clone());
            body.parts.push(Part::ToolCall {
                call: ToolCall { id: ours, name, arguments, raw_arguments: None },
                state: None,
            });
        }
        Ok(body)
    }

    /// Our id for the first open call that the client calls `theirs`.
    fn close(&mut self, theirs: &str) -> Option<String> {
        let calls = self.open.get_mut(theirs)?;
        let ours = calls.pop_front();
        if calls.is_empty() {
            self.open.remove(theirs);
        }
        ours
    }

    fn ensure_answered(&self, field: &str) -> Result<()> {
        self.open.keys().next().map_or(Ok(()), |id| {
            Err(Error::invalid(format!(
                "{field}: the call `{id}` needs a `tool` message with that tool_call_id right after it"
            )))
        })
    }
}
