//! The events that open and close a client's run, and a call that is sent whole.

use serde::Serialize;
use serde_json::{Value, json};

use crate::http::protocols::translate::{CUT_SHORT, Frames};

/// The client's own ids.
pub struct ClientRun {
    pub thread_id: String,
    pub run_id: String,
}

impl ClientRun {
    pub fn start(&self, out: &mut Frames) {
        out.push(json!({
            "type": "RUN_STARTED",
            "threadId": self.thread_id,
            "runId": self.run_id,
            "protocolVersion": "1.0",
        }));
    }

    pub fn finish(&self, outcome: Value, out: &mut Frames) {
        out.push(json!({
            "type": "RUN_FINISHED",
            "threadId": self.thread_id,
            "runId": self.run_id,
            "outcome": outcome,
        }));
    }
}

pub fn fail(message: &str, code: impl Serialize, out: &mut Frames) {
    out.push(json!({"type": "RUN_ERROR", "message": message, "code": code}));
}

pub fn cut_short(out: &mut Frames) {
    fail(CUT_SHORT, "unavailable", out);
}

pub fn whole_call(message_id: &str, id: &str, name: &str, arguments: &str, out: &mut Frames) {
    out.push(json!({"type": "TOOL_CALL_START", "toolCallId": id, "toolCallName": name, "parentMessageId": message_id}));
    out.push(json!({"type": "TOOL_CALL_ARGS", "toolCallId": id, "delta": arguments}));
    out.push(json!({"type": "TOOL_CALL_END", "toolCallId": id}));
}
