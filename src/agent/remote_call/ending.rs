//! Handles the end of a request to a remote agent, which leaves an answer, tool calls for us to make, or interrupts.

use std::collections::HashMap;

use super::relay::Request;
use crate::{
    agent::{
        Host,
        run_loop::{RunLoop, Stop},
        state::{CallStage, OpenCall},
    },
    domain::{ActionType, ErrorType, Event, HookVerdict, PendingAction, Timestamp, ToolCall},
    remote::{self, Interrupt},
};

impl<H: Host> RunLoop<'_, H> {
    pub(super) async fn finish_request(
        &mut self,
        request: &mut Request<'_, '_>,
        interrupts: Vec<Interrupt>,
    ) -> Result<(), Stop> {
        let settings = request.settings;
        if self.state.open_calls.is_empty() && (self.state.remote.state_is_unsaved || !interrupts.is_empty())
        {
            self.begin_answer(request).await?;
        }
        // An interrupt about an open call asks for its approval. Any other is a question, shown as
        // a client tool's call.
        let mut approvals = HashMap::new();
        let mut questions = Vec::new();
        for interrupt in interrupts {
            let call = interrupt.tool_call_id.as_ref().and_then(|id| request.call_ids.get(id));
            let is_open =
                |id: &&String| self.open_call(id).is_some() || request.answer.call_ids().any(|it| it == *id);
            match call.filter(is_open).filter(|id| !approvals.contains_key(*id)).cloned() {
                Some(id) => drop(approvals.insert(id, interrupt.id)),
                None => questions.push((
                    self.state
                        .open_request
                        .is_some()
                        .then(|| request.answer.add_question(&interrupt.details)),
                    interrupt,
                )),
            }
        }
        if self.state.open_request.is_some() {
            if request.answer.is_empty() && self.state.iterations == 1 {
                self.record([Event::Warning { message: "the remote agent gave an empty answer".into() }]);
            }
            self.end_answer(request).await?;
        }

        let pending_actions = self.pending_actions(request, approvals, questions)?;
        if pending_actions.is_empty() {
            self.give_up_on_calls(|open| {
                settings.offer(&open.call.name).is_none()
                    || matches!(open.stage, CallStage::Denied(_) | CallStage::Expired)
            });
            self.record([Event::RemoteEnd {}]);
            return Ok(());
        }
        self.record([Event::RemoteEnd {}, Event::ExecutionPaused { pending_actions }]);
        Err(Stop::Paused)
    }

    /// Turns interrupts into pending actions. No call can be added while others wait for their results, so a question
    /// without a call of its own borrows the id of an open call.
    fn pending_actions(
        &self,
        request: &Request<'_, '_>,
        mut approvals: HashMap<String, String>,
        questions: Vec<(Option<String>, Interrupt)>,
    ) -> Result<Vec<PendingAction>, Stop> {
        let expires_at = Timestamp::now().after(request.settings.agent.action_timeout());
        let pending = |call_id, name, arguments, action_type, id, ask: Option<HookVerdict>| PendingAction {
            approver: ask.as_ref().and_then(|ask| ask.approver),
            reason: ask.and_then(|ask| ask.reason),
            interrupt_id: Some(id),
            ..PendingAction::new(
                ToolCall { id: call_id, name, arguments, ..ToolCall::default() },
                action_type,
                expires_at,
            )
        };
        let mut actions = Vec::new();
        let mut spare = Vec::new();
        for OpenCall { call, checks, .. } in self.state.open_calls.iter().cloned() {
            match approvals.remove(&call.id) {
                Some(id) => actions.push(pending(
                    call.id,
                    call.name,
                    call.arguments,
                    ActionType::Approval,
                    id,
                    checks.ask,
                )),
                None => spare.push(call.id),
            }
        }
        for (call_id, Interrupt { id, details, .. }) in questions {
            let too_many =
                || request.remote.error(ErrorType::Provider, "has more interrupts than unfinished calls");
            let call_id = call_id.or_else(|| spare.pop()).ok_or_else(too_many)?;
            actions.push(pending(
                call_id,
                remote::QUESTION_TOOL.into(),
                details,
                ActionType::ClientTool,
                id,
                None,
            ));
        }
        Ok(actions)
    }
}
