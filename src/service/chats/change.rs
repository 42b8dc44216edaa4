//! What a new run does to its chat's thread: which messages stay, and which the client adds.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{
    conversation::{ClientCall, ClientReply, digest},
    overlap::Overlap,
};
use crate::{
    domain::{Input, InputPart, Message, MessageBody, Part, Role, ToolCall, fresh_call_id},
    service::{Error, Result, validate},
    store::{ClientForm, StoredUserMessage},
};

pub struct Change {
    /// How many of the thread's messages stay.
    pub keep: i32,
    pub preamble: Vec<MessageBody>,
    pub input: Option<Input>,
    pub user_messages: Vec<StoredUserMessage>,
}

impl Change {
    pub fn new(overlap: &Overlap, client_tools: &HashSet<&str>, request: Vec<u8>) -> Result<Self> {
        let ((keep, answer_stays), conversation) = (overlap.keep(), overlap.conversation);
        let mut import = Import::new(overlap.stored.after(keep), client_tools);

        let (mut user_messages, mut input, new) = (Vec::new(), None, overlap.new_messages());
        for (index, message) in new.iter().enumerate() {
            let mut lead_ids = vec![];
            if index > 0 || !answer_stays {
                import.reply(&message.preceding);
                lead_ids.clone_from(&message.preceding.ids);
            }
            let context = conversation.context.iter().filter(|_| index + 1 == new.len());
            let context = context.map(|text| InputPart::Text { text: format!("\n\n{text}") });
            let parts = message.parts.iter().cloned().chain(context).collect();
            let content = validate::content(&message.field, Input::Parts(parts))?;
            import.bodies.push(MessageBody::new(Role::User, content.clone().into_parts()));
            input = Some(content);
            user_messages.push(StoredUserMessage {
                position: keep + import.bodies.len() as i32,
                digest: message.digest.clone(),
                id_digest: Some(digest(message.id.as_bytes())),
                lead_digest: message.preceding.digest(),
                own_parts: Some(message.parts.len() as i32),
                form: Some(ClientForm {
                    id: message.id.clone(),
                    original: message.original.clone(),
                    lead_ids,
                }),
                ..StoredUserMessage::default()
            });
        }
        import.reply(&conversation.reply);
        let mut preamble = import.bodies;
        match (preamble.last().map(|body| body.role), user_messages.last_mut()) {
            (Some(Role::User | Role::Tool), Some(last)) => last.request_digest = Some(request),
            _ => {
                return Err(Error::invalid(
                    "messages: there is nothing to answer; end with a user's message",
                ));
            }
        }
        let ends_with_input = preamble.pop_if(|body| body.role == Role::User).is_some();
        Ok(Self { keep, preamble, input: input.filter(|_| ends_with_input), user_messages })
    }
}

/// Turns a client's answers into messages. A call that the thread has comes from there, with its true
/// result. Any other is kept only if it was the client's to run.
struct Import<'a> {
    calls: HashMap<&'a str, &'a Part>,
    results: HashMap<&'a str, &'a MessageBody>,
    client_tools: &'a HashSet<&'a str>,
    bodies: Vec<MessageBody>,
}

impl<'a> Import<'a> {
    /// `left_behind` is what a fork does not copy.
    fn new(left_behind: &'a [Message], client_tools: &'a HashSet<&'a str>) -> Self {
        let bodies = left_behind.iter().map(|message| &message.body);
        let calls = bodies.clone().flat_map(|body| &body.parts).filter_map(|part| match part {
            Part::ToolCall { call, .. } => Some((call.id.as_str(), part)),
            _ => None,
        });
        let results = bodies.filter_map(|body| Some((body.tool_call_id.as_deref()?, body)));
        Self { calls: calls.collect(), results: results.collect(), client_tools, bodies: Vec::new() }
    }

    fn reply(&mut self, reply: &ClientReply) {
        for step in &reply.steps {
            let (calls, results): (Vec<Part>, Vec<MessageBody>) =
                step.calls.iter().filter_map(|call| self.call(call)).unzip();
            let text = (!step.text.is_empty()).then(|| Part::text(&step.text));
            let parts: Vec<Part> = text.into_iter().chain(calls).collect();
            if !parts.is_empty() {
                self.bodies.push(MessageBody::new(Role::Assistant, parts));
                self.bodies.extend(results);
            }
        }
    }

    fn call(
        &mut self,
        ClientCall { id, name, arguments, result, .. }: &ClientCall,
    ) -> Option<(Part, MessageBody)> {
        if let Some(stored) = self.calls.get(id.as_str()) {
            return Some(((*stored).clone(), self.results.remove(id.as_str())?.clone()));
        }
        let result = result.as_ref().filter(|_| self.client_tools.contains(name.as_str()))?;
        let text = match result {
            Ok(Value::String(text)) => text.clone(),
            Ok(json) => json.to_string(),
            Err(error) => format!("Error: {error}"),
        };
        let call = ToolCall {
            id: fresh_call_id(),
            name: name.clone(),
            arguments: arguments.clone(),
            raw_arguments: None,
        };
        let result = MessageBody::tool_result(&call.id, vec![Part::text(text)], result.is_err());
        Some((Part::ToolCall { call, state: None }, MessageBody { from_client: true, ..result }))
    }
}
