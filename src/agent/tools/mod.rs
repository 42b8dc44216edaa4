//! Deciding on the model's calls: each ends with exactly one result, whatever happens to it.

mod deferred;
mod execute;
mod files;
mod pause;
mod recorded;
mod room;
mod subagents;
mod update;

use serde_json::Value;

use super::{
    Host, builtins,
    run_loop::{RunLoop, Stop},
    settings::{OfferedTool, RunSettings, ToolKind},
    state::{CallStage, OpenCall},
};
use crate::{
    domain::{
        ActionType, Event, MessageBody, OutputFile, Part, PendingAction, RunStatus, ToolCall, ToolChoice,
        ToolErrorCode as Code, Wait,
    },
    tool::{CallResult, LOCKED_TOOL, ToolFailure, cut_to_limit},
};

const UNANSWERED: &str = "nobody answered in time, so this call was not made";
const UNLOCKED: &str = "The user has connected their account. Go on with the tools of this server.";
const OUTCOME_UNKNOWN: &str =
    "the server stopped while this call was running; it may or may not have taken effect";

/// What is to be done about an open call.
enum Next<'p> {
    Finish(CallResult),
    Wait(Box<PendingAction>),
    Run(&'p OfferedTool),
}

impl<H: Host> RunLoop<'_, H> {
    /// Runs every call that can run, side by side, waits for deferred ones and sub-agents, then pauses for those that need an answer.
    pub async fn call_tools(&mut self, settings: &RunSettings<'_>) -> Result<(), Stop> {
        if self.job.spec.calls_no_tools() {
            Box::pin(self.answer_without_tools(settings)).await;
        }
        self.recover_deferred(settings).await;
        let mut runnable = Vec::new();
        let mut waiting = Vec::new();
        let is_due = |open: &OpenCall| {
            !matches!(open.stage, CallStage::Deferred | CallStage::Delegated(_))
                && !settings.leaves_to_remote(open)
        };
        for open in self.state.open_calls.clone().into_iter().filter(is_due) {
            match self.next_for(settings, &open) {
                Next::Finish(result) => {
                    let events = self.finish_call(&open.call, result);
                    self.record(events);
                    self.host.wait_for_room().await;
                }
                Next::Wait(action) => waiting.push((open.call, *action)),
                Next::Run(offer) => runnable.push((open.call, offer)),
            }
        }
        self.call_builtins(settings, &mut runnable).await;
        self.run_in_batches(settings, &runnable).await;
        if runnable
            .iter()
            .any(|(call, _)| self.open_call(&call.id).is_some_and(|it| it.stage == CallStage::Suspended))
        {
            // The next pass finds these calls among those that wait.
            return Ok(());
        }
        self.collect_or_wait().await?;
        // Nobody is asked to approve or make a call whose result would have no room.
        if waiting.is_empty() || self.room_for_results() == 0 {
            self.refuse_calls(waiting.iter().map(|(call, _)| call));
            return Ok(());
        }
        Err(self.pause(settings, waiting.into_iter().map(|(_, action)| action).collect()))
    }

    /// Records what deferred tools and sub-agents have to say. If one has not finished, the run leaves its node to wait.
    pub async fn collect_or_wait(&mut self) -> Result<(), Stop> {
        if !self.state.only_waits() {
            return Ok(());
        }
        let expires_at = self.collect_callbacks().await?;
        let children = self.state.children();
        if !children.is_empty() {
            let runs = self.host.subagents(&children).await;
            self.note_subagents(&runs).await;
        }
        self.host.commit().await;
        if !self.state.only_waits() {
            return Ok(());
        }
        self.host.release_until(&Wait { expires_at, subagents: !self.state.children().is_empty() }).await;
        Err(Stop::Paused)
    }

    fn next_for<'p>(
        &self,
        settings: &'p RunSettings<'_>,
        open @ OpenCall { call, stage, checks, .. }: &OpenCall,
    ) -> Next<'p> {
        let fail = |code, message: String| Next::Finish(Err(ToolFailure::new(code, message)));
        let cut = |text: String| cut_to_limit(text, self.runtime.config.limits.tool_result_bytes);
        let offer = settings.offer(&call.name);
        if let Some(refusal) = &checks.refusal {
            return fail(Code::Blocked, refusal.clone());
        }
        match stage {
            CallStage::Suspended => return Next::Wait(Box::new(self.action_for_suspended(open))),
            CallStage::Denied(_) if let Some((name, _)) = &open.needs.authorization => {
                return fail(
                    Code::Denied,
                    format!("the user has declined to connect an account at `{name}`"),
                );
            }
            CallStage::Denied(None) => return fail(Code::Denied, "the user denied this call".into()),
            CallStage::Denied(Some(reason)) => {
                return fail(Code::Denied, cut(format!("the user denied this call: {reason}")));
            }
            CallStage::Expired => {
                return fail(Code::Expired, UNANSWERED.into());
            }
            CallStage::Answered(Err(error)) => return fail(Code::Failed, cut(error.clone())),
            CallStage::Answered(Ok(Value::String(text))) => {
                return Next::Finish(Ok(vec![Part::text(cut(text.clone()))]));
            }
            CallStage::Answered(Ok(json)) => {
                return Next::Finish(Ok(vec![Part::text(cut(json.to_string()))]));
            }
            CallStage::Started if !offer.is_some_and(|offer| offer.is_repeatable(&self.runtime.config)) => {
                return fail(Code::OutcomeUnknown, OUTCOME_UNKNOWN.into());
            }
            CallStage::Selected if settings.call.tool_choice == Some(ToolChoice::None) => {
                return fail(
                    Code::UnknownTool,
                    "no tool may be called in this run; answer without one".into(),
                );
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
            if open.needs.authorizations > 0 && call.name.ends_with(LOCKED_TOOL) {
                return Next::Finish(Ok(vec![Part::text(UNLOCKED)]));
            }
            return fail(Code::UnknownTool, format!("there is no tool called `{}`", call.name));
        };
        if let Err(errors) = offer.tool.schema.check(&Value::Object(call.arguments.clone())) {
            return fail(
                Code::InvalidArguments,
                format!("the arguments do not fit the tool's schema: {errors}"),
            );
        }
        match offer.kind {
            _ if (offer.tool.approval || checks.ask.is_some()) && *stage == CallStage::Selected => {
                Next::Wait(Box::new(pause::approval(open, offer)))
            }
            ToolKind::Client => Next::Wait(Box::new(pause::action(open, ActionType::ClientTool))),
            _ => Next::Run(offer),
        }
    }

    /// The events that give a call its result, and the model a message with it.
    pub fn finish_call(&mut self, call: &ToolCall, result: CallResult) -> Vec<Event> {
        self.finish_call_with(call, result, vec![], 0)
    }

    /// The same for a call that has run here, and has written these outputs.
    pub fn finish_call_with(
        &mut self,
        call: &ToolCall,
        result: CallResult,
        files: Vec<OutputFile>,
        duration_ms: u64,
    ) -> Vec<Event> {
        let tool_call_id = call.id.clone();
        let tool_name = call.name.clone();
        let block_id = self.history.next_block();
        let open = self.open_call(&call.id);
        let edited = open.is_some_and(|open| open.edited);
        let from_client = open.is_some_and(|open| matches!(open.stage, CallStage::Answered(_)));
        let (event, message) = match result {
            Ok(mut parts) => {
                let has_sources = !from_client && self.mark_sources(call, &mut parts);
                let message = MessageBody { has_sources, ..self.result_within_room(call, parts) };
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
                let message =
                    MessageBody::tool_result(&call.id, vec![Part::text(format!("Error: {error}"))], true);
                (Event::ToolError { tool_call_id, tool_name, error, code, block_id }, message)
            }
        };
        let edited_arguments = edited.then(|| call.arguments.clone());
        let message =
            self.add_message(MessageBody { edited_arguments, from_client, files: files.clone(), ..message });
        let created =
            files.into_iter().map(|file| Event::FileCreated { tool_call_id: call.id.clone(), file });
        [event, message].into_iter().chain(created).collect()
    }

    /// The events that answer every open call of a run that is ending.
    pub fn abandon_calls(&mut self, status: RunStatus) -> Vec<Event> {
        let is_remote = self.state.remote.is_open;
        let repeatable = builtins::of_run(&self.job.spec)
            .into_iter()
            .filter(|it| it.builtin.is_repeatable(&self.runtime.config));
        let repeatable: Vec<&String> =
            repeatable.flat_map(|it| it.builtin.tools()).map(|tool| &tool.name).collect();
        let failure = |open: &OpenCall| match (status, &open.stage) {
            _ if let Some(refusal) = &open.checks.refusal => ToolFailure::new(Code::Blocked, refusal),
            (_, CallStage::Started) if repeatable.contains(&&open.call.name) => ToolFailure::new(
                Code::Cancelled,
                "the run ended while this call was running; it has changed nothing",
            ),
            (RunStatus::Cancelled, CallStage::Started | CallStage::Deferred | CallStage::Delegated(_)) => {
                ToolFailure::new(
                    Code::Cancelled,
                    "the run was cancelled while this call was running; it may have taken effect",
                )
            }
            (_, CallStage::Expired) => ToolFailure::new(Code::Expired, UNANSWERED),
            (_, CallStage::Started) => ToolFailure::new(Code::OutcomeUnknown, OUTCOME_UNKNOWN),
            (_, CallStage::Deferred | CallStage::Delegated(_)) => ToolFailure::new(
                Code::OutcomeUnknown,
                "the run failed while this call was running; it may or may not have taken effect",
            ),
            _ if is_remote => ToolFailure::new(
                Code::OutcomeUnknown,
                "the run ended before the agent gave this call's result",
            ),
            _ => ToolFailure::new(Code::Cancelled, "the run ended before this call was made"),
        };
        let open_calls = self.state.open_calls.clone();
        open_calls.iter().flat_map(|open| self.finish_call(&open.call, Err(failure(open)))).collect()
    }
}
