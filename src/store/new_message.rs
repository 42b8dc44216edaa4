//! Adding a message to a thread without a model call.

use super::{
    IdempotencyKey, Result, Store, StoreError, idempotency,
    messages::{self, MessageColumns},
    turns::{Row, next_turn},
};
use crate::domain::{
    BlockId, Draft, Event, Json, Message, Outcome, RunId, RunSpec, RunState, RunStatus, StopReason, ThreadId,
};

impl Store {
    /// Adds a message as a turn of its own, already completed.
    pub async fn add_message(
        &self,
        thread_id: ThreadId,
        draft: Draft,
        key: Option<IdempotencyKey>,
    ) -> Result<Message> {
        let id = RunId::generate();
        let mut tx = self.begin().await?;
        if let Some((_, earlier)) = idempotency::reserve(&mut tx, key.as_ref(), (thread_id, Some(id))).await?
        {
            tx.rollback().await?;
            let run = self.run(earlier.ok_or(StoreError::KeyReused)?).await?;
            return self.message_of(run.key()).await?.ok_or(StoreError::NotFound("message"));
        }
        let turn = next_turn(&mut tx, thread_id).await?;
        if let Some(busy) = turn.unfinished.first() {
            return Err(StoreError::ThreadBusy(busy.id));
        }
        let message =
            draft.place(turn.key, Some(id), BlockId(messages::count(&mut tx, thread_id).await?).next());
        let mut columns = MessageColumns::default();
        columns.push(&message);
        columns.insert(&mut tx, turn.key).await?;

        let (status, stop_reason) = (RunStatus::Completed, StopReason::Stop);
        let events = [
            Event::ExecutionStart { thread_id, agent: None, provider: None, model: None, pruner_on: false },
            Event::MessageCreated { message: Box::new(message.clone()) },
            Event::ExecutionComplete {
                status,
                stop_reason,
                duration_ms: 0,
                total_tokens: None,
                cost_usd: None,
            },
        ];
        let outcome = Outcome { stop_reason: Some(stop_reason), ..Outcome::default() };
        let state = RunState { status, started_at: Some(message.created_at), outcome, gauge: None };
        let row = Row {
            id,
            turn: &turn,
            spec: &RunSpec::default(),
            metadata: &Json::new(),
            parent: None,
            node: None,
            ended: Some(&state),
            events: &events,
            time: message.created_at,
        };
        row.insert(&mut tx).await?;
        tx.commit().await?;
        Ok(message)
    }
}
