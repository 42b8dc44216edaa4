//! Calls to deferred tools. Whatever ends one goes through its stored callback, where the first outcome wins.

use std::{pin::pin, sync::Arc, time::Duration};

use async_stream::stream;
use futures_util::{FutureExt, StreamExt, future::FusedFuture, stream::BoxStream};
use tokio::{sync::Notify, time::timeout};

use super::update::Update;
use crate::{
    agent::{
        Host,
        run_loop::{RunLoop, Stop},
        settings::{OfferedTool, RunSettings, ToolKind},
        state::{CallStage, OpenCall},
    },
    builtin::Output,
    domain::{
        CallOutcome, Callback, CallbackToken, Event, HookVerdict, Part, Timestamp, ToolCall, ToolErrorCode,
    },
    tool::{CallResult, DeferredTool, Invocation, ToolFailure},
};

/// How often a run that other calls keep on its node looks at a callback.
const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// A tool that has posted its result gets this long to answer the request, before we hang up on it.
const ANSWER_GRACE: Duration = Duration::from_secs(1);

impl<'a, H: Host> RunLoop<'a, H> {
    /// Sends the call, and follows its callback.
    pub fn call_deferred(
        &self,
        tool: Arc<DeferredTool>,
        call: &ToolCall,
        invocation: Invocation,
    ) -> BoxStream<'a, Update> {
        let host = self.host;
        let hooks = self.hooks;
        let call = call.clone();
        Box::pin(stream! {
            let token = CallbackToken::generate();
            let expires_at = host.open_callback(&call, &token, tool.timeout()).await;
            let settled = Arc::new(Notify::new());
            let request = async {
                let outcome = match tool.send(&invocation, &token).await {
                    Ok(None) => return Some(Update::Deferred(expires_at)),
                    Ok(Some(text)) => CallOutcome::Result(text),
                    // The tool has not taken the call, whose time must not run while the user signs in.
                    Err(failure) if failure.suspension.is_some() => {
                        host.close_callback(&call.id).await;
                        return Some(Update::Done(Err(failure), vec![]));
                    }
                    Err(ToolFailure { code, message, .. }) => CallOutcome::Error { code, message },
                };
                let outcome = hooks.check_outcome(&call.name, &call.id, outcome).await;
                host.settle_callback(&call.id, &outcome).await;
                settled.notify_one();
                None
            };
            let mut request = pin!(request.fuse());
            let mut updates = follow_callback(host, call.id.clone(), 0, settled.clone());
            loop {
                let update = tokio::select! {
                    Some(update) = &mut request => update,
                    Some(update) = updates.next() => update,
                    else => break,
                };
                if matches!(update, Update::Done(..)) && !request.is_terminated() {
                    timeout(ANSWER_GRACE, &mut request).await.ok();
                }
                let is_done = matches!(update, Update::Done(..));
                yield update;
                if is_done {
                    break;
                }
            }
        })
    }

    /// A call whose node was lost before the 202 was on record may have reached its tool, so the run waits for it.
    /// An idempotent one is left to be sent again, unless the tool has been heard from.
    pub async fn recover_deferred(&mut self, settings: &RunSettings<'_>) {
        for OpenCall { call, .. } in self.state.calls_at(&CallStage::Started) {
            let Some(callback) = read_callback(self.host, &call.id, 0).await else { continue };
            let can_repeat =
                |offer: &OfferedTool| offer.tool.idempotent && matches!(offer.kind, ToolKind::Deferred(_));
            let is_unheard = callback.outcome.is_none() && callback.progress.is_empty();
            if !(is_unheard && settings.offer(&call.name).is_some_and(can_repeat)) {
                self.record([deferred(&call, callback.expires_at)]);
            }
        }
    }

    /// Records what deferred tools have posted. Returns when the first of the unfinished calls expires.
    pub async fn collect_callbacks(&mut self) -> Result<Option<Timestamp>, Stop> {
        let mut expiries = Vec::new();
        for OpenCall { call, reported, .. } in self.state.calls_at(&CallStage::Deferred) {
            // It is gone only with its thread.
            let Some(callback) = read_callback(self.host, &call.id, reported).await else {
                return Err(Stop::Paused);
            };
            for report in callback.progress {
                self.record_progress(&call.id, report);
            }
            match callback.outcome {
                Some(outcome) => {
                    let duration_ms = Timestamp::now().millis_since(callback.created_at);
                    let (result, verdicts) = result_of(outcome);
                    self.end_call(&call, Output::from(result), verdicts, duration_ms);
                }
                None => expiries.push(callback.expires_at),
            }
        }
        Ok(expiries.into_iter().min())
    }
}

pub fn deferred(call: &ToolCall, expires_at: Timestamp) -> Event {
    Event::ToolDeferred { tool_call_id: call.id.clone(), tool_name: call.name.clone(), expires_at }
}

/// The reports after the first `reported`, and then the outcome. `look_now` cuts the wait for the next look short.
pub fn follow_callback<H: Host>(
    host: &H,
    call_id: String,
    mut reported: i32,
    look_now: Arc<Notify>,
) -> BoxStream<'_, Update> {
    Box::pin(stream! {
        loop {
            timeout(POLL_INTERVAL, look_now.notified()).await.ok();
            let Some(callback) = read_callback(host, &call_id, reported).await else { continue };
            for report in callback.progress {
                reported += 1;
                yield Update::Progress(report);
            }
            if let Some(outcome) = callback.outcome {
                let (result, verdicts) = result_of(outcome);
                yield Update::Done(result, verdicts);
                break;
            }
        }
    })
}

/// Ends a call that has expired, unless its result gets there first.
async fn read_callback(host: &impl Host, call_id: &str, reported: i32) -> Option<Callback> {
    let callback = host.callback(call_id, reported).await?;
    if callback.outcome.is_some() || !callback.has_expired {
        return Some(callback);
    }
    let allowed = Duration::from_millis(callback.expires_at.millis_since(callback.created_at));
    let ToolFailure { message, .. } = ToolFailure::timeout(allowed);
    host.settle_callback(call_id, &CallOutcome::Error { code: ToolErrorCode::Timeout, message }).await;
    host.callback(call_id, reported).await
}

fn result_of(outcome: CallOutcome) -> (CallResult, Vec<HookVerdict>) {
    match outcome {
        CallOutcome::Result(text) => (Ok(vec![Part::text(text)]), vec![]),
        CallOutcome::Error { code, message } => (Err(ToolFailure::new(code, message)), vec![]),
        CallOutcome::Checked { outcome, verdicts } => (result_of(*outcome).0, verdicts),
    }
}
