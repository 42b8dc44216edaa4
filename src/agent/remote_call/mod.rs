//! One request to a remote agent: what it is sent, and the loop over its stream.

mod ending;
mod relay;

use std::{collections::HashMap, pin::pin};

use futures_util::StreamExt;

use self::relay::Request;
use super::{
    Host,
    context::client_results,
    held::Held,
    run_loop::{RunLoop, Stop},
    settings::RunSettings,
    state::{CallStage, OpenCall, Step},
};
use crate::{
    cpu,
    domain::{Event, Usage},
    remote::{Ending, MessageBuilder, Remote, RemoteRequest, Resolution, Update},
    tool::Invocation,
};

impl<H: Host> RunLoop<'_, H> {
    pub fn awaits_remote(&self, settings: &RunSettings<'_>) -> bool {
        match self.state.step {
            Step::Iterate => false,
            Step::CallModel => true,
            Step::CallTools => self.state.open_calls.iter().all(|open| settings.leaves_to_remote(open)),
            Step::Conclude(_) => self.state.remote.is_open,
        }
    }

    pub async fn call_remote(&mut self, settings: &RunSettings<'_>, remote: &Remote) -> Result<(), Stop> {
        let host = self.host;
        self.open_attachments().await;
        self.hold_history().await;
        let (invocation, call_ids) =
            cpu::sized(self.history.bytes(), || self.remote_invocation(settings, remote));
        let message_count = invocation.arguments["messages"].as_array().map_or(0, Vec::len);
        let request = &mut Request {
            remote,
            settings,
            answer: MessageBuilder::default(),
            held: Held::default(),
            call_ids,
            message_count,
            usage: Usage::default(),
        };

        let _handover_delay = if remote.idempotent { None } else { Some(host.delay_handover().await) };
        let prompt = self.request(settings, &settings.targets[0]);
        self.record([Event::RemoteStart { estimated_tokens: Some(self.history.estimate_prompt(&prompt)) }]);
        self.note_sent(false);
        if self.state.open_calls.is_empty() {
            self.begin_answer(request).await?;
        }
        // The stream is lazy, so the agent is not called until the events above are committed.
        host.commit().await;
        self.note_sent(true);
        let mut updates = pin!(remote.stream(invocation));
        let mut has_begun = false;
        loop {
            let update = updates.next().await.expect("the stream has an end or an error");
            // An agent that is down, or refuses the request, has called no model.
            has_begun |= update.is_ok();
            self.note_sent(has_begun);
            match update? {
                Update::End(Ending::Finished(interrupts)) => {
                    request.usage += self.meter_whole_call();
                    return self.finish_request(request, interrupts).await;
                }
                Update::End(_) => return Err(Stop::Cancelled),
                update => self.take_update(request, update).await?,
            }
            host.wait_for_room().await;
        }
    }

    fn remote_invocation(
        &self,
        settings: &RunSettings<'_>,
        remote: &Remote,
    ) -> (Invocation, HashMap<String, String>) {
        let job = self.job;
        let progress = &self.state.remote;
        let request_id = match progress.finished_requests {
            0 => job.id.to_string(),
            count => format!("{}-{count}", job.id),
        };
        let mut messages = self.history.entries(settings.recall_name);
        // The history gives each open call a placeholder result. Drop those, or the agent would not run the call.
        messages.retain(|(_, message)| {
            message.tool_call_id.as_ref().is_none_or(|id| self.open_call(id).is_none())
        });
        client_results::retell_as_text(&mut messages, |name| {
            settings.is_server_tool(&self.runtime.config, name)
        });
        let mut call = job.spec.settings.call.clone();
        call.tool_choice.take_if(|choice| choice.forces_a_call() && !self.state.forcing.holds(&job.spec));
        let (arguments, call_ids) = remote.body(&RemoteRequest {
            thread_id: job.key.thread_id,
            request_id: &request_id,
            spec: &job.spec,
            call,
            instructions: settings.instructions.as_deref(),
            messages,
            tools: settings.tools.iter().map(|offer| &offer.tool.spec).collect(),
            state: progress.state.as_ref(),
            resolutions: progress.answered.iter().filter_map(resolution).collect(),
        });
        let invocation = Invocation {
            arguments,
            idempotency_key: request_id,
            run_id: job.id,
            thread_id: job.key.thread_id,
            owner: job.owner.clone(),
            person: job.spec.options.person.clone(),
            context: job.spec.context.clone(),
            traceparent: job.spec.traceparent.clone(),
            downloads: None,
            intake: self.host.intake(),
            replies: Default::default(),
            progress: Default::default(),
        };
        (invocation, call_ids)
    }
}

fn resolution(open: &OpenCall) -> Option<(&str, Resolution<'_>)> {
    let resolution = match &open.stage {
        _ if open.checks.refusal.is_some() => Resolution::Denied(open.checks.refusal.as_deref()),
        CallStage::Approved => {
            let is_edited = open.edited || open.checks.has_new_arguments;
            Resolution::Approved { edited: is_edited.then_some(&open.call.arguments) }
        }
        CallStage::Denied(reason) => Resolution::Denied(reason.as_deref()),
        CallStage::Answered(Ok(result)) => Resolution::Answered(result),
        _ => Resolution::Cancelled,
    };
    Some((open.interrupt_id.as_deref()?, resolution))
}
