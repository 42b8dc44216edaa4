//! Holds a stream to the protocol's order, and turns its events into updates.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::{
    events::{AgUiEvent, Attributed, Ending, Interrupt, Outcome, TokenUsage, Update},
    order::MessageOrder,
    state::AgentState,
};
use crate::domain::{Json, elements};

pub struct Decoder {
    state: AgentState,
    order: MessageOrder,
    /// The size of the messages so far, held back or not.
    pub message_bytes: usize,
    /// The ids of what the agent's own sub-agents have written.
    nested: HashSet<String>,
    /// The ids of the request's messages.
    sent: HashSet<String>,
    started: bool,
    open_messages: HashSet<String>,
    open_calls: HashSet<String>,
    /// What a chunk without an id continues.
    chunked_message: Option<String>,
    chunked_reasoning: String,
    chunked_call: Option<String>,
    /// The text so far, by the id of its message.
    spoken: HashMap<String, String>,
    /// The id and text of the answer at the end of a snapshot of the messages, unless more text has followed.
    snapshot_answer: Option<(String, String)>,
    announced_interrupts: Vec<Interrupt>,
}

impl Decoder {
    /// `input` is the request's body, and `limit` is `model_output_bytes`.
    pub fn new(input: &Json, limit: usize) -> Self {
        let messages = elements(&input["messages"]);
        let tools = elements(&input["tools"]);
        let answered: HashSet<String> = strings(messages, "toolCallId").collect();
        let calls = messages.iter().flat_map(|message| strings(elements(&message["toolCalls"]), "id"));
        Self {
            state: AgentState::new(input["state"].clone(), limit),
            order: MessageOrder::new(
                strings(tools, "name").collect(),
                calls.filter(|id| !answered.contains(id)),
            ),
            message_bytes: 0,
            nested: HashSet::new(),
            sent: strings(messages, "id").collect(),
            started: false,
            open_messages: HashSet::new(),
            open_calls: HashSet::new(),
            chunked_message: None,
            chunked_reasoning: String::new(),
            chunked_call: None,
            spoken: HashMap::new(),
            snapshot_answer: None,
            announced_interrupts: Vec::new(),
        }
    }

    /// The error says which rule the event breaks.
    pub fn take(&mut self, event: Attributed, out: &mut Vec<Update>) -> Result<(), String> {
        if !self.is_nested(&event) {
            self.decode(event.event, out)?;
        }
        self.order.release(out)
    }

    /// What a sub-agent writes is for the agent that has called it, and no part of the answer.
    fn is_nested(&mut self, Attributed { event, subagent_run_id }: &Attributed) -> bool {
        let Some(id) = event.subject() else { return false };
        // A result may be from the sub-agent that a call has started.
        let is_attributed =
            subagent_run_id.is_some() || event.starts_inside_tool() || event.starts_others_message();
        if is_attributed && !matches!(event, AgUiEvent::ToolCallResult { .. }) {
            if let Some(id) = id
                && self.nested.insert(id.clone())
            {
                self.message_bytes += id.len();
            }
            return true;
        }
        let Some(id) = id else { return false };
        // The agent's model may later choose an id that a sub-agent's has used.
        if matches!(event, AgUiEvent::TextMessageStart { .. } | AgUiEvent::ToolCallStart { .. }) {
            self.nested.remove(id);
        }
        self.nested.contains(id)
    }

    fn push(&mut self, update: Update, out: &mut Vec<Update>) {
        self.message_bytes += update.bytes();
        self.order.push(update, out);
    }

