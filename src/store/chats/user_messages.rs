//! A chat's user messages: where each is in the thread, how to know it again, and how its client showed it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::FromRow;

use crate::{
    domain::{Action, Run, RunId, ThreadId},
    shares::Held,
    store::{
        Listed, Store,
        db::{Result, codec, column, page},
    },
};

/// A user's message in a chat.
#[derive(Clone, Default, FromRow)]
pub struct StoredUserMessage {
    /// In the thread. It lies beyond the end until its run has started.
    pub position: i32,
    /// Of the client's id for the message, and its content.
    pub digest: Vec<u8>,
    /// Of that id alone. Release 0.1.0 did not store it, and it cannot be worked out.
    pub id_digest: Option<Vec<u8>>,
    /// Of the answer before it, as the client had it.
    pub lead_digest: Vec<u8>,
    /// How many of its parts the user wrote. The page's context follows them.
    pub own_parts: Option<i32>,
    /// The run that answers it, and what tells the request for that run from another.
    pub run_id: Option<RunId>,
    pub request_digest: Option<Vec<u8>>,
    /// These two are read only by [`Store::shown_user_messages`].
    #[sqlx(skip)]
    pub form: Option<ClientForm>,
    #[sqlx(skip)]
    pub answers: Vec<GivenAnswer>,
}

/// What a client holds of a user's message, beside its content.
#[derive(Clone, Serialize, Deserialize)]
pub struct ClientForm {
    pub id: String,
    /// The message as it was sent, if it cannot be rebuilt from its id and content.
    pub original: Option<Value>,
    /// The ids of the assistant's messages before it, if those came from the client.
    pub lead_ids: Vec<String>,
}

/// A client's answer to a pause. The thread has only the text that the model was told.
#[derive(Clone, Serialize, Deserialize)]
pub struct GivenAnswer {
    pub action: Action,
    /// The client's own message with the result, in a protocol that has one.
    pub message: Option<Value>,
}

#[derive(FromRow)]
struct ShownRow {
    #[sqlx(flatten)]
    message: StoredUserMessage,
    form: Option<Vec<u8>>,
    answers: Vec<Vec<u8>>,
}

impl ShownRow {
    fn size(&self) -> usize {
        self.form.iter().chain(&self.answers).map(|stored| codec::size(stored)).sum()
    }

    /// A form or an answer that does not decode is left out.
    fn decode(self) -> StoredUserMessage {
        StoredUserMessage {
            form: self.form.and_then(|form| codec::decode(&form).ok()),
            answers: self.answers.iter().filter_map(|answer| codec::decode(answer).ok()).collect(),
            ..self.message
        }
    }
}

/// Those of the thread `$1` that follow the position `$2`. A null `$3` is no limit.
const SHOWN: &str =
    "SELECT position, digest, id_digest, lead_digest, own_parts, run_id, request_digest, form, answers
                     FROM runwire.chat_prompts_of($1, $2 + 1) ORDER BY position LIMIT $3";

impl Store {
    /// All of them, oldest first, with their forms and answers.
    pub async fn shown_user_messages(
        &self,
        thread_id: ThreadId,
        held: &Held,
    ) -> Result<Vec<StoredUserMessage>> {
        let query = sqlx::query_as(SHOWN).bind(thread_id).bind(0).bind(None::<i64>);
        let rows = page::all_within(query.fetch(&mut *self.acquire().await?), held, ShownRow::size).await?;
        Ok(rows.into_iter().map(ShownRow::decode).collect())
    }

    /// A page of [`Self::shown_user_messages`].
    pub async fn user_messages(
        &self,
        thread_id: ThreadId,
        after: Option<i32>,
        limit: i64,
    ) -> Result<Listed<StoredUserMessage>> {
        let query = sqlx::query_as(SHOWN).bind(thread_id).bind(after.unwrap_or(0)).bind(limit + 1);
        page::fill(query.fetch(&mut *self.acquire().await?), limit, ShownRow::size, ShownRow::decode).await
    }

    /// Adds to the user's message that `run` answers, which is its thread's last.
    pub async fn note_answers(&self, run: &Run, answers: &[GivenAnswer]) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.chat_prompts SET answers = answers || $3::bytea[]
             WHERE thread_id = $1 AND run_id = $2
               AND position = (SELECT max(position) FROM runwire.chat_prompts WHERE thread_id = $1)",
        )
        .bind(run.thread_id)
        .bind(run.id)
        .bind(column(answers, codec::encode))
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}
