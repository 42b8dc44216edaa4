//! A segment as UI message chunks.
//!
//! A call is `providerExecuted` except while a pause waits for the client to run it. So `onToolCall` fires
//! only for checked, approved arguments and never for a resent call, and `sendAutomaticallyWhen` does not
//! resend a result that the server has.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::json;

use super::wire::{CallChunk, Chunk, Custom, ProviderTool, Source, Withdrawn, reasoning_id, structured};
use crate::{
    domain::{Action, ActionType, Json, PendingAction, StopReason, ToolCall},
    http::protocols::translate::{CUT_SHORT, Frames, Translator},
    service::{
        chats::ClientReply,
        segment::{Ending, Item, ToolOutcome},
    },
};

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
    in_step: bool,
    /// Text stays open until its model call ends, because only then is it known whether it is withdrawn.
    open_parts: Vec<OpenPart>,
    /// The ids and names of the calls that the open model call has begun.
    open_calls: Vec<(String, String)>,
    iteration: u32,
    part_count: u32,
    /// How many reasoning parts the open model call has.
    reasoning_count: u32,
    source_count: u32,
}

enum OpenPart {
    Text(String),
    Reasoning(String),
}

impl Translator for Chunks {
    fn start(&mut self, out: &mut Frames) {
        out.push_retry_hint();
        out.push(Chunk::Start { message_id: &self.message_id });
    }

    fn translate(&mut self, item: Item, out: &mut Frames) {
        match item {
            Item::Iteration(number) => self.iteration = number,
            Item::Text { text, .. } => self.text(&text, out),
            Item::Reasoning { text, .. } => self.reasoning(&text, out),
            Item::Arguments { call_id, tool_name, fragment } => {
                self.begin_step(out);
                if self.open_calls.iter().rev().all(|(open, _)| *open != call_id) {
                    out.push(on_server(Chunk::ToolInputStart {
                        tool_call_id: &call_id,
                        tool_name: &tool_name,
                    }));
                    self.open_calls.push((call_id.clone(), tool_name));
                }
                out.push(Chunk::ToolInputDelta { tool_call_id: &call_id, input_text_delta: &fragment });
            }
            Item::ProviderTool { tool, result } => {
                self.begin_step(out);
                out.push(Chunk::DataBuiltinTool { data: ProviderTool { tool: &tool, result: &result } });
            }
            Item::Withdrawn if self.in_step && self.can_reset => {
                self.close_parts(true, &mut Frames::default());
                out.push(Chunk::ResetStep);
            }
            Item::Withdrawn if self.in_step => self.finish_step(true, &[], out),
            Item::ModelCallEnd(calls) => self.finish_step(false, &calls, out),
            Item::Citations(citations) => {
                let sources = citations.iter().filter_map(|it| Source::next(it, &mut self.source_count));
                sources.for_each(|source| out.push(source));
            }
            Item::ToolResult { call_id, outcome } => self.tool_result(&call_id, outcome, out),
            Item::File(file) => out.push(Chunk::File((&file).into())),
            // It is transient, because the stored history does not have it.
            Item::Custom { name, value } => {
                out.push(Chunk::DataCustom { data: Custom { name, value }, transient: true })
            }
            Item::Withdrawn | Item::StateSnapshot(_) | Item::StateDelta(_) => {}
            Item::End(ending, _) => self.end(ending, out),
        }
    }
}

impl Chunks {
    pub fn new(message_id: String, can_reset: bool, reply: &ClientReply, pending: &[PendingAction]) -> Self {
        let held = reply.calls().map(|call| call.id.clone()).collect();
        let denied = reply.calls().filter(|call| call.is_denied()).map(|call| call.id.clone()).collect();
        Self { message_id, can_reset, held, denied, answers: reply.answers(pending), ..Self::default() }
    }

    fn begin_step(&mut self, out: &mut Frames) {
        if !std::mem::replace(&mut self.in_step, true) {
            out.push(Chunk::StartStep);
        }
    }

    fn text(&mut self, delta: &str, out: &mut Frames) {
        if let Some(OpenPart::Text(id)) = self.open_parts.last() {
            return out.push(Chunk::TextDelta { id, delta });
        }
        self.begin_step(out);
        // The client shows reasoning as under way until it ends.
        if let Some(OpenPart::Reasoning(id)) = self.open_parts.pop() {
            out.push(Chunk::ReasoningEnd { id: &id });
        }
        self.part_count += 1;
        let id = self.part_count.to_string();
        out.push(Chunk::TextStart { id: &id });
        out.push(Chunk::TextDelta { id: &id, delta });
        self.open_parts.push(OpenPart::Text(id));
    }

    fn reasoning(&mut self, delta: &str, out: &mut Frames) {
        if let Some(OpenPart::Reasoning(id)) = self.open_parts.last() {
            return out.push(Chunk::ReasoningDelta { id, delta });
        }
        self.begin_step(out);
        self.part_count += 1;
        self.reasoning_count += 1;
        let id = reasoning_id(self.iteration, self.reasoning_count);
        out.push(Chunk::ReasoningStart { id: &id });
        out.push(Chunk::ReasoningDelta { id: &id, delta });
        self.open_parts.push(OpenPart::Reasoning(id));
    }

