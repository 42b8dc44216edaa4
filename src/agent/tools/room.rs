//! How many calls of one answer run at a time, and how much their results may add to a run.

use crate::{
    agent::{
        Host,
        run_loop::RunLoop,
        settings::{OfferedTool, RunSettings, ToolKind},
    },
    domain::{MessageBody, Part, ToolCall, ToolErrorCode},
    tool::ToolFailure,
};

/// A call that was made keeps this much of its result in any case, so that the model learns what it did.
const LEAST_RESULT_BYTES: usize = 1024;

impl<H: Host> RunLoop<'_, H> {
    pub(super) fn room_for_results(&self) -> usize {
        self.runtime.config.limits.iteration_result_bytes.saturating_sub(self.history.latest_result_bytes())
    }

    /// A batch has up to `calls_at_once` calls, and fewer if the node is short of memory.
    pub(super) async fn run_in_batches(
        &mut self,
        settings: &RunSettings<'_>,
        mut calls: &[(ToolCall, &OfferedTool)],
    ) {
        while !calls.is_empty() && self.room_for_results() > 0 {
            let mut size = calls.len().min(self.runtime.config.limits.calls_at_once);
            // A sub-agent's result, or a deferred tool's, comes later and from the store.
            if calls[..size].iter().any(|(_, offer)| matches!(offer.kind, ToolKind::Server(_))) {
                size = self.host.hold_results(size);
            }
            let (batch, rest) = calls.split_at(size);
            self.run_calls(settings, batch).await;
            self.hold_history().await;
            calls = rest;
        }
        self.refuse_calls(calls.iter().map(|(call, _)| call));
    }

    /// Ends calls without making them, since their results would have no room.
    pub(super) fn refuse_calls<'c>(&mut self, calls: impl Iterator<Item = &'c ToolCall>) {
        let limit = self.runtime.config.limits.iteration_result_bytes;
        for call in calls {
            let message = format!(
                "this call was not run, since the results of the other calls have reached iteration_result_bytes, \
                 {limit} bytes; make fewer calls at a time"
            );
            let events = self.finish_call(call, Err(ToolFailure::new(ToolErrorCode::Failed, &message)));
            self.record(events);
        }
    }

    /// A result's message, cut to the room that is left. A result that is cut loses its images.
    pub(super) fn result_within_room(&self, call: &ToolCall, parts: Vec<Part>) -> MessageBody {
        let whole = MessageBody::tool_result(&call.id, parts, false);
        let room = self.room_for_results().max(LEAST_RESULT_BYTES);
        // A single result is bounded by `tool_result_bytes`.
        if whole.bytes() <= room || self.history.latest_result_bytes() == 0 {
            return whole;
        }
        let limit = self.runtime.config.limits.iteration_result_bytes;
        let text = whole.text();
        let kept = &text[..text.floor_char_boundary(room)];
        let cut = format!(
            "{kept}\n[cut: the results of these calls are longer than iteration_result_bytes, {limit} bytes]"
        );
        MessageBody::tool_result(&call.id, vec![Part::text(cut)], false)
    }
}
