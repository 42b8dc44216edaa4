//! The tokens with which tools read single files of a workspace, of which only a hash is stored.

use std::time::Duration;

use crate::{
    domain::{CommitId, ThreadId},
    store::{Store, db::Result},
};

impl Store {
    pub async fn add_file_link(
        &self,
        hash: &[u8],
        thread: ThreadId,
        commit: CommitId,
        path: &str,
        lifetime: Duration,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO runwire.file_links (hash, thread_id, commit_id, path, expires_at)
             SELECT $1, id, $3, $4, now() + make_interval(secs => $5) FROM runwire.threads WHERE id = $2 FOR KEY SHARE
             ON CONFLICT DO NOTHING",
        );
        let query = query.bind(hash).bind(thread).bind(commit).bind(path).bind(lifetime.as_secs_f64());
        query.execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    /// The thread, the commit and the path that a link leads to, unless it has expired.
    pub async fn file_link(&self, hash: &[u8]) -> Result<Option<(ThreadId, CommitId, String)>> {
        let query = sqlx::query_as(
            "SELECT thread_id, commit_id, path FROM runwire.file_links WHERE hash = $1 AND expires_at > now()",
        );
        Ok(query.bind(hash).fetch_optional(&mut *self.acquire().await?).await?)
    }
}
