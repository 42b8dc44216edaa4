//! What callers change about a run: its metadata and its spec.

use sqlx::types::Json as Jsonb;

use crate::{
    domain::{Json, RunId, RunKey, RunSpec},
    store::{
        Store, Transaction,
        db::{Result, codec},
    },
};

impl Store {
    /// A chat's run keeps its `chat_id`.
    pub async fn set_run_metadata(&self, id: RunId, metadata: &Json) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.runs r SET metadata = $2 || coalesce((
                 SELECT jsonb_build_object('chat_id', chat_id) FROM runwire.threads
                 WHERE id = r.thread_id AND chat_id = r.metadata ->> 'chat_id'
             ), '{}')
             WHERE id = $1",
        )
        .bind(id)
        .bind(Jsonb(metadata))
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}

impl Transaction {
    /// The run takes it up when it is next claimed.
    pub async fn set_spec(&mut self, key: RunKey, spec: &RunSpec) -> Result<()> {
        let query = sqlx::query("UPDATE runwire.runs SET spec = $3 WHERE thread_id = $1 AND turn = $2");
        query.bind(key.thread_id).bind(key.turn).bind(codec::encode(spec)).execute(&mut *self.0).await?;
        Ok(())
    }
}
