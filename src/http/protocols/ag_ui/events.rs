//! Our events as AG-UI's. Each model call is an assistant's message, after one for its reasoning.

use serde_json::{Value, json};

use super::{
    client_run::{ClientRun, cut_short, fail, whole_call},
    transcript::Transcript,
};
use crate::{
    domain::{ActionType, Event, PendingAction, RunId, RunStatus, ToolCall},
    http::protocols::translate::{Frames, Translator},
    service::chats::subagent_calls,
};

pub struct Events {
    client: ClientRun,
    run: RunId,
    transcript: Transcript,
    /// Which answer this is: the iteration, and how many of it came before. That names it in any replay.
    place: (u32, u32),
    answer: OpenModelCall,
}

/// What has been sent of the open model call.
#[derive(Default)]
struct OpenModelCall {
    reasoning: String,
    reasoning_open: bool,
    text: String,
    calls: Vec<OpenToolCall>,
}

struct OpenToolCall {
    id: String,
    name: String,
    arguments: String,
}

impl Translator for Events {
    fn start(&mut self, out: &mut Frames) {
        self.client.start(out);
        self.transcript.drop_excess(out);
    }

    fn translate(&mut self, event: Event, out: &mut Frames) {
        match event {
            Event::IterationStart { iteration_number, .. } => self.place = (iteration_number, 0),
            Event::LlmThinkingChunk { thinking_chunk } => self.reason(&thinking_chunk, out),
            Event::LlmStreamChunk { content_chunk } if !content_chunk.is_empty() => {
                self.say(&content_chunk, out)
            }
            // A name may be partial until the arguments begin.
            Event::ToolCallDelta { tool_call_id, tool_name, arguments_fragment }
                if !arguments_fragment.is_empty() =>
            {
                self.call(tool_call_id, tool_name, &arguments_fragment, out);
            }
            Event::BuiltinToolResult { tool, result } => {
                out.push(json!({
                    "type": "CUSTOM",
                    "name": "builtin_tool_result",
                    "value": {"tool": tool, "result": result},
                }));
            }
            Event::StateSnapshot { state } => out.push(json!({"type": "STATE_SNAPSHOT", "snapshot": state})),
            Event::StateDelta { patch } => out.push(json!({"type": "STATE_DELTA", "delta": patch})),
            Event::Custom { name, value } => {
                out.push(json!({"type": "CUSTOM", "name": name, "value": value}))
            }
            Event::LlmResponse { tool_calls, .. } => self.conclude(tool_calls, out),
            Event::LlmRetry { .. } => self.withdraw(out),
            Event::ToolResult { tool_call_id, result, .. } => self.result(&tool_call_id, &result, out),
            Event::ToolError { tool_call_id, error, .. } => {
                self.result(&tool_call_id, &format!("Error: {error}"), out)
            }
            Event::ExecutionPaused { pending_actions } => {
                subagent_calls(&pending_actions).for_each(|call| self.show_subagent_call(call, out));
                self.client.finish(pause(&pending_actions), out);
            }
            Event::ExecutionError { error_type, message, .. } => {
                self.withdraw(out);
                fail(&message, error_type, out);
            }
            Event::ExecutionComplete { status: RunStatus::Completed, .. } => {
                self.client.finish(json!({"type": "success"}), out)
            }
            Event::ExecutionComplete { status: RunStatus::Cancelled, .. } => {
                self.client.finish(json!({"type": "cancelled"}), out)
            }
            _ => {}
        }
    }

    fn cut_short(&mut self, out: &mut Frames) {
        cut_short(out);
    }
}

impl Events {
    pub fn new(client: ClientRun, run: RunId, transcript: Transcript) -> Self {
        Self { client, run, transcript, place: (0, 0), answer: OpenModelCall::default() }
    }

    fn message_id(&self) -> String {
        format!("{}-{}-{}", self.run, self.place.0, self.place.1)
    }

    fn reasoning_id(&self) -> String {
        self.message_id() + "-reasoning"
    }

    fn reason(&mut self, delta: &str, out: &mut Frames) {
        let id = self.reasoning_id();
        if !std::mem::replace(&mut self.answer.reasoning_open, true) {
            out.push(json!({"type": "REASONING_START", "messageId": id}));
            out.push(json!({"type": "REASONING_MESSAGE_START", "messageId": id, "role": "reasoning"}));
        }
        self.answer.reasoning += delta;
        out.push(json!({"type": "REASONING_MESSAGE_CONTENT", "messageId": id, "delta": delta}));
    }

    fn end_reasoning(&mut self, out: &mut Frames) {
        if std::mem::take(&mut self.answer.reasoning_open) {
            out.push(json!({"type": "REASONING_MESSAGE_END", "messageId": self.reasoning_id()}));
            out.push(json!({"type": "REASONING_END", "messageId": self.reasoning_id()}));
        }
    }

    fn say(&mut self, delta: &str, out: &mut Frames) {
        self.end_reasoning(out);
        let id = self.message_id();
        if self.answer.text.is_empty() {
            out.push(json!({"type": "TEXT_MESSAGE_START", "messageId": id, "role": "assistant"}));
        }
        self.answer.text += delta;
        out.push(json!({"type": "TEXT_MESSAGE_CONTENT", "messageId": id, "delta": delta}));
    }

