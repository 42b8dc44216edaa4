//! Lays a client's history beside what its chat has stored, to find what still holds and what is new.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::history::{Call, History, Prompt, Reply};
use crate::{
    domain::{Draft, Input, Message, Part, Role, ToolCall, fresh_call_id},
    http::{
        error::{ApiError, ApiResult},
        fields,
    },
    store::ChatPrompt,
};

/// How far a client's prompts are the stored ones.
pub struct Overlap<'a> {
    /// The stored prompts that the client agrees with.
    known: &'a [ChatPrompt],
    /// The stored prompts after them.
    replaced: &'a [ChatPrompt],
    /// The client's prompts after them.
    new: &'a [Prompt],
    history: &'a History,
}

/// What a new run does to the thread.
pub struct Change {
    /// How many of the thread's messages stay.
    pub keep: i32,
    pub preamble: Vec<Draft>,
    pub input: Option<Input>,
    pub prompts: Vec<ChatPrompt>,
}

impl<'a> Overlap<'a> {
    pub fn new(stored: &'a [ChatPrompt], history: &'a History) -> Self {
        // A page that reloads without saved messages has nothing before the answer that it resumed.
        let opening = history.prompts.first().map_or(&history.reply, |prompt| &prompt.lead);
        let unseen = opening.run_id.and_then(|id| stored.iter().position(|prompt| prompt.run_id == Some(id)));
        let unseen = unseen.map_or(0, |index| index + 1);
        let same = |(ours, theirs): &(&ChatPrompt, &Prompt)| {
            ours.digest == theirs.digest && ours.lead_digest == theirs.lead.digest()
        };
        let shared = stored[unseen..].iter().zip(&history.prompts).take_while(same).count();
        let (known, replaced) = stored.split_at(unseen + shared);
        Self { known, replaced, new: &history.prompts[shared..], history }
    }

    /// The client's last prompt, if it is stored already.
    pub fn resent(&self) -> Option<&'a ChatPrompt> {
        self.known.last().filter(|_| self.new.is_empty())
    }

    /// Takes back known prompts until only those within the thread's `length` are left, and the last one
    /// too if it is to be answered anew.
    pub fn for_new_run(mut self, stored: &'a [ChatPrompt], length: i32) -> Self {
        let anew = self.new.is_empty() && self.history.reply.steps.is_empty();
        let wanted = self.known.len().saturating_sub(usize::from(anew));
        let known = self.known[..wanted].partition_point(|prompt| prompt.position <= length);
        let new = self.history.prompts.len().min(self.new.len() + self.known.len() - known);
        (self.known, self.replaced) = stored.split_at(known);
        self.replaced = &self.replaced[..self.replaced.partition_point(|prompt| prompt.position <= length)];
        self.new = &self.history.prompts[self.history.prompts.len() - new..];
        self
    }

    /// The position of the last known prompt.
    pub fn end(&self) -> i32 {
        self.known.last().map_or(0, |prompt| prompt.position)
    }

    /// The client's version of what follows the last known prompt.
    pub fn seam(&self) -> &'a Reply {
        self.new.first().map_or(&self.history.reply, |prompt| &prompt.lead)
    }

    /// `tail` is the thread after [`Self::end`].
    pub fn change(
        &self,
        tail: &[Message],
        client_tools: &HashSet<&str>,
        request: Vec<u8>,
    ) -> ApiResult<Change> {
        let keep = self.end_of_seam(tail);
        let kept = keep.map_or(0, |keep| (keep - self.end()) as usize);
        let mut import = Import::new(tail.get(kept..).unwrap_or_default(), client_tools);
        let (seam_stays, keep) = (keep.is_some(), keep.unwrap_or(self.end()));

        let (mut prompts, mut input) = (Vec::new(), None);
        for (index, prompt) in self.new.iter().enumerate() {
            if index > 0 || !seam_stays {
                import.reply(&prompt.lead);
            }
            let content = fields::content(&prompt.field, Input::Parts(prompt.parts.clone()))?;
            import.drafts.push(Draft::new(Role::User, content.clone().into_parts()));
            input = Some(content);
            prompts.push(ChatPrompt {
                position: keep + import.drafts.len() as i32,
                digest: prompt.digest.clone(),
                lead_digest: prompt.lead.digest(),
                run_id: None,
                request_digest: None,
            });
        }
        import.reply(&self.history.reply);
        let mut preamble = import.drafts;
        match (preamble.last().map(|draft| draft.role), prompts.last_mut()) {
            (Some(Role::User | Role::Tool), Some(last)) => last.request_digest = Some(request),
            _ => {
                return Err(ApiError::invalid(
                    "messages: there is nothing to answer; end with a user's message",
                ));
            }
        }
        let ends_with_input = preamble.pop_if(|draft| draft.role == Role::User).is_some();
        Ok(Change { keep, preamble, input: input.filter(|_| ends_with_input), prompts })
    }

    /// Where the stored answer to the last known prompt ends, unless the client has edited it.
    fn end_of_seam(&self, tail: &[Message]) -> Option<i32> {
        if let Some(next) = self.replaced.first() {
            return (next.lead_digest == self.seam().digest()).then_some(next.position - 1);
        }
        // This answer comes back for the first time. A client that stopped listening has only its start.
        let answers = tail.iter().filter(|message| message.body.role == Role::Assistant);
        let stored: String = answers.map(|message| message.content.as_str()).collect();
        let unedited = !self.known.is_empty() && stored.starts_with(&self.seam().text());
        unedited.then_some(self.end() + tail.len() as i32)
    }
}

/// Turns a client's answers into messages. A call that the thread has comes from there, with its true
/// result. Any other is kept only if it was the client's to run.
struct Import<'a> {
    calls: HashMap<&'a str, &'a Part>,
    results: HashMap<&'a str, &'a Draft>,
    client_tools: &'a HashSet<&'a str>,
    drafts: Vec<Draft>,
}

impl<'a> Import<'a> {
    /// `left_behind` is what a fork does not copy.
    fn new(left_behind: &'a [Message], client_tools: &'a HashSet<&'a str>) -> Self {
        let drafts = left_behind.iter().map(|message| &message.body);
        let calls = drafts.clone().flat_map(|draft| &draft.parts).filter_map(|part| match part {
            Part::ToolCall { call, .. } => Some((call.id.as_str(), part)),
            _ => None,
        });
        let results = drafts.filter_map(|draft| Some((draft.tool_call_id.as_deref()?, draft)));
        Self { calls: calls.collect(), results: results.collect(), client_tools, drafts: Vec::new() }
    }

    fn reply(&mut self, reply: &Reply) {
        for step in &reply.steps {
            let (calls, results): (Vec<Part>, Vec<Draft>) =
                step.calls.iter().filter_map(|call| self.call(call)).unzip();
            let text = (!step.text.is_empty()).then(|| Part::text(&step.text));
            let parts: Vec<Part> = text.into_iter().chain(calls).collect();
            if !parts.is_empty() {
                self.drafts.push(Draft::new(Role::Assistant, parts));
                self.drafts.extend(results);
            }
        }
    }

    fn call(&mut self, Call { id, name, arguments, result, .. }: &Call) -> Option<(Part, Draft)> {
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
        let result = Draft::tool_result(&call.id, vec![Part::text(text)], result.is_err());
        Some((Part::ToolCall { call, state: None }, result))
    }
}
