//! Running calls side by side: tools and sub-agents.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Instant,
};

use async_stream::stream;
use futures_util::{
    StreamExt,
    stream::{self, BoxStream, SelectAll},
};

use super::{
    deferred::{deferred, follow_callback},
    subagents::follow_subagents,
    update::Update,
};
use crate::{
    agent::{
        Host,
        run_loop::RunLoop,
        settings::{OfferedTool, RunSettings, ToolKind},
        state::CallStage,
    },
    builtin::Output,
    domain::{Event, ToolCall, ToolErrorCode as Code, verdict_events},
    hook::{Chain, Topic},
    tool::{Downloads, Invocation, Runner, ToolFailure},
};

impl<'a, H: Host> RunLoop<'a, H> {
    /// Returns once each call has ended, is deferred, or is with a sub-agent.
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

        let deferred_earlier = self.state.calls_at(&CallStage::Deferred);
        let mut running = SelectAll::new();
        for open in &deferred_earlier {
            let updates = follow_callback(host, open.call.id.clone(), open.reported, Arc::default());
            running.push(updates_of(&open.call, updates));
        }
        let has_workspace = self.job.spec.has_workspace();
        let workspace = if has_workspace { Some(Box::pin(self.workspace()).await) } else { None };
        let head = workspace.as_ref().and_then(|workspace| workspace.head);
        let mut downloads = HashMap::new();
        let mut announcements = Vec::new();
        for (call, offer) in calls {
            let mut child_run_id = None;
            let traceparent = self.observer.begin_call(call);
            let mut invocation = self.invocation(call, traceparent.clone());
            if let Some(workspace) = &workspace {
                match Box::pin(self.with_links(workspace, &offer.tool.spec, call)).await {
                    Ok(arguments) => invocation.arguments = arguments,
                    Err(failure) => {
                        unrepeatable.remove(call.id.as_str());
                        self.end_call(call, Output::from(Err(failure)), vec![], 0);
                        continue;
                    }
                }
                let is_checked = self.hooks.checks(Topic::ToolResult);
                invocation.downloads =
                    Some(Arc::new(Downloads::new(workspace.clone(), &call.id, is_checked)));
                downloads.insert(&call.id, invocation.downloads.clone());
            }
            let updates = match &offer.kind {
                ToolKind::Server(runner) => call_tool(runner.clone(), invocation, self.hooks, call),
                ToolKind::Deferred(tool) => {
                    self.call_deferred(tool.clone(), call, Invocation { downloads: None, ..invocation })
                }
                ToolKind::Subagent => match host
                    .child(&call.id, self.child_request(settings, call, traceparent, head))
                    .await
                {
                    Ok(child) => {
                        child_run_id = Some(child.id);
                        stream::empty().boxed()
                    }
                    Err(cause) => {
                        let failure =
                            ToolFailure::new(Code::Failed, format!("the sub-agent cannot start: {cause}"));
                        stream! { yield Update::Done(Err(failure), vec![]) }.boxed()
                    }
                },
                ToolKind::Client => unreachable!("a client's tool pauses the run"),
                ToolKind::Builtin(_) => unreachable!("the built-ins are called before the others"),
            };
            running.push(updates_of(call, updates));
            announcements.push(Event::ToolExecuting {
                tool_call_id: call.id.clone(),
                tool_name: call.name.clone(),
                child_run_id,
            });
        }
        self.record(announcements);
        if let Some((call, _)) = calls.first() {
            running.push(updates_of(call, follow_subagents(host, self.state.children())));
        }
        // The streams are lazy: no tool is called before this is on record.
        host.commit().await;

        let began = Instant::now();
        while self.state.has_call_at(&CallStage::Started)
            && let Some((call, update)) = running.next().await
        {
            if matches!(update, Update::Deferred(_) | Update::Done(..)) {
                unrepeatable.remove(call.id.as_str());
            }
            match update {
                Update::Progress(report) => self.record_progress(&call.id, report),
                Update::Deferred(expires_at) => self.record([deferred(call, expires_at)]),
                Update::Subagents(runs) => self.note_subagents(&runs).await,
                Update::Done(result, verdicts) if let Some(cause) = self.suspension_of(call, &result) => {
                    let suspended = Event::ToolSuspended {
                        tool_call_id: call.id.clone(),
                        tool_name: call.name.clone(),
                        cause,
                    };
                    self.record(Vec::from_iter(verdict_events(verdicts).chain([suspended])));
                }
                Update::Done(mut result, verdicts) => {
                    if let Some(message) = result.as_mut().err().and_then(|failure| failure.warning.take()) {
                        self.record([Event::Warning { message }]);
                    }
                    let duration_ms = began.elapsed().as_millis() as u64;
                    let files = downloads.remove(&call.id).flatten().map(|it| it.take()).unwrap_or_default();
                    let mut output = Output::from(result);
                    if !files.is_empty() && output.result.is_ok() {
                        Box::pin(self.keep_downloads(files, &mut output)).await;
                    }
                    self.end_call(call, output, verdicts, duration_ms);
                }
            }
            if unrepeatable.is_empty() {
                drop(handover_delay.take());
            }
            host.wait_for_room().await;
        }
    }

    fn invocation(&self, call: &ToolCall, traceparent: Option<String>) -> Invocation {
        Invocation {
            arguments: call.arguments.clone(),
            idempotency_key: format!("{}-{}", self.job.id, call.id),
            run_id: self.job.id,
            thread_id: self.job.key.thread_id,
            owner: self.job.owner.clone(),
            person: self.job.spec.options.person.clone(),
            context: self.job.spec.context.clone(),
            traceparent,
            progress: Arc::default(),
            downloads: None,
            intake: self.host.intake(),
            replies: self.open_call(&call.id).map(|open| open.needs.replies.clone()).unwrap_or_default(),
        }
    }
}

fn call_tool<'c>(
    runner: Arc<dyn Runner>,
    invocation: Invocation,
    hooks: &'c Chain,
    call: &'c ToolCall,
) -> BoxStream<'c, Update> {
    let reports = invocation.progress.clone();
    Box::pin(stream! {
        let mut result = runner.call(invocation);
        let mut result = loop {
            tokio::select! {
                biased;
                result = &mut result => break result,
                report = reports.next() => yield Update::Progress(report),
            }
        };
        while let Some(report) = reports.take() {
            yield Update::Progress(report);
        }
        let verdicts = hooks.check_result(&call.name, &call.id, &mut result).await;
        yield Update::Done(result, verdicts);
    })
}

fn updates_of<'c>(
    call: &'c ToolCall,
    updates: BoxStream<'c, Update>,
) -> BoxStream<'c, (&'c ToolCall, Update)> {
    updates.map(move |update| (call, update)).boxed()
}
