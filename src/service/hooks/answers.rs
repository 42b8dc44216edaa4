//! Has the answers to a pause checked: edited arguments, a client's results, a form's values, and the reason for a
//! denial.

use serde_json::Value;

use crate::{
    domain::{Action, Json, PendingAction, Role, Run},
    hook::{Chain, Checked, Details, Outcome, Topic},
    service::{Caller, Error, Result, Service},
};

impl Service {
    /// Changes the answers to what may be stored. If a hook fails, none is, so that the client can send them again.
    pub(in crate::service) async fn check_with_hooks(
        &self,
        caller: &Caller,
        run: &Run,
        actions: &mut [Action],
    ) -> Result<()> {
        let hooks = self.hooks(run.hooks.clone(), &run.owner, Some(run.thread_id), Some(run.id))?;
        if hooks.is_empty() {
            return Ok(());
        }
        for action in actions {
            let mut pending = run.outcome.pending_actions.iter();
            let Some(pending) = pending.find(|it| it.tool_call_id == action.tool_call_id) else { continue };
            if let Some(arguments) = action.arguments.take_if(|edited| *edited != pending.arguments) {
                check_edit(&hooks, caller, pending, action, arguments).await;
            } else if action.approved.is_none() {
                check_result(&hooks, pending, action).await;
            } else {
                check_words(&hooks, action).await?;
            }
            if let Some(failed) = action.verdicts.last().filter(|it| it.has_failed()) {
                return Err(Error::refused_by(failed));
            }
        }
        Ok(())
    }
}

async fn check_edit(
    hooks: &Chain,
    caller: &Caller,
    pending: &PendingAction,
    action: &mut Action,
    arguments: Json,
) {
    let checked = hooks.check_arguments(&pending.tool_name, &pending.tool_call_id, &arguments).await;
    action.arguments = match checked.outcome {
        Outcome::Allowed => Some(arguments),
        Outcome::Replaced(new) => Some(new),
        Outcome::Blocked(_) => None,
    };
    action.verdicts = checked.verdicts;
    for verdict in &mut action.verdicts {
        // An `ask` pauses the run again only for someone else than who has just approved.
        verdict.approver.take_if(|approver| caller.may_approve_as(*approver));
    }
}

async fn check_result(hooks: &Chain, pending: &PendingAction, action: &mut Action) {
    let text = match (&action.error, &action.result) {
        (Some(text), _) | (None, Some(Value::String(text))) => text.clone(),
        (None, json) => json.as_ref().unwrap_or_default().to_string(),
    };
    let is_error = action.error.is_some();
    let checked = hooks.check_result_text(&pending.tool_name, &pending.tool_call_id, &text, is_error).await;
    match checked.outcome {
        Outcome::Allowed => {}
        Outcome::Replaced(new) if is_error => action.error = Some(new),
        Outcome::Replaced(new) => action.result = Some(new.into()),
        Outcome::Blocked(verdict) => {
            action.result = None;
            action.error = Some(verdict.refusal());
        }
    }
    action.verdicts = checked.verdicts;
}

/// A reason and the texts of a form are a person's own words, like any input.
async fn check_words(hooks: &Chain, action: &mut Action) -> Result<()> {
    let values = action.content.iter_mut().flat_map(Json::values_mut);
    let mut texts = Vec::from_iter(action.reason.as_mut());
    texts.extend(values.filter_map(|value| if let Value::String(text) = value { Some(text) } else { None }));
    texts.retain(|text| !text.is_empty());
    for text in texts {
        let details = Details { role: Some(Role::User), ..Details::default() };
        let Checked { verdicts, outcome } = hooks.check_text(Topic::Input, text, details).await;
        match outcome {
            Outcome::Allowed => {}
            Outcome::Replaced(new) => *text = new,
            Outcome::Blocked(verdict) => return Err(Error::refused_by(&verdict)),
        }
        action.verdicts.extend(verdicts);
    }
    Ok(())
}
