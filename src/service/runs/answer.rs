//! Answering a paused run.

use serde_json::Value;

use crate::{
    domain::{
        Action, ActionType, Approver, HookVerdict, Json, PendingAction, Run, RunSpec, RunStatus, SetBy,
        filled_form, to_stored,
    },
    log::Notice,
    service::{Caller, Error, Result, Service},
    store::{NewResponse, Write},
    worker::Contents,
};

/// An owner whose storage is full can still bring its runs to an end.
const SMALL_ANSWER_BYTES: usize = 64 * 1024;
/// Beside the request's own, while the answers are checked and stored.
const ANSWER_COPIES: usize = 4;
const NOT_WAITING: &str =
    "the run is not waiting for these actions: they were answered, have expired, or the run has ended";

#[derive(Clone, Copy, PartialEq)]
pub enum AnswerOutcome {
    Stored,
    /// They are stored as a hook has changed them, so no copy of them may be kept.
    StoredChanged,
    /// Another request has answered the pause, or it has expired, or the run has ended.
    PauseIsOver,
}

/// The response that an answer by OpenAI's protocols begins. It is stored in the answer's commit.
pub struct NextResponse {
    /// The settings that the run goes on with.
    pub spec: RunSpec,
    /// The event of the pause.
    pub after_seq: i64,
    pub row: NewResponse,
}

impl Service {
    /// Waits for the run to go on, for at most one lease.
    pub async fn answer_run(&self, caller: &Caller, mut run: Run, actions: &[Action]) -> Result<Run> {
        let _memory = self.hold_input_of(&run)?;
        if self.answer_pause(caller, &run, actions, None).await? == AnswerOutcome::PauseIsOver {
            return Err(Error::NotPaused(NOT_WAITING));
        }
        if run.status == RunStatus::Running {
            let is_answered =
                |it: &PendingAction| actions.iter().any(|action| action.tool_call_id == it.tool_call_id);
            let goes_on = |run: &Run| !run.outcome.pending_actions.iter().any(is_answered);
            return self.wait_until(run, self.config.server.lease, goes_on).await;
        }
        run.outcome.pending_actions.clear();
        let goes_on = |run: &Run| run.status != RunStatus::Paused || run.is_settled();
        self.wait_until(run, self.config.server.lease, goes_on).await
    }

    /// Checks and stores the answers to the pauses that `run` shows, its sub-agents' too. Every protocol answers
    /// here. To read the segment that follows, take [`Self::last_seq`] first.
    pub async fn answer_pause(
        &self,
        caller: &Caller,
        run: &Run,
        actions: &[Action],
        mut next: Option<NextResponse>,
    ) -> Result<AnswerOutcome> {
        // An end user needs the right to the agent of a run of their own, but not of one that a backend started.
        if let Some(agent) = &run.agent
            && run.set_by == SetBy::EndUser
            && caller.is_end_user()
        {
            caller.ensure_lists_agent(agent, run.has_tenants_agent)?;
        }
        if actions.iter().any(|action| is_for_another_pause(run, action)) {
            return Ok(AnswerOutcome::PauseIsOver);
        }
        let bytes = to_stored(&actions).len();
        if !self.worker.can_hold(Contents::default().with_answers(bytes)) {
            return Err(Error::InputTooLarge(self.config.limits.memory_bytes));
        }
        let memory = self.runtime.memory.nothing();
        memory.add_for_reading(ANSWER_COPIES * bytes)?;
        let sign = |action: &Action| Action {
            expires_at: None,
            answered_by: caller.answerer().map(Into::into),
            verdicts: vec![],
            ..action.clone()
        };
        let actions = Vec::from_iter(actions.iter().map(sign));
        let mut paused = match run.status {
            RunStatus::Running => self.answers_by_subagent(run, &actions).await?,
            _ => vec![(run.clone(), actions)],
        };
        // All are checked first, so that a mistake in one answer stores none.
        for (run, actions) in &mut paused {
            if self.is_late_answer(run, actions).await? {
                return Ok(AnswerOutcome::PauseIsOver);
            }
            for pending in &run.outcome.pending_actions {
                let answer = actions.iter().find(|action| action.tool_call_id == pending.tool_call_id);
                caller.ensure_may_answer(pending, self.approvers(pending), answer)?;
            }
            self.check_answers(run, actions).await.map_err(Error::Invalid)?;
        }
        if bytes > SMALL_ANSWER_BYTES {
            self.ensure_storage(&run.owner, bytes).await?;
        }
        for (run, actions) in &mut paused {
            self.check_with_hooks(caller, run, actions).await?;
        }
        let mut verdicts = paused.iter().flat_map(|(_, actions)| actions).flat_map(|action| &action.verdicts);
        let stored = if verdicts.any(HookVerdict::changes_content) {
            AnswerOutcome::StoredChanged
        } else {
            AnswerOutcome::Stored
        };
        let mut outcome = AnswerOutcome::PauseIsOver;
        for (paused, actions) in &paused {
            let mut tx = self.store.begin().await?;
            if tx.answer(paused, actions).await? == Write::Stored {
                outcome = stored;
                if let Some(next) = next.take() {
                    tx.set_spec(run.key(), &next.spec).await?;
                    tx.insert_response(run.key(), run.id, next.after_seq, &next.row).await?;
                }
            }
            tx.commit().await?;
        }
        self.log.bus().tell_all(Notice::Work);
        Ok(outcome)
    }

