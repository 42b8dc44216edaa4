//! Threads: create, fork, read, list, change and delete.

pub mod import;

use self::import::ImportedMessage;
use super::{
    Caller, Error, IdempotencyKey, Listed, Result, Service, ThreadChange, ThreadPosition,
    idempotency::earlier_result, indexing, rights::Right, validate,
};
use crate::{
    domain::{BlockId, Json, Message, MessageBody, MessageId, RunKey, Thread, ThreadId, to_stored},
    store::{MessageColumns, NewThreadRow, ThreadFilter, Transaction},
};

pub struct NewThread {
    pub title: Option<String>,
    pub external_id: Option<String>,
    pub metadata: Option<Json>,
    pub messages: Vec<ImportedMessage>,
    pub idempotency: Option<IdempotencyKey>,
}

/// A field that is `None` is taken from the original.
pub struct Fork {
    /// The last message that the fork has.
    pub through: Option<MessageId>,
    pub title: Option<String>,
    pub metadata: Option<Json>,
    pub idempotency: Option<IdempotencyKey>,
}

pub struct ThreadQuery {
    pub search: Option<String>,
    pub external_id: Option<String>,
    pub held: Option<bool>,
    pub metadata: Vec<(String, String)>,
    pub after: Option<ThreadPosition>,
    pub limit: i64,
}

impl Service {
    /// Another owner's thread looks as if it were not there. A function that takes a [`Thread`] relies on
    /// this check.
    pub async fn thread(&self, caller: &Caller, id: ThreadId) -> Result<Thread> {
        Some(self.store.thread(id).await?)
            .filter(|thread| caller.sees(&thread.owner))
            .ok_or(Error::NotFound("thread"))
    }

    pub async fn list_threads(&self, caller: &Caller, query: ThreadQuery) -> Result<Listed<Thread>> {
        let ThreadQuery { search, external_id, held, metadata, after, limit } = query;
        let search = validate::label("q", search)?.filter(|words| !words.trim().is_empty());
        let _turn = self.list_turn(caller).await;
        if search.is_some() {
            indexing::catch_up(|| self.store.index_threads(caller.scope())).await?;
        }
        let filter = ThreadFilter {
            owner: caller.scope(),
            external_id: external_id.as_deref(),
            held,
            search: search.as_deref(),
            metadata: &metadata,
            after,
        };
        Ok(self.store.threads(filter, limit).await?)
    }

    /// Returns the thread, and `false` if its `external_id` was already there.
    pub async fn create_thread(&self, caller: &Caller, new: NewThread) -> Result<(Thread, bool)> {
        let mut bodies = import::messages(new.messages)?;
        caller.ensure_may_write(&bodies)?;
        caller.sign(&caller.owner, &mut bodies);
        self.resolve_files(&caller.owner, bodies.iter_mut().flat_map(MessageBody::attachments_mut).collect())
            .await?;
        let key = RunKey { thread_id: ThreadId::generate(), turn: 0 };
        let row = NewThreadRow {
            by_end_user: caller.is_end_user() && new.external_id.is_some(),
            title: validate::label("title", new.title)?,
            external_id: validate::label("external_id", new.external_id)?,
            metadata: validate::metadata(new.metadata)?,
            ..NewThreadRow::new(key.thread_id, caller.owner.clone())
        };
        let checked =
            self.check_added_messages(caller, &caller.owner, key.thread_id, None, &mut bodies).await;
        let bytes = bodies.iter().map(MessageBody::bytes).sum();
        let messages: MessageColumns =
            (1..).zip(bodies).map(|(position, body)| body.place(key, None, BlockId(position))).collect();

        let mut tx = self.store.begin().await?;
        if let Some((earlier, _)) = earlier_result(&mut tx, new.idempotency.as_ref(), row.id, None).await? {
            tx.rollback().await?;
            return Ok((self.store.thread(earlier).await?, true));
        }
        let thread = tx.insert_thread(row).await?;
        if thread.id != key.thread_id {
            tx.rollback().await?;
            let is_trusted = caller.is_end_user() || !thread.by_end_user;
            return if is_trusted { Ok((thread, false)) } else { Err(Error::ExternalIdTaken) };
        }
        // Only now, since a hook may have gone down since a repeated request first came.
        checked?;
        self.ensure_storage_in(&mut tx, &thread.owner, bytes).await?;
        if messages.ids.is_empty() {
            tx.commit().await?;
            return Ok((thread, true));
        }
        tx.insert_messages(key, messages).await?;
        tx.commit().await?;
        // Read again, for its preview.
        Ok((self.store.thread(thread.id).await?, true))
    }

