//! A thread's messages.

use sqlx::{FromRow, PgConnection};

use crate::{
    domain::{BlockId, Message, MessageBody, MessageId, Role, RunId, RunKey, ThreadId, Timestamp, preview},
    shares::Held,
    store::{
        Listed, Store, Transaction,
        db::{Result, codec, page},
    },
};

#[derive(FromRow)]
pub(in crate::store) struct MessageRow {
    thread_id: ThreadId,
    position: BlockId,
    id: MessageId,
    run_id: Option<RunId>,
    turn: i32,
    tool_call_id: Option<String>,
    parked: bool,
    body: Vec<u8>,
    created_at: Timestamp,
}

impl MessageRow {
    fn size(&self) -> usize {
        codec::size(&self.body)
    }

    pub fn into_message(self) -> Message {
        let Self { thread_id, position, id, run_id, turn, tool_call_id, parked, body, created_at } = self;
        let body = decode_body(&body, tool_call_id);
        Message {
            id,
            thread_id,
            run_id,
            turn,
            block_id: position,
            content: body.text(),
            body,
            parked,
            created_at,
        }
    }
}

/// A body that does not decode becomes a note, so that its thread goes on.
pub(in crate::store) fn decode_body(stored: &[u8], tool_call_id: Option<String>) -> MessageBody {
    codec::decode(stored).unwrap_or_else(|error| {
        tracing::warn!(%error, "a stored message cannot be read");
        let role = if tool_call_id.is_some() { Role::Tool } else { Role::User };
        MessageBody { tool_call_id, ..MessageBody::from_text(role, "[this stored message cannot be read]") }
    })
}