    /// A late answer may find the run in its next pause. That is a conflict, not a malformed request.
    async fn is_late_answer(&self, run: &Run, actions: &[Action]) -> Result<bool> {
        let pending = &run.outcome.pending_actions;
        if pending.is_empty() || run.status != RunStatus::Paused {
            return Ok(true);
        }
        if actions.iter().any(|action| pending.iter().any(|it| it.tool_call_id == action.tool_call_id)) {
            return Ok(false);
        }
        let ids: Vec<String> = actions.iter().map(|action| action.tool_call_id.replace('\0', "")).collect();
        Ok(!self.store.results_of(run.thread_id, &ids).await?.is_empty())
    }

    /// The pause says who may approve, and so does this node's file, which may have become stricter since.
    pub(in crate::service) fn approvers(&self, action: &PendingAction) -> impl Iterator<Item = Approver> {
        let configured = self.config.tool_access(&action.tool_name).map(|access| access.approver);
        action.approver.into_iter().chain(configured).filter(|_| action.action_type == ActionType::Approval)
    }

    /// Fills in the defaults of forms. The error names the field and the fix.
    async fn check_answers(&self, run: &Run, actions: &mut [Action]) -> Result<(), String> {
        let mut unanswered: Vec<&PendingAction> = run.outcome.pending_actions.iter().collect();
        for (index, action) in actions.iter_mut().enumerate() {
            let Some(position) =
                unanswered.iter().position(|pending| pending.tool_call_id == action.tool_call_id)
            else {
                let id = &action.tool_call_id;
                return Err(format!(
                    "actions[{index}].tool_call_id: `{id}` is not pending, or is answered twice"
                ));
            };
            let pending = unanswered.remove(position);
            check_shape(pending, action).map_err(|fix| format!("actions[{index}]: {fix}"))?;
            if let Some(form) = pending.schema.as_ref()
                && action.approved == Some(true)
            {
                let filled = filled_form(form, action.content.take().unwrap_or_default());
                action.content =
                    Some(filled.map_err(|errors| format!("actions[{index}].content: {errors}"))?);
            }
            if let Some(arguments) = &action.arguments {
                let checked = self.check_arguments(run, &pending.tool_name, arguments).await;
                checked.map_err(|errors| format!("actions[{index}].arguments: {errors}"))?;
            }
        }
        let missing: Vec<&str> = unanswered.iter().map(|pending| pending.tool_call_id.as_str()).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(format!(
                "actions: one request must answer every pending action; missing: {}",
                missing.join(", ")
            ))
        }
    }

    /// A tool that is away just now passes: the loop checks the arguments again before it calls.
    async fn check_arguments(&self, run: &Run, tool: &str, arguments: &Json) -> Result<(), String> {
        let Ok(spec) = self.store.run_spec(run.id).await else { return Ok(()) };
        let names = &spec.from_agent.tools;
        let listing = self.runtime.toolbox.list(&run.owner, spec.options.person.as_deref(), names).await;
        let tool = listing.tools.iter().find(|listed| listed.spec.name == tool);
        tool.map_or(Ok(()), |tool| tool.schema.check(&Value::Object(arguments.clone())))
    }
}

fn is_for_another_pause(run: &Run, action: &Action) -> bool {
    let is_it = |it: &PendingAction| {
        it.tool_call_id == action.tool_call_id && Some(it.expires_at) == action.expires_at
    };
    action.expires_at.is_some() && !run.outcome.pending_actions.iter().any(is_it)
}

fn check_shape(pending: &PendingAction, action: &Action) -> Result<(), &'static str> {
    let Action { approved, arguments, reason, content, result, error, .. } = action;
    if content.is_some() && (pending.schema.is_none() || *approved != Some(true)) {
        return Err("`content` goes with `\"approved\": true`, for an elicitation that has a `schema`");
    }
    match (pending.action_type, approved, result, error) {
        (ActionType::Authorization | ActionType::Elicitation, Some(_), None, None) if arguments.is_none() => {
            Ok(())
        }
        (ActionType::Authorization, ..) => {
            Err("this call waits for a sign-in at its `url`: send `\"approved\": false` to decline it")
        }
        (ActionType::Elicitation, ..) => {
            Err("this is an elicitation: send `approved`, and a form's values as `content`")
        }
        (ActionType::Approval, Some(true), None, None) if reason.is_some() => {
            Err("`reason` goes with a denial")
        }
        (ActionType::Approval, Some(false), None, None) if arguments.is_some() => {
            Err("`arguments` goes with an approval")
        }
        (ActionType::Approval, Some(_), None, None) => Ok(()),
        (ActionType::Approval, ..) => {
            Err("this call needs an approval: send `approved`, and no `result` or `error`")
        }
        (ActionType::ClientTool, None, Some(_), None) | (ActionType::ClientTool, None, None, Some(_))
            if arguments.is_none() && reason.is_none() =>
        {
            Ok(())
        }
        (ActionType::ClientTool, ..) => {
            Err("this is a client tool: send either `result` or `error`, and nothing else")
        }
    }
}
