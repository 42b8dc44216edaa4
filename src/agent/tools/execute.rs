//! Running calls side by side: tools, sub-agents and `recall`.

use std::{collections::HashSet, sync::Arc, time::Instant};

use async_stream::stream;
use futures_util::{
    StreamExt,
    stream::{BoxStream, SelectAll},
};
use serde_json::Value;
use tokio::sync::mpsc;

use super::{
    deferred::{deferred, follow_callback},
    recall,
};
use crate::{
    agent::{
        Host,
        run_loop::RunLoop,
        settings::{OfferedTool, RunSettings, ToolKind},
        state::CallStage,
    },
    domain::{
        Event, Input, Part, Progress, Run, RunSpec, StopReason, Timestamp, ToolCall, ToolErrorCode as Code,
        pause_expiry,
    },
    tool::{CallResult, Invocation, Runner, ToolFailure, cut_to_limit},
};

const PROGRESS_BACKLOG: usize = 64;

/// What a running call reports.
pub enum Update {
    Progress(Progress),
    Info(String),
    /// The tool has answered 202, and has until then.
    Deferred(Timestamp),
    Done(CallResult),
}

impl<'a, H: Host> RunLoop<'a, H> {
    /// Returns once each call has ended or is deferred.
    pub async fn run_calls(&mut self, settings: &RunSettings<'_>, calls: &[(ToolCall, &OfferedTool)]) {
        let host = self.host;
        let mut unrepeatable: HashSet<&str> = calls
            .iter()
            .filter(|(_, offer)| !offer.tool.idempotent)
            .map(|(call, _)| call.id.as_str())
            .collect();
        let mut handover_delay =
            if unrepeatable.is_empty() { None } else { Some(host.delay_handover().await) };
        let delegating = calls.iter().any(|(_, offer)| matches!(offer.kind, ToolKind::Subagent));
        if delegating {
            // A child of a call that a crash takes back would run beside the child of the repeated call.
            host.commit().await;
        }
        let _released = delegating.then(|| host.release_slot());

        let deferred_earlier = self.state.calls_at(&CallStage::Deferred);
        let mut running = SelectAll::new();
        for open in &deferred_earlier {
            let updates = follow_callback(host, open.call.id.clone(), open.reported, Arc::default());
            running.push(updates_of(&open.call, updates));
        }
        let mut announcements = Vec::new();
        for (call, offer) in calls {
            let mut child_run_id = None;
            let traceparent = self.observer.begin_call(call);
            let updates = match &offer.kind {
                ToolKind::Server(runner) => self.call_tool(runner.clone(), call, traceparent),
                ToolKind::Deferred(tool) => {
                    let (invocation, _) = self.invocation(call, traceparent);
                    self.call_deferred(tool.clone(), call, invocation)
                }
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
                ToolKind::Memory(_) => unreachable!("memory calls have run before the others"),
            };
            running.push(updates_of(call, updates));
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
        while !self.state.awaits_callbacks()
            && let Some((call, update)) = running.next().await
        {
            if matches!(update, Update::Deferred(_) | Update::Done(_)) {
                unrepeatable.remove(call.id.as_str());
            }
            match update {
                Update::Progress(report) => self.record([report.into_event(&call.id)]),
                Update::Deferred(expires_at) => self.record([deferred(call, expires_at)]),
                Update::Info(message) => self.record([Event::Info { message }]),
                Update::Done(mut result) => {
                    if let Some(message) = result.as_mut().err().and_then(|failure| failure.warning.take()) {
                        self.record([Event::Warning { message }]);
                    }
                    let events = self.finish_call(call, result, began.elapsed().as_millis() as u64);
                    self.record(events);
                }
            }
            handover_delay.take_if(|_| unrepeatable.is_empty());
            host.wait_for_room().await;
        }
        // A look at a callback may be holding a connection.
        drop(running);
        // A model must not act on a result that a crash could still take back.
        host.commit().await;
    }

    fn invocation(
        &self,
        call: &ToolCall,
        traceparent: Option<String>,
    ) -> (Invocation, mpsc::Receiver<Progress>) {
        let (progress, reports) = mpsc::channel(PROGRESS_BACKLOG);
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
        (invocation, reports)
    }

    fn call_tool(
        &self,
        runner: Arc<dyn Runner>,
        call: &ToolCall,
        traceparent: Option<String>,
    ) -> BoxStream<'a, Update> {
        let (invocation, mut reports) = self.invocation(call, traceparent);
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

fn updates_of<'c>(
    call: &'c ToolCall,
    updates: BoxStream<'c, Update>,
) -> BoxStream<'c, (&'c ToolCall, Update)> {
    updates.map(move |update| (call, update)).boxed()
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
