//! Creating a thread, empty or with a history.

use sqlx::{PgConnection, types::Json as Jsonb};

use super::{
    IdempotencyKey, Result, Store, StoreError, codec, idempotency,
    messages::{self, MessageColumns},
    threads::{ThreadRow, thread_columns},
};
use crate::domain::{BlockId, Draft, Json, MessageId, Owner, RunKey, Thread, ThreadId};

pub struct NewThread {
    pub owner: Owner,
    pub title: Option<String>,
    pub external_id: Option<String>,
    pub metadata: Json,
    pub history: History,
    pub idempotency: Option<IdempotencyKey>,
}

pub enum History {
    Import(Vec<Draft>),
    /// A copy of another thread's, up to a message or whole.
    Fork {
        source: ThreadId,
        through: Option<MessageId>,
    },
}

impl Store {
    /// Returns the thread, and `false` if its `external_id` was already there.
    pub async fn create_thread(&self, new: NewThread) -> Result<(Thread, bool)> {
        let key = RunKey { thread_id: ThreadId::generate(), turn: 0 };
        let (mut imported, mut fork) = (MessageColumns::default(), None);
        match new.history {
            History::Import(drafts) => {
                for (position, draft) in (1..).zip(drafts) {
                    imported.push(&draft.place(key, None, BlockId(position)));
                }
            }
            History::Fork { source, through } => fork = Some((source, through)),
        }

        let mut tx = self.begin().await?;
        if let Some((earlier, _)) =
            idempotency::reserve(&mut tx, new.idempotency.as_ref(), (key.thread_id, None)).await?
        {
            tx.rollback().await?;
            return Ok((self.thread(earlier).await?, true));
        }
        // The idle update makes a conflict return the existing row, even one that commits just now.
        let thread: Thread = sqlx::query_as::<_, ThreadRow>(concat!(
            "INSERT INTO runwire.threads AS t (id, owner, title, external_id, metadata) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (external_id, owner) WHERE external_id IS NOT NULL DO UPDATE SET title = t.title
             RETURNING ",
            thread_columns!()
        ))
        .bind(key.thread_id)
        .bind(new.owner)
        .bind(new.title)
        .bind(new.external_id)
        .bind(Jsonb(new.metadata))
        .fetch_one(&mut *tx)
        .await?
        .into();
        if thread.id != key.thread_id {
            tx.rollback().await?;
            return Ok((thread, false));
        }
        if let Some((source, through)) = fork {
            let length = fork_length(&mut tx, source, through).await?;
            copy_messages(&mut tx, source, length, thread.id).await?;
        } else if !imported.ids.is_empty() {
            imported.insert(&mut tx, key).await?;
        }
        tx.commit().await?;
        Ok((thread, true))
    }
}

pub(super) async fn copy_messages(
    connection: &mut PgConnection,
    source: ThreadId,
    length: i32,
    target: ThreadId,
) -> Result<()> {
    let ids: Vec<MessageId> = (0..length).map(|_| MessageId::generate()).collect();
    // A copy that ends in a parked message goes back to before that prune, and starts with nothing parked.
    let copied = sqlx::query(
        "INSERT INTO runwire.messages (thread_id, turn, position, id, tool_call_id, body, created_at, parked)
         SELECT $1, 0, position, ($3::uuid[])[position], tool_call_id, body, created_at,
                parked AND NOT (SELECT parked FROM runwire.messages WHERE thread_id = $2 AND position = $4)
         FROM runwire.messages WHERE thread_id = $2 AND position <= $4",
    )
    .bind(target)
    .bind(source)
    .bind(ids)
    .bind(length)
    .execute(connection)
    .await?;
    if copied.rows_affected() == length as u64 { Ok(()) } else { Err(StoreError::NotFound("thread")) }
}

/// How many messages to copy so that no call is split from its result: the cut moves forward past the
/// results or, while some are still missing, back before the calls.
async fn fork_length(
    connection: &mut PgConnection,
    source: ThreadId,
    through: Option<MessageId>,
) -> Result<i32> {
    let cut = match through {
        None => i32::MAX,
        Some(id) => {
            sqlx::query_scalar("SELECT position FROM runwire.messages WHERE thread_id = $1 AND id = $2")
                .bind(source)
                .bind(id)
                .fetch_optional(&mut *connection)
                .await?
                .ok_or(StoreError::NotFound("message in this thread"))?
        }
    };
    let caller: Option<(i32, Vec<u8>)> = sqlx::query_as(
        "SELECT position, body FROM runwire.messages
         WHERE thread_id = $1 AND position <= $2 AND tool_call_id IS NULL ORDER BY position DESC LIMIT 1",
    )
    .bind(source)
    .bind(cut)
    .fetch_optional(&mut *connection)
    .await?;
    let Some((position, body)) = caller else { return Ok(0) };
    let with_results = position + codec::decode::<Draft>(&body)?.tool_calls().count() as i32;
    Ok(if with_results <= messages::count(connection, source).await? { with_results } else { position - 1 })
}