    pub async fn fork_thread(&self, source: Thread, fork: Fork) -> Result<Thread> {
        let row = NewThreadRow {
            title: validate::label("title", fork.title)?.or(source.title),
            metadata: validate::metadata(fork.metadata.or(Some(source.metadata)))?,
            ..NewThreadRow::new(ThreadId::generate(), source.owner)
        };
        let mut tx = self.store.begin().await?;
        if let Some((earlier, _)) = earlier_result(&mut tx, fork.idempotency.as_ref(), row.id, None).await? {
            tx.rollback().await?;
            return Ok(self.store.thread(earlier).await?);
        }
        let thread = tx.insert_thread(row).await?;
        let length = fork_length(&mut tx, source.id, fork.through).await?;
        tx.share_messages(source.id, length, thread.id).await?;
        self.ensure_storage_in(&mut tx, &thread.owner, 0).await?;
        tx.commit().await?;
        let preview = if length > 0 { source.preview } else { None };
        Ok(Thread { preview, held: source.held, ..thread })
    }

    pub async fn update_thread(
        &self,
        caller: &Caller,
        thread: &Thread,
        change: ThreadChange,
    ) -> Result<Thread> {
        if change.held.is_some() {
            caller.ensure(Right::Administer, "held: setting it")?;
        }
        let change = ThreadChange {
            held: change.held,
            title: change.title.map(|title| validate::label("title", title)).transpose()?,
            metadata: change.metadata.map(|metadata| validate::metadata(Some(metadata))).transpose()?,
        };
        let size = |metadata: &Json| to_stored(metadata).len();
        let growth = change.metadata.as_ref().map_or(0, size).saturating_sub(size(&thread.metadata));
        if growth > 0 {
            self.ensure_storage(&thread.owner, growth).await?;
        }
        let takes_over = change.held == Some(true);
        let thread = self.store.update_thread(thread.id, change).await?;
        // A pause would keep both the user's and the person's messages waiting.
        if takes_over
            && let Some((id, _)) = self.store.current_run(thread.id).await?
            && let run = self.store.run(id).await?
            && run.is_idle()
        {
            self.cancel_run(run).await?;
        }
        Ok(thread)
    }

    /// Removes a thread with everything in it, which stops its runs and ends its streams on every node.
    pub async fn delete_thread(&self, thread: &Thread) -> Result<()> {
        Ok(self.worker.delete_thread(thread.id).await?)
    }
}

async fn fork_length(tx: &mut Transaction, source: ThreadId, through: Option<MessageId>) -> Result<i32> {
    let cut = match through {
        Some(id) => tx.position_of(source, id).await?.ok_or(Error::NotFound("message in this thread"))?,
        None => i32::MAX,
    };
    whole_exchanges(tx, source, cut).await
}

/// How many messages a fork gets, so that no call is split from its result: the cut moves forward past the
/// results or, while some are still missing, back before the calls.
pub(super) async fn whole_exchanges(tx: &mut Transaction, source: ThreadId, cut: i32) -> Result<i32> {
    let Some(Message { block_id: BlockId(position), body, .. }) = tx.last_non_result(source, cut).await?
    else {
        return Ok(0);
    };
    let with_results = position + body.tool_calls().count() as i32;
    Ok(if with_results <= tx.message_count(source).await? { with_results } else { position - 1 })
}
