//! Imports the history that a client brings along, by any protocol. The result is like the loop's own: every
//! call has one result, right after it, under an id that is valid everywhere and unique in the thread.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    domain::{
        Input, Json, Message, MessageBody, Part, Role, ToolCall, ToolSpec, fresh_call_id, is_portable_call_id,
    },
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
    #[serde(skip)]
    pub is_error: bool,
}

impl ImportedMessage {
    pub fn new(role: Role, content: Option<Input>) -> Self {
        Self { role, content, tool_calls: None, tool_call_id: None, is_error: false }
    }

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
    Importer::default().import(messages)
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
pub struct Importer<'a> {
    pub bodies: Vec<MessageBody>,
    allows_empty: bool,
    /// The tools whose results are the client's to give. Any other result counts as the operator's word.
    client_tools: HashSet<&'a str>,
    /// Calls that the thread has, with their true results. They replace the client's versions.
    stored_calls: HashMap<&'a str, (&'a Part, &'a MessageBody)>,
    replaces_ids: bool,
    used_ids: HashSet<String>,
    /// The latest calls that have no result yet, by the client's ids, which may repeat.
    open: BTreeMap<String, VecDeque<OpenCall<'a>>>,
}

enum OpenCall<'a> {
    New { id: String, from_client: bool },
    Stored(&'a MessageBody),
}

impl<'a> Importer<'a> {
    /// For the history that comes with a request for a run, where a message may be empty.
    pub fn for_run(client_tools: impl IntoIterator<Item = &'a str>) -> Self {
        Self { client_tools: client_tools.into_iter().collect(), allows_empty: true, ..Self::default() }
    }

    /// For a copy of the thread whose messages `stored` are. New calls get new ids, since that thread may have any.
    pub fn with_stored(mut self, stored: &'a [Message]) -> Self {
        let bodies = stored.iter().map(|message| &message.body);
        let results: HashMap<_, _> =
            bodies.clone().filter_map(|body| Some((body.tool_call_id.as_ref()?, body))).collect();
        for part in bodies.flat_map(|body| &body.parts) {
            if let Part::ToolCall { call, .. } = part
                && let Some(result) = results.get(&call.id)
            {
                self.stored_calls.insert(&call.id, (part, result));
            }
        }
        Self { replaces_ids: true, ..self }
    }

    pub fn is_stored(&self, call_id: &str) -> bool {
        self.stored_calls.contains_key(call_id)
    }

    pub fn is_client_tool(&self, name: &str) -> bool {
        self.client_tools.contains(name)
    }

    pub fn import(mut self, messages: Vec<ImportedMessage>) -> Result<Vec<MessageBody>> {
        for (index, message) in messages.into_iter().enumerate() {
            self.push(&format!("messages[{index}]"), message)?;
        }
        self.ensure_answered("messages")?;
        Ok(self.bodies)
    }

    /// `field` is the message's path in the request.
    pub fn push(&mut self, field: &str, message: ImportedMessage) -> Result<()> {
        let ImportedMessage { role, content, tool_calls, tool_call_id, is_error } = message;
        let invalid = |cause: &str| Err(Error::invalid(format!("{field}.{cause}")));
        let tool_calls = tool_calls.unwrap_or_default();
        if role != Role::Assistant && !tool_calls.is_empty() {
            return invalid("tool_calls: only an assistant's message can have calls");
        }
        let may_be_empty = self.allows_empty || role == Role::Tool || !tool_calls.is_empty();
        let mut parts = match content.unwrap_or(Input::Text(String::new())) {
            Input::Text(text) if text.is_empty() && may_be_empty => vec![],
            content => parts(&format!("{field}.content"), role, content)?,
        };
        if role == Role::Tool {
            let result = match tool_call_id.and_then(|id| self.close_call(&id)) {
                Some(OpenCall::New { id, from_client }) => {
                    MessageBody { from_client, ..MessageBody::tool_result(id, parts, is_error) }
                }
                Some(OpenCall::Stored(result)) => result.clone(),
                None => return invalid("tool_call_id: must name an unanswered call of the message before"),
            };
            self.bodies.push(result);
            return Ok(());
        }
        if tool_call_id.is_some() {
            return invalid("tool_call_id: only a `tool` message can have one");
        }
        self.ensure_answered(field)?;
        for (index, call) in tool_calls.into_iter().enumerate() {
            if !self.is_stored(&call.id) && !ToolSpec::is_name(&call.name) {
                return invalid(&format!("tool_calls[{index}].name: must be {}", ToolSpec::NAME_RULE));
            }
            parts.push(self.open_call(call));
        }
        self.bodies.push(MessageBody::new(role, parts));
        Ok(())
    }

    fn open_call(&mut self, ImportedCall { id, name, arguments }: ImportedCall) -> Part {
        let from_client = self.is_client_tool(&name);
        let open = self.open.entry(id.clone()).or_default();
        if let Some((call, result)) = self.stored_calls.remove(id.as_str()) {
            open.push_back(OpenCall::Stored(result));
            return call.clone();
        }
        let keeps_id = !self.replaces_ids && is_portable_call_id(&id) && self.used_ids.insert(id.clone());
        let id = if keeps_id { id } else { fresh_call_id() };
        open.push_back(OpenCall::New { id: id.clone(), from_client });
        Part::ToolCall { call: ToolCall { id, name, arguments, raw_arguments: None }, state: None }
    }

    /// Takes the first open call that has this id of the client's.
    fn close_call(&mut self, id: &str) -> Option<OpenCall<'a>> {
        let calls = self.open.get_mut(id)?;
        let call = calls.pop_front();
        if calls.is_empty() {
            self.open.remove(id);
        }
        call
    }

    fn ensure_answered(&self, field: &str) -> Result<()> {
        self.open.keys().next().map_or(Ok(()), |id| {
            Err(Error::invalid(format!(
                "{field}: the call `{id}` needs a `tool` message with that tool_call_id right after it"
            )))
        })
    }
}
