//! What a request comes down to: a response that exists, answers to a pause, or a new run.

use std::{collections::HashSet, time::Duration};

use super::{
    Basis, Response, ResponseRequest,
    history::{digest, question},
};
use crate::{
    domain::{MessageBody, OnBusy, Role, Run, RunKey, Thread, Timestamp, ToolCall},
    service::{
        Caller, Error, NewRun, Placement, Result, Service,
        rights::Right,
        threads::{import, whole_exchanges},
        validate,
    },
    store::{AdmissionSnapshot, NewResponse, ThreadRef},
};

/// The SDKs give up on a request after ten minutes, and retry within seconds.
const RETRY_WINDOW: Duration = Duration::from_secs(15 * 60);
const KEY_WINDOW: Duration = Duration::from_secs(24 * 3600);

impl Service {
    pub async fn create_response(&self, caller: &Caller, mut request: ResponseRequest) -> Result<Response> {
        // An end user is one person already, and must not get more notes by naming others.
        let person = request
            .run
            .options
            .person
            .take()
            .filter(|name| caller.may(Right::NamePerson) && !name.is_empty());
        request.run.options.person = validate::label("user", person)?;
        request.run.overrides.call =
            caller.without_forbidden_defaults(std::mem::take(&mut request.run.overrides.call));
        request.run.options.ends_if_unanswered = true;
        let key = request.idempotency.as_ref().map(|key| &key.key);
        let row = NewResponse {
            request_digest: digest(caller, &request, &(&request.fingerprint, key, caller.is_end_user())),
            history_digest: matches!(request.basis, Basis::History)
                .then(|| digest(caller, &request, &question(&request.messages))),
            settings: request.store.then(|| request.settings.clone()),
            created_at: Timestamp::now(),
        };
        let window = key.map(|_| KEY_WINDOW).or(request.is_retry.then_some(RETRY_WINDOW));
        if let Some(window) = window
            && let Some(earlier) = self.store.response_to(&row.request_digest, window).await?
        {
            return Ok(request.into_response(
                self.store.run(earlier.run_id).await?,
                earlier.after_seq,
                earlier.created_at,
            ));
        }

        match std::mem::replace(&mut request.basis, Basis::History) {
            Basis::History => match self.match_history(caller, &request).await? {
                (Some((run, known)), early) => {
                    request.messages.drain(..known);
                    self.follow_run(caller, request, row, run, true, early).await
                }
                (None, early) => {
                    self.start_response(caller, request, row, Placement::NewThread, vec![], early).await
                }
            },
            Basis::Previous(id) => {
                let (thread, key) = (Some(ThreadRef::OfRun(id.run)), request.idempotency.as_ref());
                let (previous, early) = tokio::try_join!(
                    self.response(caller, id),
                    self.admission_snapshot(caller, thread, &request.run, key)
                )?;
                self.follow_run(caller, request, row, previous.run, previous.is_latest, Some(early)).await
            }
            Basis::Thread(thread) => self.follow_thread(caller, request, row, *thread).await,
        }
    }

    /// Goes on from a response of `run`: from its latest, or from an earlier pause.
    async fn follow_run(
        &self,
        caller: &Caller,
        mut request: ResponseRequest,
        row: NewResponse,
        run: Run,
        is_latest: bool,
        early: Option<AdmissionSnapshot>,
    ) -> Result<Response> {
        if is_latest && !run.is_idle() {
            return Err(Error::ThreadBusy(run.id));
        }
        let (answers, is_paused) = (request.answers(), is_latest && !run.status.has_ended());
        if is_paused && let Some(after_seq) = self.resume(caller, &request, &row, &run).await? {
            return Ok(request.into_response(run, after_seq, row.created_at));
        }
        let key = run.key();
        if answers.is_empty() && is_latest && !is_paused {
            let fork_at = match request.run.options.is_temporary {
                true => Some(self.store.length_through(key).await?),
                false => None,
            };
            let placement = Placement::After { run: key, fork_at };
            return self.start_response(caller, request, row, placement, vec![], early).await;
        }

        let (length, exchange) = self.branch_at_pause(caller, &run, &answers).await?;
        request.messages.drain(..answers.len() - request.approvals.len());
        request.approvals.clear();
        let placement = Placement::After { run: key, fork_at: Some(length) };
        let response = self.start_response(caller, request, row, placement, exchange, early).await?;
        if is_paused {
            self.worker.cancel(key).await?;
        }
        Ok(response)
    }

