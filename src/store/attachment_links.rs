//! The attachments that hooks may read for a short time, by the hashes of their tokens.

use std::time::Duration;

use super::{Store, db::Result};
use crate::domain::Owner;

impl Store {
    pub async fn add_attachment_link(
        &self,
        hash: &[u8],
        owner: &Owner,
        sealed: &[u8],
        lifetime: Duration,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO runwire.attachment_links VALUES ($1, $2, $3, now() + make_interval(secs => $4))",
        );
        let query = query.bind(hash).bind(owner).bind(sealed).bind(lifetime.as_secs_f64());
        query.execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    pub async fn attachment_link(&self, hash: &[u8]) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar(
            "SELECT sealed FROM runwire.attachment_links WHERE hash = $1 AND expires_at > now()",
        );
        Ok(query.bind(hash).fetch_optional(&mut *self.acquire().await?).await?)
    }

    pub async fn remove_attachment_links(&self, hashes: &[Vec<u8>]) -> Result<()> {
        let query = sqlx::query("DELETE FROM runwire.attachment_links WHERE hash = ANY ($1)");
        query.bind(hashes).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }
}
