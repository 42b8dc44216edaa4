//! Deciding on the model's calls: each ends with exactly one result, whatever happens to it.

use serde_json::Value;

use super::{
    Host,
    plan::{Means, Offer, Plan},
    progress::{OpenCall, Stage},
    turn::{Halt, Turn},
};
use crate::{
    domain::{
        ActionType, Draft, Event, Part, PendingAction, RunStatus, Timestamp, ToolCall, ToolErrorCode as Code,
    },
    tool::{ToolFailure, cut_to_limit},
};

const OUTCOME_UNKNOWN: &str =
    "the server stopped while this call was running; it may or may not have taken effect";

pub(super) type CallResult = Result<Vec<Part>, ToolFailure>;

/// What is to be done about an open call.
enum Next<'p> {
    Settle(CallResult),
    Wait(ActionType),
    Run(&'p Offer),
}

impl<H: Host> Turn<'_, H> {
    /// Runs every call that can run, side by side, then pauses for those that need an answer.
    pub(super) async fn act(&mut self, plan: &Plan<'_>) -> Result<(), Halt> {
        let (mut runnable, mut waiting) = (Vec::new(), Vec::new());
        for open in self.progress.open_calls.clone() {
            match self.next_for(plan, &open) {
                Next::Settle(result) => {
                    let events = self.settle(&open.call, result, 0);
                    self.record(events);
                }
                Next::Wait(action_type) => waiting.push((open.call, action_type)),
                Next::Run(offer) => runnable.push((open.call, offer)),
            }
        }
        if !runnable.is_empty() {
            self.run_calls(plan, &runnable).await;
        }
        if waiting.is_empty() {
            return Ok(());
        }
        let expires_at = Timestamp::now().after(plan.agent.action_timeout);
        let pending = |(call, action_type): (ToolCall, _)| PendingAction {
            tool_call_id: call.id,
            tool_name: call.name,
            arguments: call.arguments,
            action_type,
            expires_at,
        };
        self.record([Event::ExecutionPaused { pending_actions: waiting.into_iter().map(pending).collect() }]);
        Err(Halt::Paused)
    }

    fn next_for<'p>(&self, plan: &'p Plan<'_>, OpenCall { call, stage, .. }: &OpenCall) -> Next<'p> {
        let fail = |code, message: String| Next::Settle(Err(ToolFailure::new(code, message)));
        let cut = |text: String| cut_to_limit(text, self.runtime.config.limits.tool_result_bytes);
        let offer = plan.offer(&call.name);
        match stage {
            Stage::Denied(None) => return fail(Code::Denied, "the user denied this call".into()),
            Stage::Denied(Some(reason)) => {
                return fail(Code::Denied, cut(format!("the user denied this call: {reason}")));
            }
            Stage::Expired => {
                return fail(Code::Expired, "nobody answered in time, so this call was not made".into());
            }
            Stage::Answered(Err(error)) => return fail(Code::Failed, cut(error.clone())),
            Stage::Answered(Ok(Value::String(text))) => {
                return Next::Settle(Ok(vec![Part::text(cut(text.clone()))]));
            }
            Stage::Answered(Ok(json)) => return Next::Settle(Ok(vec![Part::text(cut(json.to_string()))])),
            Stage::Started if !offer.is_some_and(|offer| offer.tool.idempotent) => {
                return fail(Code::OutcomeUnknown, OUTCOME_UNKNOWN.into());
            }
            _ => {}
        }
        if call.raw_arguments.is_some() {
            return fail(
                Code::InvalidArguments,
                "the arguments were cut off, or are not a JSON object".into(),
            );
        }
        let Some(offer) = offer else {
            return fail(Code::UnknownTool, format!("there is no tool called `{}`", call.name));
        };
        if let Err(errors) = offer.tool.schema.check(&Value::Object(call.arguments.clone())) {
            return fail(
                Code::InvalidArguments,
                format!("the arguments do not fit the tool's schema: {errors}"),
            );
        }
        match offer.means {
            _ if offer.tool.approval && *stage == Stage::Selected => Next::Wait(ActionType::Approval),
            Means::Client => Next::Wait(ActionType::ClientTool),
            _ => Next::Run(offer),
        }
    }

    /// The events that give a call its result, and the model a message with it.
    pub(super) fn settle(&mut self, call: &ToolCall, result: CallResult, duration_ms: u64) -> [Event; 2] {
        let (tool_call_id, tool_name, block_id) =
            (call.id.clone(), call.name.clone(), self.history.next_block());
        let (event, message) = match result {
            Ok(parts) => {
                let message = Draft::tool_result(&call.id, parts, false);
                (
                    Event::ToolResult {
                        tool_call_id,
                        tool_name,
                        result: message.text(),
                        duration_ms,
                        block_id,
                    },
                    message,
                )
            }
            Err(ToolFailure { code, message: error, .. }) => {
                let message = Draft::tool_result(&call.id, vec![Part::text(format!("Error: {error}"))], true);
                (Event::ToolError { tool_call_id, tool_name, error, code, block_id }, message)
            }
        };
        let edited = self.progress.open_calls.iter().any(|open| open.call.id == call.id && open.edited);
        [event, self.place(Draft { edited_arguments: edited.then(|| call.arguments.clone()), ..message })]
    }

    /// The events that answer every open call of a run that is ending.
    pub(super) fn abandon_calls(&mut self, status: RunStatus) -> Vec<Event> {
        let failure = |stage: &Stage| match (status, stage) {
            (RunStatus::Cancelled, Stage::Started) => ToolFailure::new(
                Code::Cancelled,
                "the run was cancelled while this call was running; it may have taken effect",
            ),
            (_, Stage::Started) => ToolFailure::new(Code::OutcomeUnknown, OUTCOME_UNKNOWN),
            _ => ToolFailure::new(Code::Cancelled, "the run ended before this call was made"),
        };
        let open_calls = self.progress.open_calls.clone();
        open_calls.iter().flat_map(|open| self.settle(&open.call, Err(failure(&open.stage)), 0)).collect()
    }
}
