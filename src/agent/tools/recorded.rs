//! Results that stand in for all tools: the original run's in a replay, and the request's in a trial.

use super::Next;
use crate::{
    agent::{
        Host,
        run_loop::RunLoop,
        settings::{RunSettings, ToolKind},
        state::OpenCall,
    },
    builtin::Output,
    domain::{Event, Message, MessageBody, Part, PastCall, ToolCall, ToolErrorCode as Code, verdict_events},
    tool::{CallResult, ToolFailure, cut_to_limit},
};

const NOT_RECORDED: &str = "this is a replay, and the original run has no result for a call with these arguments; the tool was not called";
const NOT_GIVEN: &str = "this is a trial, which has no result for this call; the tool was not called";

impl<H: Host> RunLoop<'_, H> {
    /// Ends every open call but those of the built-ins that run in a replay.
    pub(super) async fn answer_without_tools(&mut self, settings: &RunSettings<'_>) {
        let spec = &self.job.spec;
        let recorded = match spec.kind.recorded_from() {
            Some(original) => self.host.calls_of(original).await,
            None => Vec::new(),
        };
        // The calls are read from the store, which must have them all.
        self.host.commit().await;
        let own = self.host.calls_of(self.job.id).await;
        // A case's results are not for the calls in the history that it brings.
        let brought = spec.preamble.iter().flat_map(MessageBody::tool_calls).count();
        for open in self.state.open_calls.clone() {
            let earlier = || own.iter().map(|past| &past.call).take_while(|call| call.id != open.call.id);
            let given = spec
                .options
                .trial
                .as_ref()
                .and_then(|trial| trial.result_for(&open.call, earlier().skip(brought)));
            let kind = settings.offer(&open.call.name).map(|offer| &offer.kind);
            if given.is_none()
                && matches!(kind, Some(ToolKind::Builtin(builtin)) if builtin.runs_in_replay(&self.runtime.config))
            {
                continue;
            }
            let same = recorded_result(&recorded, &open.call, earlier(), is_same_call);
            match (self.next_for(settings, &open), given, same) {
                (_, None, Some(past)) if !spec.is_trial() && open.checks.refusal.is_none() => {
                    self.repeat_result(open, past).await
                }
                (Next::Finish(refusal), ..) => self.end_call(&open.call, Output::from(refusal), vec![], 0),
                (_, Some(given), _) => {
                    let cut = |text| cut_to_limit(text, self.runtime.config.limits.tool_result_bytes);
                    let result = given.text().map(|text| vec![Part::text(cut(text))]);
                    let result = result.map_err(|error| ToolFailure::new(Code::Failed, cut(error)));
                    self.give_result(&open.call, result, None).await;
                }
                // A trial goes on with the tool's next result if the model has only worded its call differently.
                _ if spec.is_trial() => {
                    match same.or_else(|| {
                        recorded_result(&recorded, &open.call, earlier(), |a, b| a.name == b.name)
                    }) {
                        Some(past) => self.repeat_result(open, past).await,
                        None => self.lacks_result(&open.call, NOT_GIVEN),
                    }
                }
                _ => self.lacks_result(&open.call, NOT_RECORDED),
            }
        }
    }

    fn lacks_result(&mut self, call: &ToolCall, message: &str) {
        self.end_call(call, Output::from(Err(ToolFailure::new(Code::NotRecorded, message))), vec![], 0);
    }

    async fn repeat_result(
        &mut self,
        OpenCall { mut call, .. }: OpenCall,
        (past, code): (&Message, Option<Code>),
    ) {
        if let Some(arguments) = &past.body.edited_arguments {
            call.arguments.clone_from(arguments);
            self.state.open_calls.iter_mut().for_each(|it| it.edited |= it.call.id == call.id);
        }
        let result = if past.body.is_error {
            let text = past.body.text();
            Err(ToolFailure::new(code.unwrap_or(Code::Failed), text.strip_prefix("Error: ").unwrap_or(&text)))
        } else {
            Ok(past.body.parts.clone())
        };
        self.give_result(&call, result, Some(past)).await;
    }

    /// `past` is the recorded result, whose changes to the workspace are made again.
    async fn give_result(&mut self, call: &ToolCall, mut result: CallResult, past: Option<&Message>) {
        let verdicts = self.hooks.check_result(&call.name, &call.id, &mut result).await;
        // Readers are promised this before a result. It commits with it, so no crash leaves the call started.
        let start = result.is_ok().then(|| Event::ToolExecuting {
            tool_call_id: call.id.clone(),
            tool_name: call.name.clone(),
            child_run_id: None,
        });
        let mut output = Output::from(result);
        if let Some(message) = past
            && self.job.spec.has_workspace()
        {
            self.repeat_changes(message, &mut output).await;
        }
        let end = self.finish_call_with(call, output.result, output.files, 0);
        let events = Vec::from_iter(start.into_iter().chain(verdict_events(verdicts)).chain(end));
        self.record_with(events, output.effects);
    }
}

/// A repeated call gets the original's results in their order, and then the last one again.
fn recorded_result<'r, 'c>(
    recorded: &'r [PastCall],
    call: &ToolCall,
    earlier: impl Iterator<Item = &'c ToolCall>,
    is_alike: fn(&ToolCall, &ToolCall) -> bool,
) -> Option<(&'r Message, Option<Code>)> {
    let repeats = earlier.filter(|other| is_alike(other, call)).count();
    let alike = recorded.iter().filter(|past| is_alike(&past.call, call));
    alike.filter_map(|past| Some((past.result.as_ref()?, past.code))).take(repeats + 1).last()
}

fn is_same_call(a: &ToolCall, b: &ToolCall) -> bool {
    (&a.name, &a.arguments, &a.raw_arguments) == (&b.name, &b.arguments, &b.raw_arguments)
}
