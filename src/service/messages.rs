//! A thread's messages: list, and add one without a model call.

use super::{
    Caller, Error, IdempotencyKey, ImportedMessage, Listed, NewRun, Placement, Result, Service,
    admission::{
        admit::{Admission, admit},
        commit::{Guard, Start, commit},
    },
    idempotency::earlier_result,
    threads::import,
};
use crate::{
    domain::{
        BlockId, Event, Input, Message, MessageBody, Outcome, QuotaStatus, Role, RunSpec, RunStatus,
        RunSummary, StopReason, Thread, ThreadId, Timestamp, verdict_events,
    },
    log::Notice,
    store::{MessageColumns, Transaction},
};

impl Service {
    pub async fn list_messages(
        &self,
        caller: &Caller,
        thread: &Thread,
        after: Option<BlockId>,
        newest_first: bool,
        limit: i64,
    ) -> Result<Listed<Message>> {
        let _turn = self.list_turn(caller).await;
        let messages = self.store.messages(thread.id, after, newest_first, limit).await?;
        Ok(messages.map(|message| caller.audience().message(message)))
    }

    pub async fn add_message(
        &self,
        caller: &Caller,
        thread: &Thread,
        role: Role,
        content: Input,
        key: Option<IdempotencyKey>,
    ) -> Result<Message> {
        if role == Role::Tool {
            return Err(Error::invalid(
                "role: must be user, assistant or system; a tool's result goes to /v1/runs/{id}/actions",
            ));
        }
        let body = MessageBody::new(role, import::parts("content", role, content)?);
        Ok(self.add_bodies(caller, thread, vec![body], key).await?.swap_remove(0))
    }

    /// Adds a piece of history, in which each call has its result.
    pub async fn add_messages(
        &self,
        caller: &Caller,
        thread: &Thread,
        messages: Vec<ImportedMessage>,
    ) -> Result<Vec<Message>> {
        let bodies = import::messages(messages)?;
        self.ensure_calls_are_new(thread.id, &bodies).await?;
        self.add_bodies(caller, thread, bodies, None).await
    }

    pub(super) async fn ensure_calls_are_new(
        &self,
        thread_id: ThreadId,
        bodies: &[MessageBody],
    ) -> Result<()> {
        let ids: Vec<String> =
            bodies.iter().flat_map(MessageBody::tool_calls).map(|call| call.id.clone()).collect();
        if !ids.is_empty()
            && let Some((id, _)) = self.store.results_of(thread_id, &ids).await?.first()
        {
            return Err(Error::invalid(format!("this conversation already has a call `{id}`")));
        }
        Ok(())
    }

    /// A repeated request gets only the first message back.
    async fn add_bodies(
        &self,
        caller: &Caller,
        thread: &Thread,
        mut bodies: Vec<MessageBody>,
        key: Option<IdempotencyKey>,
    ) -> Result<Vec<Message>> {
        caller.ensure_may_write(&bodies)?;
        // The person's answer would never reach the user.
        if thread.held
            && let Some(successor) = self.store.successor_in_chat(thread.id).await?
        {
            return Err(Error::ChatMoved(successor));
        }
        caller.sign(&thread.owner, &mut bodies);
        self.resolve_files(&thread.owner, bodies.iter_mut().flat_map(MessageBody::attachments_mut).collect())
            .await?;

        let mut new = NewRun::new(RunSpec::default(), Placement::AddedMessages(thread.id));
        let run_id = new.id;
        let checked =
            self.check_added_messages(caller, &thread.owner, thread.id, Some(run_id), &mut bodies).await;
        let mut tx = self.store.begin().await?;
        if let Some((_, earlier)) = earlier_result(&mut tx, key.as_ref(), thread.id, Some(run_id)).await? {
            tx.rollback().await?;
            let run = self.store.run(earlier.ok_or(Error::KeyReused)?).await?;
            return Ok(vec![
                self.store.first_message_of(run.key()).await?.ok_or(Error::NotFound("message"))?,
            ]);
        }
        // Only now, since a hook may have gone down since a repeated request first came.
        new.run.verdicts = checked?;
        let turn = tx.next_turn(thread.id).await?;
        let admission = admit(&new, turn, &QuotaStatus::default(), 0)?;
        let run_key = admission.turn.key;
        let bytes = bodies.iter().map(MessageBody::bytes).sum();
        self.ensure_storage_in(&mut tx, &thread.owner, bytes).await?;
        let positions = tx.message_count(thread.id).await? + 1..;
        let messages: Vec<Message> = positions
            .zip(bodies)
            .map(|(position, body)| body.place(run_key, Some(run_id), BlockId(position)))
            .collect();
        let is_held = thread.held && messages.iter().any(|message| message.body.role == Role::User);
        let stop_reason = if is_held { StopReason::Held } else { StopReason::Stop };
        insert_as_run(&mut tx, &new, &admission, &messages, stop_reason).await?;
        if is_held {
            tx.queue_deliveries(run_key, &Vec::from_iter(self.config.webhooks.keys().map(String::as_str)))
                .await?;
        }
        tx.commit().await?;
        self.log.bus().tell_all(Notice::Appended(run_key));
        Ok(messages)
    }
}

/// Stores messages as a run that has already completed, so that the thread's streams show them.
async fn insert_as_run(
    tx: &mut Transaction,
    new: &NewRun<RunSpec>,
    admission: &Admission,
    messages: &[Message],
    stop_reason: StopReason,
) -> Result<()> {
    let thread_id = admission.turn.key.thread_id;
    let status = RunStatus::Completed;
    let start =
        Event::ExecutionStart { thread_id, agent: None, provider: None, model: None, pruner_on: false };
    let created = messages.iter().map(|message| Event::MessageCreated { message: Box::new(message.clone()) });
    let end =
        Event::ExecutionComplete { status, stop_reason, duration_ms: 0, total_tokens: None, cost_usd: None };
    let verdicts = verdict_events(new.run.verdicts.clone());
    let events: Vec<Event> = [start].into_iter().chain(verdicts).chain(created).chain([end]).collect();
    let time = messages.first().map_or_else(Timestamp::now, |first| first.created_at);
    let outcome = Outcome { stop_reason: Some(stop_reason), ..Outcome::default() };
    let summary = RunSummary { status, started_at: Some(time), outcome, ..RunSummary::default() };
    let mut columns = MessageColumns::default();
    messages.iter().for_each(|message| columns.push(message));
    tx.insert_messages(admission.turn.key, columns).await?;
    commit(Guard::Locks(tx), new, admission, Start::Ended(&summary, &events), time).await?;
    Ok(())
}