    async fn follow_thread(
        &self,
        caller: &Caller,
        request: ResponseRequest,
        row: NewResponse,
        thread: Thread,
    ) -> Result<Response> {
        let current = match self.store.current_run(thread.id).await? {
            Some((id, _)) => Some(self.store.run(id).await?),
            None => None,
        };
        let Some(run) = current.filter(|run| !run.outcome.pending_actions.is_empty()) else {
            let placement = match request.run.options.is_temporary {
                true => self.fork_of(&thread).await?,
                false => Placement::Thread { id: thread.id, on_busy: OnBusy::Queue },
            };
            return self.start_response(caller, request, row, placement, vec![], None).await;
        };
        match self.resume(caller, &request, &row, &run).await? {
            Some(after_seq) => Ok(request.into_response(run, after_seq, row.created_at)),
            None => Err(Error::invalid(format!(
                "input: this conversation waits for answers to {}; send those alone, with the same `model`",
                Vec::from_iter(run.outcome.pending_actions.iter().map(|action| action.tool_call_id.as_str()))
                    .join(", ")
            ))),
        }
    }

    /// For a response that is not to be stored, and so must leave its conversation as it is.
    async fn fork_of(&self, thread: &Thread) -> Result<Placement> {
        let mut tx = self.store.begin().await?;
        let length = whole_exchanges(&mut tx, thread.id, i32::MAX).await?;
        tx.rollback().await?;
        Ok(Placement::After { run: RunKey { thread_id: thread.id, turn: i32::MAX }, fork_at: Some(length) })
    }

    /// `preamble` is stored history, which the request's messages follow.
    async fn start_response(
        &self,
        caller: &Caller,
        mut request: ResponseRequest,
        row: NewResponse,
        placement: Placement,
        mut preamble: Vec<MessageBody>,
        early: Option<AdmissionSnapshot>,
    ) -> Result<Response> {
        if let Some(approval) = request.approvals.first() {
            return Err(Error::invalid(format!(
                "input: nothing waits for the approval of `{}`",
                approval.tool_call_id
            )));
        }
        let (mut run, mut messages) =
            (std::mem::take(&mut request.run), std::mem::take(&mut request.messages));
        run.input =
            messages.pop_if(|last| last.role == Role::User && !last.is_empty()).and_then(|last| last.content);
        let mut bodies = import::messages_even_if_empty(messages)?;
        // The result of a tool that the client runs is the client's to give. Any other is the operator's word.
        let is_theirs =
            |call: &ToolCall| run.overrides.client_tools.iter().any(|tool| tool.name == call.name);
        let calls = bodies.iter().flat_map(MessageBody::tool_calls);
        let theirs: HashSet<String> =
            calls.filter(|call| is_theirs(call)).map(|call| call.id.clone()).collect();
        for body in &mut bodies {
            body.from_client = body.tool_call_id.as_ref().is_some_and(|id| theirs.contains(id));
        }
        caller.ensure_may_write(bodies.iter().filter(|body| !body.from_client))?;
        match &placement {
            Placement::Thread { id, .. } | Placement::After { run: RunKey { thread_id: id, .. }, .. } => {
                self.ensure_calls_are_new(*id, &bodies).await?
            }
            _ if run.input.is_none()
                && bodies.is_empty()
                && run.overrides.additional_instructions.is_none() =>
            {
                return Err(Error::invalid("there is no message to answer"));
            }
            _ => {}
        }
        preamble.extend(bodies);
        run.preamble = preamble;

        let created_at = row.created_at;
        let new = NewRun {
            placement,
            run,
            metadata: std::mem::take(&mut request.metadata),
            idempotency: request.idempotency.take(),
            response: Some(row),
            firing: None,
        };
        Ok(request.into_response(self.start_run_with(caller, new, early).await?, 0, created_at))
    }
}