/// The messages of the thread `$1` in a range of positions. Bodies past `$4` bytes are not read.
macro_rules! select_page {
    ($range:literal, $direction:literal) => {
        concat!(
            "SELECT thread_id, position, id, run_id, turn, tool_call_id, parked, created_at,
                    CASE WHEN sum(length(body)) OVER (ORDER BY position ",
            $direction,
            " ROWS UNBOUNDED PRECEDING) - length(body) > $4 THEN '' ELSE body END AS body
             FROM (",
            $range,
            ") range (first, last), runwire.messages_of($1, first, last) ORDER BY position ",
            $direction
        )
    };
}

/// Messages, encoded as array parameters. Build it before a transaction, which may not stand idle.
#[derive(Default)]
pub struct MessageColumns {
    pub positions: Vec<BlockId>,
    pub ids: Vec<MessageId>,
    pub run_ids: Vec<Option<RunId>>,
    pub call_ids: Vec<Option<String>>,
    pub bodies: Vec<Vec<u8>>,
    pub times: Vec<Timestamp>,
    /// If the thread's first message is among them.
    preview: Option<String>,
}

impl FromIterator<Message> for MessageColumns {
    fn from_iter<I: IntoIterator<Item = Message>>(messages: I) -> Self {
        let mut columns = Self::default();
        messages.into_iter().for_each(|message| columns.push(&message));
        columns
    }
}

impl MessageColumns {
    pub fn push(&mut self, message: &Message) {
        self.positions.push(message.block_id);
        self.ids.push(message.id);
        self.run_ids.push(message.run_id);
        self.call_ids.push(message.body.tool_call_id.clone());
        self.bodies.push(codec::encode(&message.body));
        self.times.push(message.created_at);
        if message.block_id == BlockId(1) {
            self.preview = Some(preview(message.body.text_to_preview().unwrap_or_default()));
        }
    }
}

impl Transaction {
    /// Stores messages of one turn.
    pub async fn insert_messages(&mut self, key: RunKey, messages: MessageColumns) -> Result<()> {
        sqlx::query(
            "WITH previewed AS (UPDATE runwire.threads SET preview = $9 WHERE id = $1 AND $9 IS NOT NULL)
             INSERT INTO runwire.messages (thread_id, turn, position, id, run_id, tool_call_id, body, created_at)
             SELECT $1, $2, * FROM unnest($3::int[], $4::uuid[], $5::uuid[], $6::text[], $7::bytea[], $8::timestamptz[])",
        )
        .bind(key.thread_id)
        .bind(key.turn)
        .bind(messages.positions)
        .bind(messages.ids)
        .bind(messages.run_ids)
        .bind(messages.call_ids)
        .bind(messages.bodies)
        .bind(messages.times)
        .bind(messages.preview)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    /// How many messages a thread has, which is also the position of its last.
    pub async fn message_count(&mut self, thread_id: ThreadId) -> Result<i32> {
        self.length_through(RunKey { thread_id, turn: i32::MAX }).await
    }

    pub async fn length_through(&mut self, key: RunKey) -> Result<i32> {
        length_through(&mut self.0, key).await
    }

    pub async fn position_of(&mut self, thread_id: ThreadId, id: MessageId) -> Result<Option<i32>> {
        Ok(sqlx::query_scalar("SELECT position FROM runwire.messages_of($1) WHERE id = $2")
            .bind(thread_id)
            .bind(id)
            .fetch_optional(&mut *self.0)
            .await?)
    }

    /// The last message up to `position` that is not a tool's result.
    pub async fn last_non_result(&mut self, thread_id: ThreadId, position: i32) -> Result<Option<Message>> {
        Ok(sqlx::query_as(
            "SELECT m.* FROM (
                 SELECT max(position) AS found FROM runwire.stretches_of($1, 1, $2) s, LATERAL (
                     SELECT position FROM runwire.messages
                     WHERE thread_id = s.holder AND position BETWEEN s.first AND s.last AND tool_call_id IS NULL
                     ORDER BY position DESC LIMIT 1
                 ) of_stretch
             ) latest, runwire.messages_of($1, found, found) m",
        )
        .bind(thread_id)
        .bind(position)
        .fetch_optional(&mut *self.0)
        .await?
        .map(MessageRow::into_message))
    }
}

async fn length_through(connection: &mut PgConnection, key: RunKey) -> Result<i32> {
    let query = sqlx::query_scalar("SELECT runwire.thread_length($1, $2)");
    Ok(query.bind(key.thread_id).bind(key.turn).fetch_one(connection).await?)
}

impl Store {
    /// How many of a thread's messages are of this turn or an earlier one.
    pub async fn length_through(&self, key: RunKey) -> Result<i32> {
        length_through(&mut *self.acquire().await?, key).await
    }

    /// A page of up to `limit` messages that follow `after`, in the given direction.
    pub async fn messages(
        &self,
        thread_id: ThreadId,
        after: Option<BlockId>,
        newest_first: bool,
        limit: i64,
    ) -> Result<Listed<Message>> {
        // Positions have no gaps, so a page and the message after it are a range.
        let length = limit as i32;
        let query = if newest_first {
            let sql =
                select_page!("SELECT last - $3, last FROM least($2, runwire.thread_length($1)) last", "DESC");
            sqlx::query_as(sql).bind(thread_id).bind(after.map(|BlockId(after)| after - 1)).bind(length)
        } else {
            let first = after.map_or(1, |BlockId(after)| after.saturating_add(1));
            let sql = select_page!("SELECT $2, $3", "ASC");
            sqlx::query_as(sql).bind(thread_id).bind(first).bind(first.saturating_add(length))
        };
        let query = query.bind(page::PAGE_BYTES as i64);
        let mut connection = self.acquire().await?;
        page::fill(query.fetch(&mut *connection), limit, MessageRow::size, MessageRow::into_message).await
    }

    /// Every message that follows `after`, oldest first.
    pub async fn messages_after(
        &self,
        thread_id: ThreadId,
        after: BlockId,
        held: &Held,
    ) -> Result<Vec<Message>> {
        let query = sqlx::query_as("SELECT * FROM runwire.messages_of($1, $2 + 1) ORDER BY position");
        let query = query.bind(thread_id).bind(after);
        let rows = page::all_within(query.fetch(&mut *self.acquire().await?), held, MessageRow::size).await?;
        Ok(rows.into_iter().map(MessageRow::into_message).collect())
    }

    pub async fn message(&self, thread_id: ThreadId, block: BlockId) -> Result<Option<Message>> {
        Ok(self.messages(thread_id, Some(BlockId(block.0 - 1)), false, 1).await?.items.pop())
    }

    /// The first message of a turn.
    pub async fn first_message_of(&self, key: RunKey) -> Result<Option<Message>> {
        Ok(sqlx::query_as("SELECT * FROM runwire.messages_of($1) WHERE turn = $2 ORDER BY position LIMIT 1")
            .bind(key.thread_id)
            .bind(key.turn)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .map(MessageRow::into_message))
    }

    /// The messages from the first to the last block of each stretch, parked or not. A run that reads its own messages
    /// again needs no `held`.
    pub async fn messages_in(
        &self,
        thread_id: ThreadId,
        stretches: Vec<(BlockId, BlockId)>,
        held: Option<&Held>,
    ) -> Result<Vec<(BlockId, MessageBody)>> {
        let (firsts, lasts): (Vec<_>, Vec<_>) = stretches.into_iter().unzip();
        let query = sqlx::query_as::<_, (BlockId, Vec<u8>, Option<String>)>(
            "SELECT position, body, tool_call_id
             FROM unnest($2::int[], $3::int[]) s (first, last), runwire.messages_of($1, s.first, s.last) ORDER BY position",
        )
        .bind(thread_id)
        .bind(firsts)
        .bind(lasts);
        let mut connection = self.acquire().await?;
        let rows = match held {
            Some(held) => {
                page::all_within(query.fetch(&mut *connection), held, |row| codec::size(&row.1)).await?
            }
            None => query.fetch_all(&mut *connection).await?,
        };
        Ok(rows.into_iter().map(|(block, body, call_id)| (block, decode_body(&body, call_id))).collect())
    }

    /// Like [`Self::messages_of`], with where each stands.
    pub async fn whole_messages_of(&self, key: RunKey) -> Result<Vec<Message>> {
        let query = sqlx::query_as("SELECT * FROM runwire.messages_of($1) WHERE turn = $2 ORDER BY position");
        let rows = query.bind(key.thread_id).bind(key.turn).fetch_all(&mut *self.acquire().await?).await?;
        Ok(rows.into_iter().map(MessageRow::into_message).collect())
    }

    /// Where the results of these calls are, parked or not.
    pub async fn results_of(
        &self,
        thread_id: ThreadId,
        call_ids: &[String],
    ) -> Result<Vec<(String, BlockId)>> {
        Ok(sqlx::query_as(
            "SELECT tool_call_id, position FROM runwire.messages_of($1) WHERE tool_call_id = ANY ($2)",
        )
        .bind(thread_id)
        .bind(call_ids)
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }
}