    fn end(&mut self, usage: Option<Vec<TokenUsage>>, ending: Ending, out: &mut Vec<Update>) {
        out.extend(self.state.flush());
        let is_interrupted = matches!(&ending, Ending::Finished(interrupts) if !interrupts.is_empty());
        let is_over =
            matches!(ending, Ending::Finished(_)) && !is_interrupted && !self.order.has_open_calls();
        self.order.finish(is_interrupted, out);
        // A graph's last node may write or rewrite the answer without a model. A snapshot may hold only a part of a text.
        if let Some((message_id, text)) = self.snapshot_answer.take()
            && is_over
            && !self.spoken.values().any(|spoken| spoken.contains(text.trim()))
        {
            out.extend([Update::NextAnswer, Update::Final { message_id, text }]);
        }
        let usage = usage.into_iter().flatten().map(TokenUsage::into_usage);
        out.extend(usage.map(|(model, usage)| Update::Usage(model, usage)).chain([Update::End(ending)]));
    }

    fn decode(&mut self, event: AgUiEvent, out: &mut Vec<Update>) -> Result<(), String> {
        let ensure = |holds: bool, broken: &str, id: &str| {
            if holds { Ok(()) } else { Err(format!("{broken} `{id}`")) }
        };
        match event {
            AgUiEvent::RunError { message, usage } => self.end(usage, Ending::Failed(message), out),
            AgUiEvent::RunStarted if self.started => return Err("a second RUN_STARTED".into()),
            AgUiEvent::RunStarted => self.started = true,
            _ if !self.started => return Err("the first event is not RUN_STARTED".into()),
            AgUiEvent::RunFinished { outcome, usage } => {
                if let Some(id) = self.open_messages.iter().chain(&self.open_calls).next() {
                    return Err(format!("RUN_FINISHED before the end of `{id}`"));
                }
                if self.spoken.is_empty()
                    && let Some((message_id, text)) = self.snapshot_answer.take()
                {
                    self.say(message_id, text, out);
                }
                let ending = match outcome {
                    Some(Outcome::Interrupt { interrupts }) => Ending::Finished(interrupts),
                    Some(Outcome::Cancelled) => Ending::Cancelled,
                    Some(Outcome::Success) | None => {
                        Ending::Finished(std::mem::take(&mut self.announced_interrupts))
                    }
                };
                self.end(usage, ending, out);
            }

            AgUiEvent::TextMessageStart { message_id: id, .. } => {
                let is_new = self.open_messages.insert(id.clone());
                ensure(is_new, "TEXT_MESSAGE_START for the open message", &id)?;
                self.order.start_text(&id);
            }
            AgUiEvent::TextMessageContent { message_id: id, delta } => {
                let is_open = self.open_messages.contains(&id);
                ensure(is_open, "TEXT_MESSAGE_CONTENT without TEXT_MESSAGE_START for", &id)?;
                self.say(id, delta, out);
            }
            AgUiEvent::TextMessageEnd { message_id: id } => {
                let is_open = self.open_messages.remove(&id);
                ensure(is_open, "TEXT_MESSAGE_END without TEXT_MESSAGE_START for", &id)?;
                self.order.end(&id);
            }
            AgUiEvent::TextMessageChunk { message_id, delta } => {
                self.chunked_message = message_id.or(self.chunked_message.take());
                let id =
                    self.chunked_message.clone().ok_or("the first TEXT_MESSAGE_CHUNK has no messageId")?;
                self.order.chunk_text(&id);
                self.say(id, delta.unwrap_or_default(), out);
            }
            AgUiEvent::ReasoningMessageContent { message_id, delta } => {
                if let Some(id) = message_id {
                    self.chunked_reasoning = id;
                }
                let message_id = self.chunked_reasoning.clone();
                if let Some(delta) = delta.filter(|it| !it.is_empty()) {
                    self.push(Update::Reasoning { message_id, delta }, out);
                }
            }
            AgUiEvent::ReasoningEncryptedValue { entity_id: id, encrypted_value: value } => {
                self.push(Update::Encrypted { id, value }, out)
            }

            AgUiEvent::ToolCallStart {
                tool_call_id: id,
                tool_call_name: name,
                parent_message_id: message_id,
                ..
            } => {
                ensure(self.open_calls.insert(id.clone()), "TOOL_CALL_START for the open call", &id)?;
                self.push(Update::Call { id: id.clone(), name, message_id }, out);
                self.order.start_arguments(&id);
            }
            AgUiEvent::ToolCallArgs { tool_call_id: id, delta } => {
                ensure(self.open_calls.contains(&id), "TOOL_CALL_ARGS without TOOL_CALL_START for", &id)?;
                self.push(Update::Arguments { id, delta }, out);
            }
            AgUiEvent::ToolCallEnd { tool_call_id: id } => {
                ensure(self.open_calls.remove(&id), "TOOL_CALL_END without TOOL_CALL_START for", &id)?;
                self.order.end(&id);
            }
            AgUiEvent::ToolCallChunk {
                tool_call_id,
                tool_call_name,
                parent_message_id: message_id,
                delta,
            } => {
                if let Some(id) = tool_call_id.filter(|id| self.chunked_call.as_ref() != Some(id)) {
                    let name = tool_call_name.ok_or("a call's first TOOL_CALL_CHUNK has no toolCallName")?;
                    self.chunked_call = Some(id.clone());
                    self.push(Update::Call { id, name, message_id }, out);
                }
                let id = self.chunked_call.clone().ok_or("the first TOOL_CALL_CHUNK has no toolCallId")?;
                if let Some(delta) = delta {
                    self.push(Update::Arguments { id, delta }, out);
                }
            }
            AgUiEvent::ToolCallResult { message_id, tool_call_id: id, content } => {
                self.push(Update::Result { id, message_id, text: text_of(&content) }, out);
            }

            AgUiEvent::StateSnapshot { mut snapshot } => {
                // LangGraph's state repeats the thread, which is stored already.
                if snapshot["messages"][0]["id"].as_str().is_some_and(|id| self.sent.contains(id)) {
                    snapshot.as_object_mut().and_then(|state| state.shift_remove("messages"));
                }
                out.extend(self.state.replace(snapshot));
            }
            AgUiEvent::StateDelta { delta } => out.extend(self.state.patch(delta)),
            AgUiEvent::MessagesSnapshot { messages } => {
                self.snapshot_answer = messages
                    .last()
                    .filter(|last| last["role"] == "assistant" && last["subagentRunId"].is_null())
                    .and_then(|last| {
                        let id = last["id"].as_str().filter(|id| !self.sent.contains(*id))?;
                        let text = last["content"].as_str().filter(|text| !text.is_empty())?;
                        Some((id.into(), text.into()))
                    });
            }
            AgUiEvent::Custom { name, value, raw_event } => {
                // By default, LangGraph has only this way to say that it waits.
                if name == "on_interrupt" {
                    let id = raw_event["id"].as_str().unwrap_or(&name).into();
                    let details =
                        [("reason".into(), json!("langgraph:interrupt")), ("message".into(), value.clone())];
                    self.announced_interrupts.push(Interrupt {
                        id,
                        tool_call_id: None,
                        details: details.into_iter().collect(),
                    });
                }
                out.push(Update::Custom { name, value });
            }
            AgUiEvent::Other => {}
        }
        Ok(())
    }

    fn say(&mut self, message_id: String, delta: String, out: &mut Vec<Update>) {
        if !delta.is_empty() {
            self.snapshot_answer = None;
            *self.spoken.entry(message_id.clone()).or_default() += &delta;
            self.push(Update::Text { message_id, delta }, out);
        }
    }
}

fn strings<'a>(objects: &'a [Value], field: &'a str) -> impl Iterator<Item = String> + 'a {
    objects.iter().filter_map(move |object| Some(object[field].as_str()?.into()))
}

/// A result is a string, or a list of parts.
fn text_of(content: &Value) -> String {
    let of_part = |part: &Value| match (part["text"].as_str(), part["type"].as_str()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(kind)) => format!("[a part of the type {kind} is left out]"),
        _ => part.to_string(),
    };
    match content {
        Value::String(text) => text.clone(),
        Value::Array(parts) => Vec::from_iter(parts.iter().map(of_part)).join("\n"),
        other => other.to_string(),
    }
}
