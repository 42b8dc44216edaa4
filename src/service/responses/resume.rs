//! Going on from a pause: in the run itself, or on a branch.

use super::ResponseRequest;
use crate::{
    domain::{
        Action, Event, ForcedCall, MessageBody, Part, PendingAction, Run, RunRequest, RunSpec, pause_expiry,
    },
    service::{AnswerOutcome, Caller, Error, Result, Service, admission::check, runs::answer::NextResponse},
    store::NewResponse,
};

impl Service {
    /// Answers the run's pause, if the request is that and nothing else. Returns the `seq` of the pause.
    pub(super) async fn resume(
        &self,
        caller: &Caller,
        request: &ResponseRequest,
        row: &NewResponse,
        run: &Run,
    ) -> Result<Option<i64>> {
        let answers = request.answers();
        let only_answers = answers.len() == request.messages.len() + request.approvals.len();
        if answers.is_empty() || !only_answers || request.run.agent != run.agent {
            return Ok(None);
        }
        let mut spec = self.with_overrides(caller, run, request.run.clone()).await?;
        if request.run.overrides.call.tool_choice.is_some() {
            // To its client each request is a run, whose first model call a `tool_choice` forces.
            spec.options.forced_call = pause_expiry(&run.outcome.pending_actions).map(ForcedCall::AfterPause);
        }
        // The head is read before the answer, which makes the log grow.
        let head = self.store.log_head(run.key()).await?.head;
        let next =
            NextResponse { spec, after_seq: head, row: NewResponse { history_digest: None, ..row.clone() } };
        let outcome = self.answer_pause(caller, run, &answers, Some(next)).await?;
        Ok((outcome != AnswerOutcome::PauseIsOver).then_some(head))
    }

    /// A sign-in ends its pause by itself, and a form is answered by the API. The client's approval then only asks for
    /// what has followed. Returns the `seq` of that pause, if the request is such an approval.
    pub(super) async fn rejoin_after_pause(
        &self,
        request: &ResponseRequest,
        row: &NewResponse,
        run: &Run,
    ) -> Result<Option<i64>> {
        let Some(expiry) = request.approvals.first().and_then(|approval| approval.expires_at) else {
            return Ok(None);
        };
        let is_of_pause =
            |actions: &[PendingAction]| actions.iter().any(|action| action.expires_at == expiry);
        if !request.messages.is_empty() || is_of_pause(&run.outcome.pending_actions) {
            return Ok(None);
        }
        let mut seq = self.store.responses(run.id).await?.last().map_or(0, |latest| latest.after_seq);
        while let Some(chunk) = self.store.read_log(run.key(), seq).await?.chunk {
            let is_pause = |line| match Event::from_line(line) {
                Some(
                    Event::ExecutionPaused { pending_actions } | Event::SubagentPaused { pending_actions },
                ) => is_of_pause(&pending_actions),
                _ => false,
            };
            let pause = chunk.events().find(|(_, line)| is_pause(line)).map(|(seq, _)| seq);
            if let Some(after_seq) = pause {
                let mut tx = self.store.begin().await?;
                tx.insert_response(
                    run.key(),
                    run.id,
                    after_seq,
                    &NewResponse { history_digest: None, ..row.clone() },
                )
                .await?;
                tx.commit().await?;
                return Ok(Some(after_seq));
            }
            seq = chunk.last_seq;
        }
        Ok(None)
    }

    /// Each request states its own instructions and tools, and a client changes them to hand over between
    /// agents of its own.
    async fn with_overrides(&self, caller: &Caller, run: &Run, mut new: RunRequest) -> Result<RunSpec> {
        check::fields(&mut new)?;
        let (old, responses) = tokio::try_join!(self.store.run_spec(run.id), self.store.responses(run.id))?;
        let were_stated = responses.first().is_some_and(|first| first.after_seq == 0);
        let overrides = new.overrides.clone();
        let spec = caller.settings_after_answer(&run.owner, old, new, were_stated)?;
        check::against_tools(&self.runtime.tools_of(&spec), spec.from_agent.is_remote, &overrides)?;
        Ok(spec)
    }

    /// For a branch with other results: how many of the thread's messages come before the calls, and the
    /// calls with those results. What the server's own tools returned stays as it was.
    pub(super) async fn branch_at_pause(
        &self,
        caller: &Caller,
        run: &Run,
        answers: &[Action],
    ) -> Result<(i32, Vec<MessageBody>)> {
        let Some(first) = answers.first() else {
            let message = "input: the previous response ended with calls, and each needs its output";
            return Err(Error::invalid(message));
        };
        if answers.iter().any(|answer| answer.approved.is_some()) {
            let message = "input: an approval can be given only once, by itself, while its run waits";
            return Err(Error::NotPaused(message));
        }
        let messages = self.messages_of(run).await?;
        let id = &first.tool_call_id;
        let Some(asking) = messages.iter().find(|it| it.body.tool_calls().any(|call| call.id == *id)) else {
            return Err(Error::invalid(format!("input: the previous response has no call `{id}`")));
        };
        let spec = self.store.run_spec(run.id).await?;
        let is_clients = |name: &String| {
            let is_of_agent = spec.from_agent.tools.iter().any(|tool| tool == name);
            spec.settings.client_tools.iter().any(|tool| tool.name == *name)
                || is_of_agent && self.config.tools.get(name).is_some_and(|tool| tool.url.is_none())
        };

        let mut exchange = vec![asking.body.clone()];
        for call in asking.body.tool_calls() {
            let is_declared = is_clients(&call.name);
            let answer = answers.iter().find(|answer| answer.tool_call_id == call.id);
            let stored = messages.iter().find(|message| message.body.tool_call_id.as_ref() == Some(&call.id));
            exchange.push(match (answer.and_then(|answer| answer.result.as_ref()?.as_str()), stored) {
                (Some(text), _) => {
                    let result = MessageBody::tool_result(&call.id, vec![Part::text(text)], false);
                    if !is_declared {
                        caller.ensure_may_write([&result])?;
                    }
                    MessageBody { from_client: is_declared, ..result }
                }
                (None, Some(stored)) if !is_declared => stored.body.clone(),
                _ => return Err(Error::invalid(format!("input: the call `{}` needs its output", call.id))),
            });
        }
        Ok((asking.block_id.0 - 1, exchange))
    }
}
