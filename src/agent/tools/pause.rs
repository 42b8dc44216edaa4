//! Pausing for the calls that need somebody: an approval, a client's result, a sign-in or a reply to a question.

use crate::{
    agent::{
        Host,
        run_loop::{RunLoop, Stop},
        settings::{OfferedTool, RunSettings},
        state::OpenCall,
    },
    domain::{ActionType, Approver, Event, PendingAction, Suspension, Timestamp, ToolCall},
    tool::CallResult,
};

/// A tool that refuses every token would otherwise send its user to sign in for ever.
const MAX_AUTHORIZATIONS: u32 = 3;
const MAX_ELICITATIONS: u32 = 10;

impl<H: Host> RunLoop<'_, H> {
    /// What a call needs, if that is why it has failed and its user can be asked for it.
    pub(super) fn suspension_of(&self, call: &ToolCall, result: &CallResult) -> Option<Suspension> {
        let cause = result.as_ref().err()?.suspension.as_deref()?;
        let needs = &self.open_call(&call.id)?.needs;
        let may_ask = match cause {
            Suspension::Authorization { credential, .. } => {
                needs.authorizations < MAX_AUTHORIZATIONS
                    && self.runtime.config.credentials.has_sign_in(credential)
            }
            Suspension::Elicitation { .. } => needs.elicitations < MAX_ELICITATIONS,
        };
        may_ask.then(|| cause.clone())
    }

    pub(super) fn action_for_suspended(&self, open: &OpenCall) -> PendingAction {
        if let Some((credential, scope)) = open.needs.authorization.clone() {
            return PendingAction {
                message: Some(format!("Connect your account at {credential} to go on.")),
                url: Some(self.runtime.config.sign_in_link(&credential, self.job.id)),
                credential: Some(credential),
                scope,
                ..action(open, ActionType::Authorization)
            };
        }
        let question = open.needs.questions.front().cloned().expect("a suspended call needs something");
        PendingAction {
            message: Some(question.message),
            url: question.url,
            schema: question.schema,
            ..action(open, ActionType::Elicitation)
        }
    }

    /// One request answers a whole pause, so what is answered by somebody else, or in another way, waits for a later one.
    pub(super) fn pause(&mut self, settings: &RunSettings<'_>, mut waiting: Vec<PendingAction>) -> Stop {
        let approvals_apart = self.job.spec.options.approvals_apart;
        let is_for_client = |action: &PendingAction| {
            action.approver.is_none() && (!approvals_apart || action.action_type == ActionType::ClientTool)
        };
        if waiting.iter().any(is_for_client) {
            waiting.retain(is_for_client);
        }
        let first = waiting[0].clone();
        waiting.retain(|action| shares_pause(&first, action));
        let expires_at = Timestamp::now().after(settings.agent.action_timeout());
        waiting.iter_mut().for_each(|action| action.expires_at = expires_at);
        self.record([Event::ExecutionPaused { pending_actions: waiting }]);
        Stop::Paused
    }
}

/// Its expiry is set when the pause begins.
pub fn action(open: &OpenCall, action_type: ActionType) -> PendingAction {
    PendingAction::new(open.call.clone(), action_type, Timestamp::now())
}

pub fn approval(open: &OpenCall, offer: &OfferedTool) -> PendingAction {
    let ask = open.checks.ask.as_ref();
    let of_tool = Some(offer.tool.approver).filter(|it| offer.tool.approval && *it != Approver::Owner);
    PendingAction {
        approver: ask.and_then(|ask| ask.approver).or(of_tool),
        reason: ask.and_then(|ask| ask.reason.clone()),
        ..action(open, ActionType::Approval)
    }
}

fn shares_pause(first: &PendingAction, other: &PendingAction) -> bool {
    if [first, other].iter().any(|action| action.action_type == ActionType::Elicitation) {
        return first.tool_call_id == other.tool_call_id;
    }
    first.approver == other.approver && first.credential == other.credential
}
