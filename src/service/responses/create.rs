//! What a request comes down to: a response that exists, answers to a pause, or a new run.

use std::{mem::take, time::Duration};

use super::{
    Predecessor, Response, ResponseId, ResponseRequest,
    history::{digest, question},
};
use crate::{
    domain::{
        Action, BlockId, Input, MessageBody, OnBusy, Role, Run, RunKey, StopReason, Thread, ThreadId,
        Timestamp, knowledge::sources::without_markers,
    },
    service::{
        Caller, Error, NewRun, Placement, Result, Service,
        rights::Right,
        threads::{import::Importer, whole_exchanges},
        validate,
    },
    store::{AdmissionSnapshot, NewResponse, RunFilter, ThreadRef},
};

/// The SDKs give up on a request after ten minutes, and retry within seconds.
const RETRY_WINDOW: Duration = Duration::from_secs(15 * 60);
const KEY_WINDOW: Duration = Duration::from_secs(24 * 3600);
/// More than the messages that a person writes in a row.
const LATEST_TURNS: i64 = 20;

/// A request while it is being placed.
struct Creation<'a> {
    service: &'a Service,
    caller: &'a Caller,
    request: ResponseRequest,
    row: NewResponse,
    /// It is read while the run's thread is looked for, which saves a round trip.
    snapshot: Option<AdmissionSnapshot>,
}

impl Service {
    pub async fn create_response(&self, caller: &Caller, mut request: ResponseRequest) -> Result<Response> {
        let run = &mut request.run;
        // An end user is one person already, and must not get more notes by naming others.
        run.options.person.take_if(|name| !caller.may(Right::NamePerson) || name.is_empty());
        run.options.person = validate::label("user", run.options.person.take())?;
        run.options.ends_if_unanswered = true;
        run.overrides.call = caller.without_forbidden_defaults(take(&mut run.overrides.call));
        let predecessor = take(&mut request.predecessor);
        let key = request.idempotency.as_ref().map(|key| &key.key);
        let row = NewResponse {
            request_digest: digest(caller, &request, &(&request.fingerprint, key, caller.is_end_user())),
            history_digest: matches!(predecessor, Predecessor::InHistory)
                .then(|| digest(caller, &request, &question(&request.messages))),
            settings: request.store.then(|| request.settings.clone()),
            created_at: Timestamp::now(),
        };
        let window = if key.is_some() { KEY_WINDOW } else { RETRY_WINDOW };
        if (key.is_some() || request.is_retry)
            && let Some(earlier) = self.store.response_to(&row.request_digest, window).await?
        {
            let run = self.store.run(earlier.run_id).await?;
            return Ok(request.into_response(run, earlier.after_seq, earlier.created_at));
        }
        let creation = Creation { service: self, caller, request, row, snapshot: None };
        match predecessor {
            Predecessor::InHistory => creation.follow_history().await,
            Predecessor::Response(id) => creation.follow_response(id).await,
            Predecessor::Thread(thread) => creation.follow_thread(*thread).await,
        }
    }
}

