//! Events as UI message chunks.
//!
//! A call is `providerExecuted` except while a pause waits for the client to run it. So `onToolCall` fires
//! only for checked, approved arguments and never for a replay, and `sendAutomaticallyWhen` does not
//! resend a result that the server has.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    domain::{
        Action, ActionType, Citation, Event, PendingAction, RunStatus, StopReason, ToolCall, ToolErrorCode,
    },
    http::protocols::translate::{CUT_SHORT, Frames, Translator},
    service::chats::ClientReply,
};

const DONE: &str = "[DONE]";

/// Typed, since there is one for every token.
#[derive(Serialize)]
struct Delta<'a> {
    r#type: &'static str,
    id: &'a str,
    delta: String,
}

#[derive(Default)]
pub struct Chunks {
    message_id: String,
    can_reset: bool,
    /// The calls that the client has.
    held: HashSet<String>,
    /// The calls that the client shows as denied by its user.
    denied: HashSet<String>,
    /// What this request answers of the pause that it found.
    answers: Vec<Action>,
    /// Clients' results, which an event has only as text.
    outputs: HashMap<String, Value>,
    in_step: bool,
    /// The open parts' kinds and ids. Text ends with its model call, since only then is it known whether
    /// it is withdrawn.
    parts: Vec<(&'static str, String)>,
    /// Its calls so far: their ids and names.
    calls: Vec<(String, String)>,
    part_count: u32,
    iteration: u32,
    /// How many reasoning parts the open model call has.
    thoughts: u32,
    source_count: u32,
}

impl Translator for Chunks {
    fn start(&mut self, out: &mut Frames) {
        out.push(json!({"type": "start", "messageId": self.message_id}));
    }

    fn translate(&mut self, event: Event, out: &mut Frames) {
        match event {
            Event::IterationStart { iteration_number, .. } => self.iteration = iteration_number,
            Event::LlmRequest { .. } => self.thoughts = 0,
            Event::LlmStreamChunk { content_chunk } => self.delta("text", content_chunk, out),
            Event::LlmThinkingChunk { thinking_chunk } => self.delta("reasoning", thinking_chunk, out),
            // A name may be partial until the arguments begin.
            Event::ToolCallDelta { tool_call_id, tool_name, arguments_fragment }
                if !arguments_fragment.is_empty() =>
            {
                self.arguments(tool_call_id, tool_name, arguments_fragment, out);
            }
            Event::BuiltinToolResult { tool, result } => {
                self.begin_step(out);
                out.push(json!({"type": "data-builtin-tool", "data": {"tool": tool, "result": result}}));
            }
            // Transient, because the stored history does not have it.
            Event::Custom { name, value } => out.push(
                json!({"type": "data-custom", "data": {"name": name, "value": value}, "transient": true}),
            ),
            Event::LlmResponse { tool_calls, .. } => self.finish_step(tool_calls, out),
            Event::LlmRetry { .. } => self.withdraw(out),
            Event::MessageCreated { message } => self.sources(message.body.citations, out),
            Event::ExecutionResumed { actions, .. } => {
                self.outputs.extend(
                    actions.into_iter().filter_map(|action| Some((action.tool_call_id, action.result?))),
                );
            }
            Event::ToolResult { tool_call_id, result, .. } => {
                let output = self.outputs.remove(&tool_call_id).unwrap_or_else(|| structured(result));
                out.push(outcome(&tool_call_id, Ok(output)));
            }
            Event::ToolError { tool_call_id, code: ToolErrorCode::Denied, .. }
                if self.denied.contains(&tool_call_id) =>
            {
                out.push(json!({"type": "tool-output-denied", "toolCallId": tool_call_id}));
            }
            Event::ToolError { tool_call_id, error, .. } => out.push(outcome(&tool_call_id, Err(error))),
            Event::ExecutionPaused { pending_actions } => self.pause(pending_actions, out),
            Event::ExecutionError { message, .. } => {
                self.withdraw(out);
                out.push(json!({"type": "error", "errorText": message}));
            }
            Event::ExecutionComplete { status, stop_reason, .. } => {
                out.push(match status {
                    RunStatus::Cancelled => json!({"type": "abort", "reason": "the run was cancelled"}),
                    _ => json!({"type": "finish", "finishReason": finish_reason(stop_reason)}),
                });
                out.push_text(DONE);
            }
            _ => {}
        }
    }

    fn cut_short(&mut self, out: &mut Frames) {
        out.push(json!({"type": "error", "errorText": CUT_SHORT}));
        out.push_text(DONE);
    }
}

impl Chunks {
    pub fn new(message_id: String, can_reset: bool, reply: &ClientReply, pending: &[PendingAction]) -> Self {
        let denied =
            reply.calls().filter(|call| call.verdict.as_ref().is_some_and(|verdict| !verdict.approved));
        let denied = denied.map(|call| call.id.clone()).collect();
        let held = reply.calls().map(|call| call.id.clone()).collect();
        Self { message_id, can_reset, held, denied, answers: reply.answers(pending), ..Self::default() }
    }

    fn begin_step(&mut self, out: &mut Frames) {
        if !std::mem::replace(&mut self.in_step, true) {
            out.push(json!({"type": "start-step"}));
        }
    }

