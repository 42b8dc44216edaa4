//! Calls to sub-agents: their runs' results, and their pauses, which the parent shows as its own pending actions.

use std::time::Duration;

use async_stream::stream;
use futures_util::stream::BoxStream;
use serde_json::Value;
use tokio::time::sleep;

use super::update::Update;
use crate::{
    agent::{
        Host,
        run_loop::RunLoop,
        settings::RunSettings,
        state::{CallStage, OpenCall},
    },
    builtin::Output,
    config::Config,
    domain::{
        ChildRequest, CommitId, Event, Input, Part, PendingAction, Run, RunId, RunOptions, RunRequest,
        RunStatus, StopReason, ToolCall, ToolErrorCode as Code, knowledge::sources, pause_expiry,
    },
    tool::{CallResult, ToolFailure, cut_to_limit},
};

/// How often a run that other calls keep on its node looks at its sub-agents.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

impl<H: Host> RunLoop<'_, H> {
    /// Records what has changed. `runs` is from [`Host::subagents`].
    pub async fn note_subagents(&mut self, runs: &[Run]) {
        self.show_pauses(runs);
        for OpenCall { call, stage, .. } in self.state.open_calls.clone() {
            let CallStage::Delegated(id) = stage else { continue };
            let child = runs.iter().find(|run| run.id == id);
            if child.is_none_or(|child| child.status.has_ended()) {
                let duration_ms = child.and_then(|it| Some(it.ended_at?.millis_since(it.created_at)));
                let mut child = child.cloned();
                if let Some(Run { thread_id, outcome, .. }) = &mut child
                    && outcome.stop_reason == Some(StopReason::Stop)
                    && outcome.output.as_deref().is_none_or(|text| text.trim().is_empty())
                {
                    // Some models write their answer beside a last call, and then have nothing to add.
                    outcome.output = self.host.answer_before_last(*thread_id).await;
                }
                let outputs = child.as_ref().map(|child| (child.thread_id, child.outcome.files.clone()));
                let mut output = Output::from(result_of_child(child, &self.runtime.config));
                let verdicts = self.hooks.check_result(&call.name, &call.id, &mut output.result).await;
                if let Some((thread, files)) = outputs.filter(|(_, files)| !files.is_empty()) {
                    Box::pin(self.take_outputs(thread, files, &mut output)).await;
                }
                self.end_call(&call, output, verdicts, duration_ms.unwrap_or_default());
            }
        }
    }

    fn show_pauses(&mut self, runs: &[Run]) {
        let mut pending_actions = Vec::new();
        for run in runs.iter().filter(|run| run.status == RunStatus::Paused && run.is_settled()) {
            let expiry = pause_expiry(&run.outcome.pending_actions);
            let shown = self.state.summary.outcome.pending_actions.iter();
            let shown: Vec<_> = shown
                .filter(|it| it.run_id == Some(run.id) && Some(it.expires_at) == expiry)
                .cloned()
                .collect();
            if !shown.is_empty() {
                pending_actions.extend(shown);
                continue;
            }
            for action in &run.outcome.pending_actions {
                let tool_call_id = self.unused_call_id(&action.tool_call_id);
                let run_id = Some(run.id);
                let agent = run.agent.clone();
                pending_actions.push(PendingAction { tool_call_id, run_id, agent, ..action.clone() });
            }
        }
        // A client that is asked one thing at a time gets the first pause, which must stay so until it is answered.
        let shown = &self.state.summary.outcome.pending_actions;
        pending_actions.sort_by_key(|action| shown.iter().position(|it| it == action).unwrap_or(usize::MAX));
        if pending_actions != *shown {
            self.record([Event::SubagentPaused { pending_actions }]);
        }
    }

    /// Models choose ids for each thread alone, and an answer must name one action of this run, once and for all.
    fn unused_call_id(&mut self, wanted: &str) -> String {
        let mut candidates = std::iter::once(wanted.to_owned()).chain((2..).map(|n| format!("{wanted}-{n}")));
        candidates.find(|id| self.state.call_ids.insert(id.clone())).expect("the candidates never end")
    }

    pub fn child_request(
        &self,
        settings: &RunSettings<'_>,
        call: &ToolCall,
        traceparent: Option<String>,
        parent_workspace: Option<CommitId>,
    ) -> ChildRequest {
        let input = call.arguments.get("input").and_then(Value::as_str).unwrap_or_default();
        let options = RunOptions {
            parent_budgets: self.budgets(settings),
            parent_workspace,
            parent_hooks: self.job.spec.from_agent.hooks.clone(),
            ..self.job.spec.options.for_child()
        };
        let run = RunRequest {
            agent: Some(call.name.clone()),
            input: Some(Input::Text(input.into())),
            options,
            ..RunRequest::default()
        };
        ChildRequest {
            run,
            context: self.job.spec.context.clone(),
            traceparent,
            is_tenants: self.job.spec.from_agent.is_tenants,
            by_operator: self.job.spec.by_operator,
        }
    }
}

pub fn follow_subagents<H: Host>(host: &H, children: Vec<RunId>) -> BoxStream<'_, Update> {
    Box::pin(stream! {
        if children.is_empty() {
            return;
        }
        loop {
            sleep(POLL_INTERVAL).await;
            yield Update::Subagents(host.subagents(&children).await);
        }
    })
}

fn result_of_child(child: Option<Run>, config: &Config) -> CallResult {
    let Some(Run { outcome, .. }) = child else {
        return Err(ToolFailure::new(Code::Cancelled, "the sub-agent's thread was deleted"));
    };
    let output = cut_to_limit(
        sources::without_markers(&outcome.output.unwrap_or_default()).into(),
        config.limits.tool_result_bytes,
    );
    let unfinished =
        |how: &str| Err(ToolFailure::new(Code::Failed, format!("the sub-agent {how}\n{output}").trim_end()));
    match (outcome.error, outcome.stop_reason) {
        (Some(error), _) => {
            // The thread keeps this for end users to read. The sub-agent's run has the provider's own words.
            let cause = if config.auth.is_on() { error.without_provider_words() } else { error }.message;
            Err(ToolFailure::new(Code::Failed, format!("the sub-agent failed: {cause}")))
        }
        (_, Some(StopReason::Cancelled)) => {
            Err(ToolFailure::new(Code::Cancelled, "the sub-agent was cancelled"))
        }
        (_, Some(StopReason::Expired)) => {
            Err(ToolFailure::new(Code::Expired, "nobody answered the sub-agent in time"))
        }
        (_, Some(reason)) if let Some(shortfall) = reason.shortfall() => unfinished(shortfall),
        _ if output.trim().is_empty() => unfinished("ended without an answer"),
        _ => Ok(vec![Part::text(output)]),
    }
}
