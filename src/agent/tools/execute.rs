//! Running calls side by side: tools, sub-agents and `recall`.

use std::{sync::Arc, time::Instant};

use async_stream::stream;
use futures_util::{
    StreamExt,
    stream::{BoxStream, SelectAll},
};
use serde_json::Value;
use tokio::sync::mpsc;

use super::recall;
use crate::{
    agent::{
        Host,
        run_loop::RunLoop,
        settings::{OfferedTool, RunSettings, ToolKind},
    },
    domain::{Event, Input, Part, Run, RunSpec, StopReason, ToolCall, ToolErrorCode as Code, pause_expiry},
    tool::{CallResult, Invocation, Progress, Runner, ToolFailure, cut_to_limit},
};

const PROGRESS_BACKLOG: usize = 64;

/// What a running call reports.
enum Update {
    Progress(Progress),
    Info(String),
    Done(CallResult),
}

impl<'a, H: Host> RunLoop<'a, H> {
    pub async fn run_calls(&mut self, settings: &RunSettings<'_>, calls: &[(ToolCall, &OfferedTool)]) {
        let host = self.host;
        let mut unrepeatable = calls.iter().filter(|(_, offer)| !offer.tool.idempotent).count();
        let mut handover_delay = if unrepeatable > 0 { Some(host.delay_handover().await) } else { None };
        let delegating = calls.iter().any(|(_, offer)| matches!(offer.kind, ToolKind::Subagent));
        if delegating {
            // A child of a call that a crash takes back would run beside the child of the repeated call.
            host.commit().await;
        }
        let _released = delegating.then(|| host.release_slot());

        let (mut running, mut announcements) = (SelectAll::new(), Vec::new());
        for (index, (call, offer)) in calls.iter().enumerate() {
            let mut child_run_id = None;
            let traceparent = self.observer.begin_call(call);
            let updates = match &offer.kind {
                ToolKind::Server(runner) => self.call_tool(runner.clone(), call, traceparent),
                ToolKind::Subagent => match host
                    .child(&call.id, self.child_spec(settings, call, traceparent))
                    .await
                {
                    Ok(child) => {
                        child_run_id = Some(child.id);
                        follow_child(host, child, self.runtime.config.limits.tool_result_bytes)
                    }
                    Err(cause) => {
                        let failure =
                            ToolFailure::new(Code::Failed, format!("the sub-agent cannot start: {cause}"));
                        stream! { yield Update::Done(Err(failure)) }.boxed()
                    }
                },
                ToolKind::Recall => {
                    let (arguments, window) =
                        (call.arguments.clone(), settings.targets[0].facts.context_window);
                    stream! { yield Update::Done(recall::read(host, &arguments, window).await) }.boxed()
                }
                ToolKind::Client => unreachable!("a client's tool pauses the run"),
            };
            running.push(updates.map(move |update| (index, update)));
            announcements.push(Event::ToolExecuting {
                tool_call_id: call.id.clone(),
                tool_name: call.name.clone(),
                child_run_id,
            });
        }
        self.record(announcements);
        // The streams are lazy: no tool is called before this is on record.
        host.commit().await;

        let began = Instant::now();
        while let Some((index, update)) = running.next().await {
            let (call, offer) = &calls[index];
            match update {
                Update::Progress(Progress { progress, total, message }) => {
                    self.record([Event::ToolProgress {
                        tool_call_id: call.id.clone(),
                        progress,
                        total,
                        message,
                    }]);
                }
                Update::Info(message) => self.record([Event::Info { message }]),
                Update::Done(mut result) => {
                    if let Some(message) = result.as_mut().err().and_then(|failure| failure.warning.take()) {
                        self.record([Event::Warning { message }]);
                    }
                    let events = self.finish_call(call, result, began.elapsed().as_millis() as u64);
                    self.record(events);
                    unrepeatable -= usize::from(!offer.tool.idempotent);
                    handover_delay.take_if(|_| unrepeatable == 0);
                }
            }
            host.wait_for_room().await;
        }
        // A model must not act on a result that a crash could still take back.
        host.commit().await;
    }

    fn call_tool(
        &self,
        runner: Arc<dyn Runner>,
        call: &ToolCall,
        traceparent: Option<String>,
    ) -> BoxStream<'a, Update> {
        let (progress, mut reports) = mpsc::channel(PROGRESS_BACKLOG);
        let invocation = Invocation {
            arguments: call.arguments.clone(),
            idempotency_key: format!("{}-{}", self.job.id, call.id),
            run_id: self.job.id,
            thread_id: self.job.key.thread_id,
            owner: self.job.owner.clone(),
            context: self.job.spec.context.clone(),
            traceparent,
            progress,
        };
        Box::pin(stream! {
            let mut result = runner.call(invocation);
            let result = loop {
                tokio::select! {
                    biased;
                    result = &mut result => break result,
                    Some(report) = reports.recv() => yield Update::Progress(report),
                }
            };
            while let Ok(report) = reports.try_recv() {
                yield Update::Progress(report);
            }
            yield Update::Done(result);
        })
    }

    fn child_spec(
        &self,
        settings: &RunSettings<'_>,
        call: &ToolCall,
        traceparent: Option<String>,
    ) -> RunSpec {
        let input = call.arguments.get("input").and_then(Value::as_str).unwrap_or_default();
        RunSpec {
            agent: Some(call.name.clone()),
            input: Some(Input::Text(input.into())),
            context: self.job.spec.context.clone(),
            parent_budgets: self.budgets(settings),
            depth: self.job.spec.depth + 1,
            traceparent,
            ..RunSpec::default()
        }
    }
}

/// Waits for a sub-agent's answer, and reports each of its pauses.
fn follow_child<H: Host>(host: &H, child: Run, limit: usize) -> BoxStream<'_, Update> {
    let pause_of = |run: &Run| pause_expiry(&run.outcome.pending_actions);
    Box::pin(stream! {
        let mut reported = None;
        let ended = loop {
            match host.watch(&child, |run| run.status.has_ended() || (run.is_settled() && pause_of(run) != reported)).await {
                Some(run) if !run.status.has_ended() => {
                    reported = pause_of(&run);
                    let agent = run.agent.unwrap_or_default();
                    yield Update::Info(format!("the sub-agent {agent} has paused; answer it at /v1/runs/{}/actions", run.id));
                }
                ended => break ended,
            }
        };
        yield Update::Done(result_of_child(ended, limit));
    })
}

fn result_of_child(child: Option<Run>, limit: usize) -> CallResult {
    let Some(Run { outcome, .. }) = child else {
        return Err(ToolFailure::new(Code::Cancelled, "the sub-agent's thread was deleted"));
    };
    let output = cut_to_limit(outcome.output.unwrap_or_default(), limit);
    let ran_out = |of: &str| {
        let message = format!("the sub-agent reached its {of} before it had an answer\n{output}");
        Err(ToolFailure::new(Code::Failed, message.trim_end()))
    };
    match (outcome.error, outcome.stop_reason) {
        (Some(error), _) => {
            Err(ToolFailure::new(Code::Failed, format!("the sub-agent failed: {}", error.message)))
        }
        (_, Some(StopReason::Cancelled)) => {
            Err(ToolFailure::new(Code::Cancelled, "the sub-agent was cancelled"))
        }
        (_, Some(StopReason::IterationLimit)) => ran_out("max_iterations"),
        (_, Some(StopReason::Budget)) => ran_out("budget"),
        _ => Ok(vec![Part::text(output)]),
    }
}
