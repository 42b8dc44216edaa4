//! The stores themselves.

use sqlx::{FromRow, QueryBuilder, types::Json as Jsonb};

use crate::{
    domain::{Json, Owner, StoreId, VectorStore},
    store::{
        Backlog, IdPage, Listed, Store, Transaction,
        db::{Result, push_filters},
    },
};

macro_rules! select_stores {
    ($rest:literal) => {
        concat!("SELECT *, in_progress + completed + failed + cancelled AS total FROM runwire.vector_stores WHERE ", $rest)
    };
}

/// What a client sets. `None` leaves a field as it is.
#[derive(Default)]
pub struct StoreSettings {
    pub name: Option<String>,
    pub description: Option<String>,
    pub metadata: Option<Json>,
    pub idle_days: Option<Option<i32>>,
}

#[derive(FromRow)]
pub struct NamedStore {
    pub id: StoreId,
    pub owner: Owner,
    pub name: String,
    pub is_shared: bool,
}

impl Store {
    pub async fn vector_store(&self, id: StoreId) -> Result<Option<VectorStore>> {
        let query = sqlx::query_as(select_stores!("id = $1"));
        Ok(query.bind(id).fetch_optional(&mut *self.acquire().await?).await?)
    }

    /// Those that `scope` covers, or all.
    pub async fn vector_stores(
        &self,
        scope: Option<&Owner>,
        page: IdPage<StoreId>,
    ) -> Result<Listed<VectorStore>> {
        let mut query = QueryBuilder::new(select_stores!("true"));
        push_filters(&mut query, scope, &[]);
        self.page_by_id(query, "id", page).await
    }

    /// Those of exactly these owners.
    pub async fn vector_stores_of(
        &self,
        owners: &[Owner],
        page: IdPage<StoreId>,
    ) -> Result<Listed<VectorStore>> {
        let mut query = QueryBuilder::new(select_stores!("owner = ANY ("));
        query.push_bind(owners).push(")");
        self.page_by_id(query, "id", page).await
    }

    /// The stores that have one of the `ids`, and those with one of the `names` that are the owner's own or are shared
    /// where the owner is. Newest first, and none that has expired.
    pub async fn named_stores(
        &self,
        owner: &Owner,
        ids: &[StoreId],
        names: &[String],
    ) -> Result<Vec<NamedStore>> {
        let query = sqlx::query_as(
            "SELECT id, owner, name, is_shared FROM (
                 SELECT * FROM runwire.vector_stores WHERE id = ANY ($2)
                 UNION ALL SELECT * FROM runwire.vector_stores WHERE owner IN ($1, runwire.tenant_of($1)) AND name = ANY ($3)
                 UNION ALL SELECT * FROM runwire.vector_stores
                           WHERE is_shared AND NOT starts_with(owner, chr(31)) AND name = ANY ($3) AND runwire.tenant_of($1) IS NULL
             ) named WHERE NOT is_expired ORDER BY id DESC",
        );
        Ok(query.bind(owner).bind(ids).bind(names).fetch_all(&mut *self.acquire().await?).await?)
    }

    pub async fn delete_vector_store(&self, id: StoreId) -> Result<()> {
        let mut tx = self.begin().await?;
        for statement in [
            "DELETE FROM runwire.vector_store_files WHERE store_id = $1",
            "DELETE FROM runwire.vector_stores WHERE id = $1",
        ] {
            sqlx::query(statement).bind(id).execute(&mut *tx.0).await?;
        }
        tx.commit().await
    }

    /// Empties one store that has been idle for its time. The extra hour is how late a use may be noted.
    pub async fn expire_vector_store(&self) -> Result<Backlog> {
        let query = sqlx::query(
            "WITH idle AS (
                 UPDATE runwire.vector_stores SET is_expired = true WHERE id = (
                     SELECT id FROM runwire.vector_stores WHERE idle_days IS NOT NULL AND NOT is_expired
                        AND last_active_at + make_interval(days => idle_days, hours => 1) < now() LIMIT 1
                 ) RETURNING id
             ), files AS (DELETE FROM runwire.vector_store_files WHERE store_id = (SELECT id FROM idle))
             SELECT FROM idle",
        );
        Ok(Backlog::after_batch(query.execute(&mut *self.acquire().await?).await?.rows_affected(), 1))
    }
}

impl Transaction {
    /// Returns how many stores the owner now has. Others who add one for that owner wait.
    pub async fn insert_vector_store(&mut self, id: StoreId, owner: &Owner, is_shared: bool) -> Result<i64> {
        let lock =
            sqlx::query("SELECT pg_advisory_xact_lock(hashtext('runwire.vector_stores'), hashtext($1))");
        lock.bind(owner).execute(&mut *self.0).await?;
        let query = sqlx::query_scalar(
            "INSERT INTO runwire.vector_stores (id, owner, is_shared, name, metadata) VALUES ($1, $2, $3, '', '{}')
             RETURNING (SELECT count(*) + 1 FROM runwire.vector_stores WHERE owner = $2)",
        );
        Ok(query.bind(id).bind(owner).bind(is_shared).fetch_one(&mut *self.0).await?)
    }

    /// A change counts as a use.
    pub async fn update_vector_store(&mut self, id: StoreId, settings: &StoreSettings) -> Result<()> {
        sqlx::query(
            "UPDATE runwire.vector_stores SET name = coalesce($2, name), description = coalesce($3, description),
                 metadata = coalesce($4, metadata), idle_days = CASE WHEN $5 THEN $6 ELSE idle_days END, last_active_at = now()
             WHERE id = $1",
        )
        .bind(id)
        .bind(&settings.name)
        .bind(&settings.description)
        .bind(settings.metadata.as_ref().map(Jsonb))
        .bind(settings.idle_days.is_some())
        .bind(settings.idle_days.flatten())
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }
}
