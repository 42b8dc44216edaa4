//! Sign-ins that are under way, each under the hash of a secret that works once.

use std::time::Duration;

use super::{Store, db::Result};
use crate::domain::Owner;

/// For each owner, credential and stage. A link may be opened in several tabs, or by a chat's preview.
const KEPT: i64 = 20;
#[derive(Clone, Copy, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum SignInStage {
    /// The user has been sent to the consent.
    Begun,
    /// The user has consented, and has yet to show that they are the owner.
    Granted,
}

impl Store {
    /// The oldest sign-ins make room.
    pub async fn add_sign_in(
        &self,
        stage: SignInStage,
        hash: &[u8],
        owner: &Owner,
        credential: &str,
        sealed: &[u8],
        lifetime: Duration,
    ) -> Result<()> {
        let query = sqlx::query(
            "WITH dropped AS (
                 DELETE FROM runwire.sign_ins WHERE hash = ANY (ARRAY(
                     SELECT hash FROM runwire.sign_ins WHERE stage = $2 AND owner = $3 AND credential = $4
                     ORDER BY expires_at DESC OFFSET $7
                 ))
             )
             INSERT INTO runwire.sign_ins VALUES ($1, $2, $3, $4, $5, now() + make_interval(secs => $6))",
        );
        let query = query.bind(hash).bind(stage).bind(owner).bind(credential).bind(sealed);
        query.bind(lifetime.as_secs_f64()).bind(KEPT - 1).execute(&mut *self.acquire().await?).await?;
        Ok(())
    }

    /// Removes a sign-in, and returns its owner and what it holds, unless it has expired.
    pub async fn take_sign_in(
        &self,
        stage: SignInStage,
        hash: &[u8],
        credential: &str,
    ) -> Result<Option<(Owner, Vec<u8>)>> {
        let query = sqlx::query_as(
            "DELETE FROM runwire.sign_ins WHERE hash = $1 AND stage = $2 AND credential = $3 AND expires_at > now()
             RETURNING owner, sealed",
        );
        Ok(query.bind(hash).bind(stage).bind(credential).fetch_optional(&mut *self.acquire().await?).await?)
    }
}
