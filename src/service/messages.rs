//! A thread's messages: list, and add one without a model call.

use super::{
    Caller, Error, IdempotencyKey, Listed, Result, Service, idempotency::earlier_result, threads::import,
};
use crate::{
    domain::{
        BlockId, Event, Input, Json, Message, MessageBody, Outcome, Role, RunId, RunSpec, RunStatus,
        RunSummary, StopReason, Thread,
    },
    log::Notice,
    store::{MessageColumns, NewRunRow, NextTurn, Transaction},
};

impl Service {
    pub async fn list_messages(
        &self,
        thread: &Thread,
        after: Option<BlockId>,
        newest_first: bool,
        limit: i64,
    ) -> Result<Listed<Message>> {
        Ok(self.store.messages(thread.id, after, newest_first, limit).await?)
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
        let mut body = MessageBody::new(role, import::parts("content", role, content)?);
        caller.ensure_may_write(&self.config.auth, [&body])?;
        self.resolve_files(&thread.owner, body.attachments_mut().collect()).await?;

        let run_id = RunId::generate();
        let mut tx = self.store.begin().await?;
        if let Some((_, earlier)) = earlier_result(&mut tx, key.as_ref(), thread.id, Some(run_id)).await? {
            tx.rollback().await?;
            let run = self.store.run(earlier.ok_or(Error::KeyReused)?).await?;
            return self.store.first_message_of(run.key()).await?.ok_or(Error::NotFound("message"));
        }
        let turn = tx.next_turn(thread.id).await?;
        if let Some(busy) = turn.unfinished.first() {
            return Err(Error::ThreadBusy(busy.id));
        }
        let message = body.place(turn.key, Some(run_id), BlockId(tx.message_count(thread.id).await?).next());
        insert_as_run(&mut tx, run_id, &turn, &message).await?;
        tx.commit().await?;
        self.log.bus().tell_all(Notice::Appended(turn.key));
        Ok(message)
    }
}

/// Stores the message as a run that has already completed, so that the thread's streams show it.
async fn insert_as_run(tx: &mut Transaction, id: RunId, turn: &NextTurn, message: &Message) -> Result<()> {
    let (thread_id, status, stop_reason) = (turn.key.thread_id, RunStatus::Completed, StopReason::Stop);
    let events = [
        Event::ExecutionStart { thread_id, agent: None, provider: None, model: None, pruner_on: false },
        Event::MessageCreated { message: Box::new(message.clone()) },
        Event::ExecutionComplete { status, stop_reason, duration_ms: 0, total_tokens: None, cost_usd: None },
    ];
    let outcome = Outcome { stop_reason: Some(stop_reason), ..Outcome::default() };
    let summary = RunSummary { status, started_at: Some(message.created_at), outcome, prompt_size: None };
    let row = NewRunRow {
        id,
        turn,
        spec: &RunSpec::default(),
        metadata: &Json::new(),
        parent: None,
        node: None,
        ended: Some(&summary),
        events: &events,
        time: message.created_at,
    };
    let mut columns = MessageColumns::default();
    columns.push(message);
    tx.insert_messages(turn.key, columns).await?;
    Ok(tx.insert_run(&row).await?)
}
