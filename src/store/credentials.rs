//! Owners' credentials, as encrypted.

use std::time::Duration;

use uuid::Uuid;

use super::{
    Store, Transaction,
    db::{Result, StoreError, Write},
};
use crate::domain::{Credential, Owner, Timestamp};

/// Times are judged by the database's clock, on which all nodes agree.
#[derive(sqlx::FromRow)]
pub struct SealedCredential {
    pub owner: Owner,
    pub name: String,
    pub sealed: Vec<u8>,
    pub version: Uuid,
    pub revoked: bool,
    pub expired: bool,
    pub refresh_due: bool,
    /// `None` unless a refresh has been claimed.
    pub claim_lapsed: Option<bool>,
}

macro_rules! select_sealed {
    ($rest:literal) => {
        concat!(
            "SELECT owner, name, sealed, version, revoked, (expires_at <= now()) IS TRUE AS expired,
                    (refresh_at <= now()) IS TRUE AS refresh_due, claimed_until < now() AS claim_lapsed
             FROM runwire.credentials ",
            $rest
        )
    };
}

impl Store {
    pub async fn credentials(&self, owner: &Owner) -> Result<Vec<Credential>> {
        let sql = "SELECT name, owner, expires_at, revoked, updated_at FROM runwire.credentials
                   WHERE owner = $1 ORDER BY name";
        Ok(sqlx::query_as(sql).bind(owner).fetch_all(&mut *self.acquire().await?).await?)
    }

    pub async fn sealed_credentials(&self, owners: &[Owner]) -> Result<Vec<SealedCredential>> {
        let select = sqlx::query_as(select_sealed!("WHERE owner = ANY ($1)"));
        Ok(select.bind(owners).fetch_all(&mut *self.acquire().await?).await?)
    }

    pub async fn sealed_credential(&self, owner: &Owner, name: &str) -> Result<Option<SealedCredential>> {
        let select = sqlx::query_as(select_sealed!("WHERE owner = $1 AND name = $2"));
        Ok(select.bind(owner).bind(name).fetch_optional(&mut *self.acquire().await?).await?)
    }

    /// Takes or extends the right to refresh this version, unless another claim has it.
    pub async fn claim_refresh(&self, row: &SealedCredential, claim: Uuid, term: Duration) -> Result<Write> {
        let claimed = sqlx::query(
            "UPDATE runwire.credentials SET claim = $4, claimed_until = now() + make_interval(secs => $5)
             WHERE owner = $1 AND name = $2 AND version = $3 AND NOT revoked
               AND (claim IS NULL OR claim = $4 OR claimed_until < now())",
        )
        .bind(&row.owner)
        .bind(&row.name)
        .bind(row.version)
        .bind(claim)
        .bind(term.as_secs_f64())
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(claimed.into())
    }

    /// Stores new tokens, even if their claim has lapsed, unless `row` has been replaced or deleted.
    pub async fn finish_refresh(
        &self,
        row: &SealedCredential,
        sealed: &[u8],
        lifetime: Option<Duration>,
        due_in: Option<Duration>,
    ) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.credentials
             SET sealed = $4, expires_at = now() + make_interval(secs => $5),
                 refresh_at = now() + make_interval(secs => $6), updated_at = DEFAULT,
                 version = DEFAULT, revoked = false, claim = NULL, claimed_until = NULL
             WHERE owner = $1 AND name = $2 AND version = $3",
        )
        .bind(&row.owner)
        .bind(&row.name)
        .bind(row.version)
        .bind(sealed)
        .bind(lifetime.map(|time| time.as_secs_f64()))
        .bind(due_in.map(|time| time.as_secs_f64()))
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }

    /// Ends a claim that brought no new tokens.
    pub async fn abandon_refresh(&self, row: &SealedCredential, claim: Uuid, revoked: bool) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.credentials SET revoked = $4, claim = NULL, claimed_until = NULL
             WHERE owner = $1 AND name = $2 AND claim = $3",
        )
        .bind(&row.owner)
        .bind(&row.name)
        .bind(claim)
        .bind(revoked)
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }

    /// The next batch after `after` of those whose `sealed` does not start with `prefix`.
    pub async fn credentials_without_prefix(
        &self,
        prefix: &[u8],
        after: Option<&SealedCredential>,
    ) -> Result<Vec<SealedCredential>> {
        Ok(sqlx::query_as(select_sealed!(
            "WHERE (owner, name) > ($2, $3) AND substr(sealed, 1, length($1::bytea)) <> $1 ORDER BY owner, name LIMIT 100"
        ))
        .bind(prefix)
        .bind(after.map_or("", |row| &row.owner.0))
        .bind(after.map_or("", |row| &row.name))
        .fetch_all(&mut *self.acquire().await?)
        .await?)
    }

    /// Stores the same tokens under another key, unless they have changed since `row` was read.
    pub async fn reseal_credential(&self, row: &SealedCredential, sealed: &[u8]) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.credentials SET sealed = $4 WHERE owner = $1 AND name = $2 AND sealed = $3",
        )
        .bind(&row.owner)
        .bind(&row.name)
        .bind(&row.sealed)
        .bind(sealed)
        .execute(&mut *self.acquire().await?)
        .await?;
        Ok(())
    }
}

impl Transaction {
    /// A refresh is due `margin` before the expiry.
    pub async fn put_credential(
        &mut self,
        owner: &Owner,
        name: &str,
        sealed: &[u8],
        expires_at: Option<Timestamp>,
        margin: Duration,
    ) -> Result<Credential> {
        Ok(sqlx::query_as(
            "INSERT INTO runwire.credentials (owner, name, sealed, expires_at, refresh_at)
             VALUES ($1, $2, $3, $4, $4 - make_interval(secs => $5))
             ON CONFLICT (owner, name) DO UPDATE
             SET sealed = $3, expires_at = $4, refresh_at = excluded.refresh_at, updated_at = DEFAULT,
                 version = DEFAULT, revoked = false, claim = NULL, claimed_until = NULL
             RETURNING name, owner, expires_at, revoked, updated_at",
        )
        .bind(owner)
        .bind(name)
        .bind(sealed)
        .bind(expires_at)
        .bind(margin.as_secs_f64())
        .fetch_one(&mut *self.0)
        .await?)
    }

    pub async fn delete_credential(&mut self, owner: &Owner, name: &str) -> Result<()> {
        let delete = sqlx::query("DELETE FROM runwire.credentials WHERE owner = $1 AND name = $2");
        let deleted = delete.bind(owner).bind(name).execute(&mut *self.0).await?;
        if deleted.rows_affected() == 0 { Err(StoreError::NotFound("credential")) } else { Ok(()) }
    }
}