    fn finish_step(&mut self, is_withdrawn: bool, calls: &[ToolCall], out: &mut Frames) {
        self.begin_step(out);
        self.open_calls.retain(|(id, _)| calls.iter().all(|call| call.id != *id));
        self.close_parts(is_withdrawn, out);
        for ToolCall { id, name, arguments, .. } in calls {
            out.push(on_server(Chunk::ToolInputAvailable {
                tool_call_id: id,
                tool_name: name,
                input: arguments,
            }));
        }
        out.push(Chunk::FinishStep);
        self.in_step = false;
    }

    /// Ends the open text and reasoning, and fails the calls that were begun and will not be made.
    fn close_parts(&mut self, is_withdrawn: bool, out: &mut Frames) {
        self.reasoning_count = 0;
        for part in self.open_parts.drain(..) {
            let end = match &part {
                OpenPart::Text(id) => Chunk::TextEnd { id },
                OpenPart::Reasoning(id) => Chunk::ReasoningEnd { id },
            };
            if is_withdrawn { out.push(withdrawn(end)) } else { out.push(end) }
        }
        for (tool_call_id, tool_name) in &std::mem::take(&mut self.open_calls) {
            let error_text = "the model did not finish this call";
            let error = Chunk::ToolInputError { tool_call_id, tool_name, input: Json::new(), error_text };
            out.push(withdrawn(on_server(error)));
        }
    }

    fn tool_result(&self, tool_call_id: &str, outcome: ToolOutcome, out: &mut Frames) {
        match outcome {
            ToolOutcome::Succeeded { text, json } => {
                let output = json.unwrap_or_else(|| structured(text));
                out.push(on_server(Chunk::ToolOutputAvailable { tool_call_id, output }));
            }
            ToolOutcome::Denied(_) if self.denied.contains(tool_call_id) => {
                out.push(Chunk::ToolOutputDenied { tool_call_id })
            }
            ToolOutcome::Denied(error) | ToolOutcome::Failed(error) => {
                out.push(on_server(Chunk::ToolOutputError { tool_call_id, error_text: &error }))
            }
        }
    }

    fn end(&mut self, ending: Ending, out: &mut Frames) {
        let finish = |finish_reason| Chunk::Finish { finish_reason };
        let last = match ending {
            Ending::Paused(pending) => {
                self.pause(&pending, out);
                finish("tool-calls")
            }
            Ending::Completed(StopReason::Stop) => finish("stop"),
            Ending::Completed(StopReason::Length) => finish("length"),
            Ending::Completed(StopReason::Refusal | StopReason::ContentFilter) => finish("content-filter"),
            Ending::Completed(_) => finish("other"),
            Ending::Cancelled => Chunk::Abort { reason: "the run was cancelled" },
            Ending::Failed { message, .. } => {
                out.push(Chunk::Error { error_text: &message });
                finish("error")
            }
            Ending::CutShort => Chunk::Error { error_text: CUT_SHORT },
        };
        out.push(last);
        out.push_text("[DONE]");
    }

    fn pause(&mut self, pending: &[PendingAction], out: &mut Frames) {
        // A request may answer part of a pause. The client sends those results again with the rest.
        for Action { tool_call_id, result, error, .. } in &self.answers {
            if let Some(output) = result.clone() {
                out.push(on_server(Chunk::ToolOutputAvailable { tool_call_id, output }));
            } else if let Some(error_text) = error {
                out.push(on_server(Chunk::ToolOutputError { tool_call_id, error_text }));
            }
        }
        // Sub-agents' calls get a step of their own, because the client sends its answers once a whole step has them.
        let is_new = |it: &PendingAction| it.run_id.is_some() && !self.held.contains(&it.tool_call_id);
        if pending.iter().any(is_new) {
            out.push(Chunk::StartStep);
        }
        for action @ PendingAction { tool_call_id, tool_name, arguments, .. } in pending {
            let chunk = Chunk::ToolInputAvailable { tool_call_id, tool_name, input: arguments };
            if action.action_type == ActionType::ClientTool {
                out.push(CallChunk { chunk, provider_executed: false });
                continue;
            }
            if is_new(action) {
                out.push(on_server(chunk));
            }
            // A request for approval has no room for a message, a URL or a form.
            if action.action_type != ActionType::Approval {
                out.push(Chunk::DataAction { id: tool_call_id, data: action });
            }
            out.push(Chunk::ToolApprovalRequest { approval_id: &action.approval_id(), tool_call_id });
        }
    }
}

fn on_server(chunk: Chunk) -> CallChunk {
    CallChunk { chunk, provider_executed: true }
}

fn withdrawn(chunk: impl Serialize) -> impl Serialize {
    Withdrawn { chunk, provider_metadata: json!({"runwire": {"withdrawn": true}}) }
}