    fn delta(&mut self, kind: &'static str, delta: String, out: &mut Frames) {
        self.begin_step(out);
        if self.parts.last().is_none_or(|(open, _)| *open != kind) {
            // Reasoning shows as under way until it ends.
            if let Some((_, id)) = self.parts.pop_if(|(open, _)| *open == "reasoning") {
                out.push(json!({"type": "reasoning-end", "id": id}));
            }
            self.part_count += 1;
            let id = if kind == "reasoning" {
                self.thoughts += 1;
                reasoning_id(self.iteration, self.thoughts)
            } else {
                self.part_count.to_string()
            };
            out.push(json!({"type": format!("{kind}-start"), "id": id}));
            self.parts.push((kind, id));
        }
        let (_, id) = self.parts.last().expect("a part is open");
        out.push(Delta { r#type: if kind == "text" { "text-delta" } else { "reasoning-delta" }, id, delta });
    }

    fn arguments(&mut self, id: String, name: String, fragment: String, out: &mut Frames) {
        self.begin_step(out);
        if self.calls.iter().rev().all(|(open, _)| *open != id) {
            out.push(json!({
                "type": "tool-input-start",
                "toolCallId": id,
                "toolName": name,
                "providerExecuted": true,
            }));
            self.calls.push((id.clone(), name));
        }
        out.push(json!({"type": "tool-input-delta", "toolCallId": id, "inputTextDelta": fragment}));
    }

    fn finish_step(&mut self, calls: Vec<ToolCall>, out: &mut Frames) {
        self.begin_step(out);
        self.calls.retain(|(id, _)| calls.iter().all(|call| call.id != *id));
        self.close_parts(false, out);
        for ToolCall { id, name, arguments, .. } in calls {
            out.push(input(&id, &name, arguments.into(), true));
        }
        out.push(json!({"type": "finish-step"}));
        self.in_step = false;
    }

    fn withdraw(&mut self, out: &mut Frames) {
        if self.in_step && self.can_reset {
            self.parts.clear();
            self.calls.clear();
            out.push(json!({"type": "reset-step"}));
        } else if self.in_step {
            self.close_parts(true, out);
            out.push(json!({"type": "finish-step"}));
            self.in_step = false;
        }
    }

    /// Ends the open text and reasoning, and fails the calls that were begun and will not be made.
    fn close_parts(&mut self, withdrawn: bool, out: &mut Frames) {
        for (kind, id) in self.parts.drain(..) {
            let mut end = json!({"type": format!("{kind}-end"), "id": id});
            if withdrawn {
                end["providerMetadata"] = json!({"runwire": {"withdrawn": true}});
            }
            out.push(end);
        }
        for (id, name) in self.calls.drain(..) {
            out.push(json!({
                "type": "tool-input-error", "toolCallId": id, "toolName": name, "input": {},
                "errorText": "the model did not finish this call", "providerExecuted": true,
                "providerMetadata": {"runwire": {"withdrawn": true}},
            }));
        }
    }

    fn sources(&mut self, citations: Vec<Citation>, out: &mut Frames) {
        for Citation { url, title, .. } in citations {
            let Some(url) = url else { continue };
            self.source_count += 1;
            let id = format!("source-{}", self.source_count);
            out.push(json!({
                "type": "source-url",
                "sourceId": id,
                "title": title.as_ref().unwrap_or(&url),
                "url": url,
            }));
        }
    }

    fn pause(&mut self, pending: Vec<PendingAction>, out: &mut Frames) {
        // A request may answer part of a pause. The client sends those results again with the rest.
        for Action { tool_call_id: id, result, error, .. } in self.answers.drain(..) {
            if let Some(result) = result.map(Ok).or(error.map(Err)) {
                out.push(outcome(&id, result));
            }
        }
        // Sub-agents' calls get a step of their own, since the client sends its answers once a whole step has them.
        let is_new =
            |action: &PendingAction| action.run_id.is_some() && !self.held.contains(&action.tool_call_id);
        if pending.iter().any(is_new) {
            out.push(json!({"type": "start-step"}));
        }
        for action in pending {
            if is_new(&action) && action.action_type == ActionType::Approval {
                out.push(input(
                    &action.tool_call_id,
                    &action.tool_name,
                    action.arguments.clone().into(),
                    true,
                ));
            }
            let PendingAction { tool_call_id: id, tool_name, arguments, action_type, .. } = action;
            out.push(match action_type {
                ActionType::Approval => {
                    json!({"type": "tool-approval-request", "approvalId": id, "toolCallId": id})
                }
                ActionType::ClientTool => input(&id, &tool_name, arguments.into(), false),
            });
        }
        out.push(json!({"type": "finish", "finishReason": "tool-calls"}));
        out.push_text(DONE);
    }
}

/// The client keeps a reasoning part's id, so it must be the same in a replay and in the history.
pub fn reasoning_id(iteration: u32, number: u32) -> String {
    format!("reasoning-{iteration}-{number}")
}

fn input(id: &str, name: &str, input: Value, on_server: bool) -> Value {
    json!({
        "type": "tool-input-available",
        "toolCallId": id,
        "toolName": name,
        "input": input,
        "providerExecuted": on_server,
    })
}

fn outcome(id: &str, result: Result<Value, String>) -> Value {
    let (kind, field, value) = match result {
        Ok(output) => ("tool-output-available", "output", output),
        Err(error) => ("tool-output-error", "errorText", error.into()),
    };
    json!({"type": kind, "toolCallId": id, field: value, "providerExecuted": true})
}

/// A page reads a tool's output by its fields, if it has any.
pub fn structured(result: String) -> Value {
    let json = serde_json::from_str(&result).ok().filter(|json: &Value| json.is_object() || json.is_array());
    json.unwrap_or(Value::String(result))
}

fn finish_reason(stop_reason: StopReason) -> &'static str {
    match stop_reason {
        StopReason::Stop => "stop",
        StopReason::Length => "length",
        StopReason::Refusal | StopReason::ContentFilter => "content-filter",
        StopReason::Error => "error",
        _ => "other",
    }
}
