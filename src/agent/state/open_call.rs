//! Where a call stands until it has its result.

use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::domain::{
    Action, ActionType, Approver, HookAction, HookPoint, HookVerdict, Question, Replies, RunId, Suspension,
    ToolCall,
};

#[derive(Clone)]
pub struct OpenCall {
    pub call: ToolCall,
    pub stage: CallStage,
    /// An approval has replaced the model's arguments.
    pub edited: bool,
    /// The id of the interrupt that a remote agent has raised over this call.
    pub interrupt_id: Option<String>,
    /// The number of `tool_progress` events for this call.
    pub reported: i32,
    pub checks: CallChecks,
    is_approved: bool,
    pub needs: CallNeeds,
}

/// What a call has been suspended for.
#[derive(Clone, Default)]
pub struct CallNeeds {
    /// The credential that it waits for, and the scope that was lacking.
    pub authorization: Option<(String, Option<String>)>,
    /// The questions that have no answer yet. Each gets a pause of its own.
    pub questions: VecDeque<Question>,
    pub replies: Replies,
    /// How often it has been suspended for each of the two.
    pub authorizations: u32,
    pub elicitations: u32,
}

/// What the hooks have decided about a call.
#[derive(Clone, Default)]
pub struct CallChecks {
    /// What the model is told, if the call or a client's result for it is blocked.
    pub refusal: Option<String>,
    /// The verdict that makes the call wait for an approval.
    pub ask: Option<HookVerdict>,
    pub has_new_arguments: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CallStage {
    Selected,
    Pending(ActionType),
    Approved,
    Denied(Option<String>),
    /// The client has answered with a result or an error.
    Answered(Result<Value, String>),
    Expired,
    Started,
    /// It has come back for something that it needs, and has had no effect.
    Suspended,
    /// The tool will post the result later.
    Deferred,
    /// The sub-agent's run with this id will give the result.
    Delegated(RunId),
}

impl OpenCall {
    pub fn new(call: ToolCall) -> Self {
        Self {
            call,
            stage: CallStage::Selected,
            edited: false,
            interrupt_id: None,
            reported: 0,
            checks: CallChecks::default(),
            is_approved: false,
            needs: CallNeeds::default(),
        }
    }

    pub(super) fn suspend(&mut self, cause: Suspension) {
        self.stage = CallStage::Suspended;
        match cause {
            Suspension::Authorization { credential, scope } => {
                self.needs.authorizations += 1;
                self.needs.authorization = Some((credential, scope));
            }
            Suspension::Elicitation { questions, request_state } => {
                self.needs.elicitations += 1;
                self.needs.questions = questions.into();
                self.needs.replies.request_state = request_state;
                self.needs.replies.responses.clear();
            }
        }
    }

    pub(super) fn take_verdict(&mut self, verdict: &HookVerdict) {
        match verdict.action {
            HookAction::Block => self.checks.refusal = Some(verdict.refusal()),
            HookAction::Replace => self.checks.has_new_arguments |= verdict.point == HookPoint::ToolCall,
            // Whoever has edited the arguments has the right to approve them.
            HookAction::Ask if self.stage == CallStage::Approved && verdict.approver.is_none() => {}
            HookAction::Ask => {
                self.stage = CallStage::Selected;
                let needs_backend = |ask: &HookVerdict| ask.approver == Some(Approver::Backend);
                let is_stricter =
                    |earlier| needs_backend(earlier) && !needs_backend(verdict) || verdict.approver.is_none();
                if !self.checks.ask.as_ref().is_some_and(is_stricter) {
                    self.checks.ask = Some(verdict.clone());
                }
            }
            HookAction::Allow => {}
        }
    }

    pub(super) fn take_answer(&mut self, answer: Option<&Action>) {
        self.stage = match answer {
            None => CallStage::Expired,
            Some(answer) if self.stage == CallStage::Pending(ActionType::Elicitation) => {
                self.take_reply(answer)
            }
            Some(Action { approved: Some(true), .. }) if self.needs.authorization.is_some() => {
                self.needs.authorization = None;
                self.stage_to_repeat()
            }
            Some(Action { approved: Some(true), arguments, .. }) => {
                if let Some(edited) = arguments.as_ref().filter(|edited| **edited != self.call.arguments) {
                    self.call.arguments.clone_from(edited);
                    self.edited = true;
                }
                self.is_approved = true;
                CallStage::Approved
            }
            Some(Action { approved: Some(false), reason, .. }) => CallStage::Denied(reason.clone()),
            Some(Action { error: Some(error), .. }) => CallStage::Answered(Err(error.clone())),
            Some(Action { result, .. }) => CallStage::Answered(Ok(result.clone().unwrap_or_default())),
        };
    }

    /// The server hears of a refusal too, and decides what becomes of the call.
    fn take_reply(&mut self, answer: &Action) -> CallStage {
        let response = match (answer.approved, &answer.content) {
            (Some(true), Some(content)) => json!({"action": "accept", "content": content}),
            (Some(true), None) => json!({"action": "accept"}),
            _ => json!({"action": "decline"}),
        };
        if let Some(question) = self.needs.questions.pop_front() {
            self.needs.replies.responses.insert(question.key.clone(), response.clone());
            self.needs.replies.given.retain(|(earlier, _)| *earlier != question);
            self.needs.replies.given.push((question, response));
        }
        if self.needs.questions.is_empty() { self.stage_to_repeat() } else { CallStage::Suspended }
    }

    /// A sign-in is no approval: it may unlock a tool that turns out to need one.
    fn stage_to_repeat(&self) -> CallStage {
        if self.is_approved { CallStage::Approved } else { CallStage::Selected }
    }
}