impl Creation<'_> {
    async fn follow_history(mut self) -> Result<Response> {
        let (found, snapshot) = self.service.match_history(self.caller, &self.request).await?;
        self.snapshot = snapshot;
        let Some((run, known)) = found else { return self.start(Placement::NewThread, vec![]).await };
        self.request.messages.drain(..known);
        // On a shared key, another person's history may begin in the same way.
        let is_one_person = self.caller.is_one_user() || self.request.run.options.person.is_some();
        if is_one_person && self.is_held(&run).await? {
            self.drop_resent(&run).await?;
            return self.join(run.thread_id).await;
        }
        self.follow_run(run, true).await
    }

    async fn follow_response(mut self, id: ResponseId) -> Result<Response> {
        let thread = Some(ThreadRef::OfRun(id.run));
        let key = self.request.idempotency.as_ref();
        let snapshot = self.service.admission_snapshot(self.caller, thread, &self.request.run, key);
        let (previous, snapshot) = tokio::try_join!(self.service.response(self.caller, id), snapshot)?;
        self.snapshot = Some(snapshot);
        if self.is_held(&previous.run).await? {
            return self.join(previous.run.thread_id).await;
        }
        self.follow_run(previous.run, previous.is_latest).await
    }

    /// Whether the run's thread is held, or was at its latest question. A fork would lose the person's answers.
    async fn is_held(&self, run: &Run) -> Result<bool> {
        let snapshot = self.snapshot.as_ref().filter(|snapshot| snapshot.thread_id == Some(run.thread_id));
        let Some(thread) = snapshot.and_then(|snapshot| snapshot.thread.as_ref()) else { return Ok(false) };
        if !self.request.answers().is_empty() || self.request.run.options.is_temporary {
            return Ok(false);
        }
        if thread.held || thread.last_turn == run.turn {
            return Ok(thread.held);
        }
        let filter = RunFilter { thread_id: Some(run.thread_id), ..RunFilter::default() };
        let latest = self
            .service
            .store
            .runs(filter, LATEST_TURNS)
            .await?
            .items
            .into_iter()
            .find(|run| run.agent.is_some());
        Ok(latest.is_some_and(|run| run.outcome.stop_reason == Some(StopReason::Held)))
    }

    /// Drops the messages that the thread has got since this run. The last one is always new.
    async fn drop_resent(&mut self, run: &Run) -> Result<()> {
        let store = &self.service.store;
        let held = self.service.runtime.memory.nothing();
        let last_of_run = BlockId(store.length_through(run.key()).await?);
        let later = store.messages_after(run.thread_id, last_of_run, &held).await?;
        let mut stored = later.iter().map(|message| message.body.text());
        let earlier = self.request.messages.split_last().map_or(&[][..], |(_, earlier)| earlier);
        let resent = earlier
            .iter()
            .take_while(|sent| sent.is_empty() || stored.any(|text| text == sent.text()))
            .count();
        self.request.messages.drain(..resent);
        Ok(())
    }

    async fn join(self, id: ThreadId) -> Result<Response> {
        self.start(Placement::Thread { id, on_busy: OnBusy::Queue }, vec![]).await
    }

    /// Goes on from a response of `run`: from its latest, or from an earlier pause.
    async fn follow_run(mut self, run: Run, is_latest: bool) -> Result<Response> {
        let Self { service, caller, .. } = self;
        if is_latest
            && let Some(after_seq) = service.rejoin_after_pause(&self.request, &self.row, &run).await?
        {
            return Ok(self.request.into_response(run, after_seq, self.row.created_at));
        }
        if is_latest && !run.is_idle() {
            return Err(Error::ThreadBusy(run.id));
        }
        let is_paused = is_latest && !run.status.has_ended();
        if is_paused && let Some(after_seq) = service.resume(caller, &self.request, &self.row, &run).await? {
            return Ok(self.request.into_response(run, after_seq, self.row.created_at));
        }
        let key = run.key();
        let answers = self.request.answers();
        if answers.is_empty() && is_latest && !is_paused {
            let is_temporary = self.request.run.options.is_temporary;
            let fork_at = if is_temporary { Some(service.store.length_through(key).await?) } else { None };
            return self.start(Placement::After { run: key, fork_at }, vec![]).await;
        }

        // This refuses approvals, so each answer is one message.
        let (length, exchange) = service.branch_at_pause(caller, &run, &answers).await?;
        self.request.messages.drain(..answers.len());
        let response = self.start(Placement::After { run: key, fork_at: Some(length) }, exchange).await?;
        if is_paused {
            service.worker.cancel(key).await?;
        }
        Ok(response)
    }

    async fn follow_thread(self, thread: Thread) -> Result<Response> {
        let Self { service, caller, .. } = self;
        if self.request.approvals.iter().any(|approval| approval.expires_at.is_some()) {
            let filter = RunFilter { thread_id: Some(thread.id), ..RunFilter::default() };
            if let Some(run) = service.store.runs(filter, 1).await?.items.pop() {
                return self.follow_run(run, true).await;
            }
        }
        if let Some((id, _)) = service.store.current_run(thread.id).await?
            && let run = service.store.run(id).await?
            && !run.outcome.pending_actions.is_empty()
        {
            if let Some(after_seq) = service.resume(caller, &self.request, &self.row, &run).await? {
                return Ok(self.request.into_response(run, after_seq, self.row.created_at));
            }
            let ids =
                Vec::from_iter(run.outcome.pending_actions.iter().map(|it| &*it.tool_call_id)).join(", ");
            return Err(Error::invalid(format!(
                "input: this conversation waits for answers to {ids}; send those alone, with the same `model`"
            )));
        }
        if !self.request.run.options.is_temporary {
            return self.join(thread.id).await;
        }
        // A response that is not stored must leave its conversation as it is, and so runs on a fork.
        let mut tx = service.store.begin().await?;
        let fork_at = Some(whole_exchanges(&mut tx, thread.id, i32::MAX).await?);
        tx.rollback().await?;
        let last = RunKey { thread_id: thread.id, turn: i32::MAX };
        self.start(Placement::After { run: last, fork_at }, vec![]).await
    }

    /// `preamble` is stored history, which the request's messages follow.
    async fn start(self, placement: Placement, mut preamble: Vec<MessageBody>) -> Result<Response> {
        let Self { service, caller, mut request, row, snapshot } = self;
        if let Some(Action { tool_call_id, .. }) = request.approvals.first() {
            return Err(Error::invalid(format!("input: nothing waits for the approval of `{tool_call_id}`")));
        }
        let mut run = take(&mut request.run);
        let input = request.messages.pop_if(|last| last.role == Role::User && !last.is_empty());
        run.input = input.and_then(|message| message.content);
        // The markers of an answer from another thread would stand for other sources in this one.
        for answer in request.messages.iter_mut().filter(|message| message.role == Role::Assistant) {
            if let Some(Input::Text(text)) = &mut answer.content {
                *text = without_markers(text).into();
            }
        }
        let client_tools = run.overrides.client_tools.iter().map(|tool| tool.name.as_str());
        let mut bodies = Importer::for_run(client_tools).import(take(&mut request.messages))?;
        caller.ensure_may_write(bodies.iter().filter(|body| !body.from_client))?;
        if let Placement::Thread { id, .. } | Placement::After { run: RunKey { thread_id: id, .. }, .. } =
            placement
        {
            service.ensure_calls_are_new(id, &bodies).await?;
        } else if run.input.is_none() && bodies.is_empty() && run.overrides.additional_instructions.is_none()
        {
            return Err(Error::invalid("there is no message to answer"));
        }
        caller.sign(&caller.owner, &mut bodies);
        preamble.extend(bodies);
        run.preamble = preamble;

        let created_at = row.created_at;
        let metadata = take(&mut request.metadata);
        let idempotency = request.idempotency.take();
        let new = NewRun { metadata, idempotency, response: Some(row), ..NewRun::new(run, placement) };
        Ok(request.into_response(service.start_run_with(caller, new, snapshot).await?, 0, created_at))
    }
}
