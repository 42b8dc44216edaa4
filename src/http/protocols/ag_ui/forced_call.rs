//! A run's structured output as the one call that the client has forced.

use serde_json::json;

use crate::{
    domain::{Event, RunId, RunStatus, StopReason},
    http::protocols::translate::{CUT_SHORT, Frames, Translator},
};

pub struct ForcedCall {
    /// The client's own ids.
    pub thread_id: String,
    pub run_id: String,
    pub run: RunId,
    pub tool: String,
    /// The latest answer. It is sent only at the end, when it is known to fit the tool's schema.
    pub arguments: String,
}

impl Translator for ForcedCall {
    fn start(&mut self, out: &mut Frames) {
        out.push(json!({
            "type": "RUN_STARTED",
            "threadId": self.thread_id,
            "runId": self.run_id,
            "protocolVersion": "1.0",
        }));
    }

    fn translate(&mut self, event: Event, out: &mut Frames) {
        match event {
            Event::LlmResponse { content, .. } => self.arguments = content,
            Event::ExecutionError { error_type, message, .. } => {
                out.push(json!({"type": "RUN_ERROR", "message": message, "code": error_type}))
            }
            Event::ExecutionComplete { status: RunStatus::Failed, .. } => {}
            Event::ExecutionComplete { stop_reason: StopReason::Stop, .. } => self.call(out),
            Event::ExecutionComplete { stop_reason, .. } => {
                let message = "the run ended before the model had made the call";
                out.push(json!({"type": "RUN_ERROR", "message": message, "code": stop_reason}));
            }
            _ => {}
        }
    }

    fn cut_short(&mut self, out: &mut Frames) {
        out.push(json!({"type": "RUN_ERROR", "message": CUT_SHORT, "code": "unavailable"}));
    }
}

impl ForcedCall {
    fn call(&self, out: &mut Frames) {
        let id = format!("{}-call", self.run);
        out.push(json!({
            "type": "TOOL_CALL_START",
            "toolCallId": id,
            "toolCallName": self.tool,
            "parentMessageId": self.run,
        }));
        out.push(json!({"type": "TOOL_CALL_ARGS", "toolCallId": id, "delta": self.arguments}));
        out.push(json!({"type": "TOOL_CALL_END", "toolCallId": id}));
        out.push(json!({
            "type": "RUN_FINISHED",
            "threadId": self.thread_id,
            "runId": self.run_id,
            "outcome": {"type": "success"},
        }));
    }
}
