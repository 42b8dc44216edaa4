//! A run's structured output as the one call that the client has forced.

use serde_json::json;

use super::client_run::{ClientRun, cut_short, fail, whole_call};
use crate::{
    domain::{Event, RunId, RunStatus, StopReason},
    http::protocols::translate::{Frames, Translator},
};

pub struct ForcedCall {
    pub client: ClientRun,
    pub run: RunId,
    pub tool: String,
    /// The latest answer. It is sent only at the end, when it is known to fit the tool's schema.
    pub arguments: String,
}

impl Translator for ForcedCall {
    fn start(&mut self, out: &mut Frames) {
        self.client.start(out);
    }

    fn translate(&mut self, event: Event, out: &mut Frames) {
        match event {
            Event::LlmResponse { content, .. } => self.arguments = content,
            Event::ExecutionError { error_type, message, .. } => fail(&message, error_type, out),
            Event::ExecutionComplete { status: RunStatus::Failed, .. } => {}
            Event::ExecutionComplete { stop_reason: StopReason::Stop, .. } => {
                let run = self.run.to_string();
                whole_call(&run, &format!("{run}-call"), &self.tool, &self.arguments, out);
                self.client.finish(json!({"type": "success"}), out);
            }
            Event::ExecutionComplete { stop_reason, .. } => {
                fail("the run ended before the model had made the call", stop_reason, out)
            }
            _ => {}
        }
    }

    fn cut_short(&mut self, out: &mut Frames) {
        cut_short(out);
    }
}