    fn call(&mut self, id: String, name: String, delta: &str, out: &mut Frames) {
        self.end_reasoning(out);
        match self.answer.calls.iter_mut().rfind(|call| call.id == id) {
            Some(call) => call.arguments += delta,
            None => {
                out.push(json!({
                    "type": "TOOL_CALL_START",
                    "toolCallId": id,
                    "toolCallName": name,
                    "parentMessageId": self.message_id(),
                }));
                self.answer.calls.push(OpenToolCall { id: id.clone(), name, arguments: delta.into() });
            }
        }
        out.push(json!({"type": "TOOL_CALL_ARGS", "toolCallId": id, "delta": delta}));
    }

    /// Ends all that is open, without which the client refuses `RUN_FINISHED`.
    fn close(&mut self, out: &mut Frames) -> OpenModelCall {
        self.end_reasoning(out);
        if !self.answer.text.is_empty() {
            out.push(json!({"type": "TEXT_MESSAGE_END", "messageId": self.message_id()}));
        }
        for call in &self.answer.calls {
            out.push(json!({"type": "TOOL_CALL_END", "toolCallId": call.id}));
        }
        std::mem::take(&mut self.answer)
    }

    fn conclude(&mut self, made: Vec<ToolCall>, out: &mut Frames) {
        for ToolCall { id, name, arguments, .. } in &made {
            if self.answer.calls.iter().all(|call| call.id != *id) {
                self.call(id.clone(), name.clone(), &json!(arguments).to_string(), out);
            }
        }
        let OpenModelCall { reasoning, text, mut calls, .. } = self.close(out);
        let begun = calls.len();
        calls.retain(|call| made.iter().any(|made| made.id == call.id));

        if !reasoning.is_empty() {
            self.transcript
                .push(&json!({"id": self.reasoning_id(), "role": "reasoning", "content": reasoning}));
        }
        if !text.is_empty() || !calls.is_empty() {
            let mut message = json!({"id": self.message_id(), "role": "assistant"});
            if !text.is_empty() {
                message["content"] = text.into();
            }
            if !calls.is_empty() {
                let describe = |OpenToolCall { id, name, arguments }: &OpenToolCall| {
                    let function = json!({"name": name, "arguments": arguments});
                    json!({"id": id, "type": "function", "function": function})
                };
                message["toolCalls"] = calls.iter().map(describe).collect();
            }
            self.transcript.push(&message);
        }
        // A cancel keeps the text so far, but not the calls.
        if calls.len() < begun {
            self.transcript.restore(None, out);
        }
        self.place.1 += 1;
    }

    fn withdraw(&mut self, out: &mut Frames) {
        let OpenModelCall { reasoning, text, calls, .. } = self.close(out);
        let reasoning = (!reasoning.is_empty()).then(|| json!(self.reasoning_id()));
        if reasoning.is_some() || !text.is_empty() || !calls.is_empty() {
            self.transcript.restore(reasoning.as_ref(), out);
        }
    }

    fn result(&mut self, call_id: &str, content: &str, out: &mut Frames) {
        if !self.transcript.has_result(call_id) {
            let id = format!("{}-{call_id}", self.run);
            out.push(json!({
                "type": "TOOL_CALL_RESULT",
                "messageId": id,
                "toolCallId": call_id,
                "role": "tool",
                "content": content,
            }));
            self.transcript
                .push(&json!({"id": id, "role": "tool", "toolCallId": call_id, "content": content}));
        }
    }

    fn show_subagent_call(&self, ToolCall { id, name, arguments, .. }: ToolCall, out: &mut Frames) {
        if !self.transcript.has_call(&id) {
            let message_id = subagent_message_id(self.run, &id);
            whole_call(&message_id, &id, &name, &json!(arguments).to_string(), out);
        }
    }
}

/// Of the message that shows a sub-agent's call.
pub fn subagent_message_id(run: RunId, call_id: &str) -> String {
    format!("{run}-{call_id}-call")
}

/// Results are asked for before approvals: the client sends a result in every later request, and a
/// `resume` only once.
pub fn pause(pending: &[PendingAction]) -> Value {
    let calls = pending.iter().filter(|action| action.action_type == ActionType::ClientTool);
    let calls: Vec<&str> = calls.map(|action| action.tool_call_id.as_str()).collect();
    if !calls.is_empty() {
        return json!({"type": "success", "pendingToolCallIds": calls});
    }
    let interrupt = |PendingAction { tool_call_id, tool_name, expires_at, .. }: &PendingAction| {
        json!({
            "id": tool_call_id,
            "reason": "tool_call",
            "message": format!("Allow the call to {tool_name}?"),
            "toolCallId": tool_call_id,
            "expiresAt": expires_at,
            "responseSchema": {
                "type": "object",
                "properties": {
                    "approved": {"type": "boolean"},
                    "reason": {"type": "string"},
                    "arguments": {"type": "object"},
                },
                "required": ["approved"],
            },
        })
    };
    json!({"type": "interrupt", "interrupts": pending.iter().map(interrupt).collect::<Vec<_>>()})
}
