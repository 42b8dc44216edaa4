//! The events that open and close a client's run, and a call that is sent whole.

use super::wire::{Call, Event, Outcome};
use crate::{
    http::protocols::translate::{CUT_SHORT, Frames},
    service::segment::Ending,
};

/// The client's own ids.
pub struct ClientRun {
    pub thread_id: String,
    pub run_id: String,
}

impl ClientRun {
    pub fn start(&self, out: &mut Frames) {
        out.push_retry_hint();
        out.push(Event::RunStarted {
            thread_id: &self.thread_id,
            run_id: &self.run_id,
            protocol_version: "1.0",
        });
    }

    pub fn end(&self, ending: &Ending, out: &mut Frames) {
        let finished =
            |outcome| Event::RunFinished { thread_id: &self.thread_id, run_id: &self.run_id, outcome };
        out.push(match ending {
            Ending::Paused(pending) => finished(Outcome::of_pause(pending)),
            Ending::Completed(_) => finished(Outcome::Success),
            Ending::Cancelled => finished(Outcome::Cancelled),
            Ending::Failed { code, message } => Event::RunError { message, code },
            Ending::CutShort => Event::RunError { message: CUT_SHORT, code: "unavailable" },
        });
    }
}

pub fn send_whole_call(parent_message_id: &str, Call { id, function }: &Call, out: &mut Frames) {
    out.push(Event::ToolCallStart { tool_call_id: id, tool_call_name: &function.name, parent_message_id });
    out.push(Event::ToolCallArgs { tool_call_id: id, delta: &function.arguments });
    out.push(Event::ToolCallEnd { tool_call_id: id });
}
