//! Compares a client's conversation with what its chat has stored, to find what still holds and what is new.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::conversation::{ClientCall, ClientReply, Conversation, UserMessage};
use crate::{
    domain::{Input, Message, MessageBody, Part, Role, ToolCall, fresh_call_id},
    service::{Error, Result, validate},
    store::StoredUserMessage,
};

/// How far a client's user messages are the stored ones.
pub struct Overlap<'a> {
    /// The stored user messages that the client agrees with.
    known: &'a [StoredUserMessage],
    /// The stored user messages after them.
    replaced: &'a [StoredUserMessage],
    /// The client's user messages after them.
    new: &'a [UserMessage],
    conversation: &'a Conversation,
}

/// What a new run does to the thread.
pub struct Change {
    /// How many of the thread's messages stay.
    pub keep: i32,
    pub preamble: Vec<MessageBody>,
    pub input: Option<Input>,
    pub user_messages: Vec<StoredUserMessage>,
}

impl<'a> Overlap<'a> {
    pub fn new(stored: &'a [StoredUserMessage], conversation: &'a Conversation) -> Self {
        // A page that reloads without saved messages has nothing before the answer that it resumed.
        let opening =
            conversation.user_messages.first().map_or(&conversation.reply, |message| &message.preceding);
        let unseen =
            opening.run_id.and_then(|id| stored.iter().position(|message| message.run_id == Some(id)));
        let unseen = unseen.map_or(0, |index| index + 1);
        let same = |(ours, theirs): &(&StoredUserMessage, &UserMessage)| {
            ours.digest == theirs.digest && ours.lead_digest == theirs.preceding.digest()
        };
        let shared = stored[unseen..].iter().zip(&conversation.user_messages).take_while(same).count();
        let (known, replaced) = stored.split_at(unseen + shared);
        Self { known, replaced, new: &conversation.user_messages[shared..], conversation }
    }

    /// The client's last user message, if it is stored already.
    pub fn resent(&self) -> Option<&'a StoredUserMessage> {
        self.known.last().filter(|_| self.new.is_empty())
    }

    /// Takes back known user messages until only those within the thread's `length` are left, and the last one
    /// too if it is to be answered anew.
    pub fn for_new_run(mut self, stored: &'a [StoredUserMessage], length: i32) -> Self {
        let anew = self.new.is_empty() && self.conversation.reply.steps.is_empty();
        let wanted = self.known.len().saturating_sub(usize::from(anew));
        let known = self.known[..wanted].partition_point(|message| message.position <= length);
        let new = self.conversation.user_messages.len().min(self.new.len() + self.known.len() - known);
        (self.known, self.replaced) = stored.split_at(known);
        self.replaced = &self.replaced[..self.replaced.partition_point(|message| message.position <= length)];
        self.new = &self.conversation.user_messages[self.conversation.user_messages.len() - new..];
        self
    }

    /// The position of the last known user message.
    pub fn end(&self) -> i32 {
        self.known.last().map_or(0, |message| message.position)
    }

    /// The client's version of what follows the last known user message.
    pub fn first_unmatched(&self) -> &'a ClientReply {
        self.new.first().map_or(&self.conversation.reply, |message| &message.preceding)
    }

    /// `tail` is the thread after [`Self::end`].
    pub fn change(&self, tail: &[Message], client_tools: &HashSet<&str>, request: Vec<u8>) -> Result<Change> {
        let keep = self.end_of_stored_answer(tail);
        let kept = keep.map_or(0, |keep| (keep - self.end()) as usize);
        let mut import = Import::new(tail.get(kept..).unwrap_or_default(), client_tools);
        let (answer_stays, keep) = (keep.is_some(), keep.unwrap_or(self.end()));

        let (mut user_messages, mut input) = (Vec::new(), None);
        for (index, message) in self.new.iter().enumerate() {
            if index > 0 || !answer_stays {
                import.reply(&message.preceding);
            }
            let content = validate::content(&message.field, Input::Parts(message.parts.clone()))?;
            import.bodies.push(MessageBody::new(Role::User, content.clone().into_parts()));
            input = Some(content);
            user_messages.push(StoredUserMessage {
                position: keep + import.bodies.len() as i32,
                digest: message.digest.clone(),
                lead_digest: message.preceding.digest(),
                run_id: None,
                request_digest: None,
            });
        }
        import.reply(&self.conversation.reply);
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
        Ok(Change { keep, preamble, input: input.filter(|_| ends_with_input), user_messages })
    }

    /// Where the stored answer to the last known user message ends, unless the client has edited it.
    fn end_of_stored_answer(&self, tail: &[Message]) -> Option<i32> {
        if let Some(next) = self.replaced.first() {
            return (next.lead_digest == self.first_unmatched().digest()).then_some(next.position - 1);
        }
        // This answer comes back for the first time. A client that stopped listening has only its start.
        let answers = tail.iter().filter(|message| message.body.role == Role::Assistant);
        let stored: String = answers.map(|message| message.content.as_str()).collect();
        let unedited = !self.known.is_empty() && stored.starts_with(&self.first_unmatched().text());
        unedited.then_some(self.end() + tail.len() as i32)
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
        Some((Part::ToolCall { call, state: None }, result))
    }
}
