//! Vectors, on pgvector.
//!
//! Each embedding model has a table of its own, so the vectors of two are never compared. No migration makes those
//! tables, since a database may lack pgvector, and only a model's first answer tells the length of its vectors.

use anyhow::{anyhow, ensure};
use sqlx::{AssertSqlSafe, postgres::types::PgRange};

use super::IndexingClaim;
use crate::{
    domain::{StoreId, hex_digest},
    search::index::{Collection, Numbers},
    store::{Store, StoreError, db::Result},
};

/// Up to this many passages are all compared with the query, which is exact and depends on no other store.
const MOST_TO_SCAN: i64 = 5000;
/// pgvector has no index for longer vectors.
const MOST_INDEXED_DIMENSIONS: usize = 4000;
/// A dimension takes two bytes in the table, and two in its index.
const BYTES_PER_DIMENSION: usize = 4;
const REMEDY: &str = "[knowledge] embedding_model needs pgvector 0.8 or later in the database. Install it, as the image \
                      pgvector/pgvector has, and run CREATE EXTENSION vector as a superuser; or remove embedding_model \
                      to search by words alone";

/// The table of one model. Both names are safe in SQL.
pub struct VectorTable {
    name: String,
    /// The schema that has pgvector's types, which need not be on the search path.
    extension: String,
}

fn table_name(model: &str) -> String {
    format!("vectors_{:.16}", hex_digest(model))
}

fn is_missing_table(error: &StoreError) -> bool {
    matches!(error, StoreError::Sql(sqlx::Error::Database(error)) if error.code().as_deref() == Some("42P01"))
}

impl Store {
    /// Fails if the database neither has pgvector nor can get it.
    pub async fn check_pgvector(&self) -> anyhow::Result<()> {
        let query = sqlx::query_scalar(
            "SELECT string_to_array(coalesce(installed_version, default_version), '.')::int[] >= '{0,8}'
             FROM pg_available_extensions WHERE name = 'vector'",
        );
        let is_recent = query.fetch_optional(&mut *self.acquire().await?).await?;
        ensure!(is_recent == Some(true), REMEDY);
        Ok(())
    }

    /// Turns pgvector on if need be.
    pub async fn vector_table(&self, model: &str) -> anyhow::Result<VectorTable> {
        self.check_pgvector().await?;
        let mut tx = self.begin().await?;
        sqlx::raw_sql("SELECT pg_advisory_xact_lock(hashtext('runwire.vectors'), 0); CREATE EXTENSION IF NOT EXISTS vector")
            .execute(&mut *tx.0)
            .await
            .map_err(|error| anyhow!("{error}. {REMEDY}"))?;
        let schema = sqlx::query_scalar(
            "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'",
        );
        let extension = schema.fetch_one(&mut *tx.0).await?;
        tx.commit().await?;
        Ok(VectorTable { name: table_name(model), extension })
    }

    /// Stores the vectors of the passages from the number `first` on.
    pub async fn add_vectors(
        &self,
        table: &VectorTable,
        claim: IndexingClaim,
        first: i64,
        vectors: &[Vec<f32>],
    ) -> Result<()> {
        match self.insert_vectors(table, claim, first, vectors).await {
            Err(error) if is_missing_table(&error) => {
                self.create_vector_table(table, vectors[0].len()).await?
            }
            outcome => return outcome,
        }
        self.insert_vectors(table, claim, first, vectors).await
    }

    async fn insert_vectors(
        &self,
        table: &VectorTable,
        claim: IndexingClaim,
        first: i64,
        vectors: &[Vec<f32>],
    ) -> Result<()> {
        let VectorTable { name, extension } = table;
        let dimensions = vectors[0].len();
        let mut tx = self.begin_indexing(claim).await?;
        let insert = format!(
            "INSERT INTO runwire.{name} SELECT $1, $2 + n, ($3::real[])[n * $4 + 1 : (n + 1) * $4]::{extension}.halfvec
             FROM generate_series(0, cardinality($3) / $4 - 1) n ON CONFLICT DO NOTHING"
        );
        let insert = sqlx::query(AssertSqlSafe(insert)).bind(claim.store_id).bind(first);
        insert.bind(vectors.concat()).bind(dimensions as i32).execute(&mut *tx.0).await?;
        let progress = "UPDATE runwire.vector_store_files SET embedded = $4 - lower(numbers), bytes_per_vector = $5, attempts = 1
                        WHERE (store_id, file_id, claim) = ($1, $2, $3)";
        let progress = claim.query(progress).bind(first + vectors.len() as i64);
        progress.bind((dimensions * BYTES_PER_DIMENSION) as i64).execute(&mut *tx.0).await?;
        tx.commit().await
    }

    async fn create_vector_table(
        &self,
        VectorTable { name, extension }: &VectorTable,
        dimensions: usize,
    ) -> Result<()> {
        let mut statements = format!(
            "SELECT pg_advisory_xact_lock(hashtext('runwire.vectors'), 0);
             CREATE TABLE IF NOT EXISTS runwire.{name} (
                 store_id uuid, number bigint, embedding {extension}.halfvec({dimensions}) NOT NULL,
                 PRIMARY KEY (store_id, number), FOREIGN KEY (store_id, number) REFERENCES runwire.passages ON DELETE CASCADE
             );"
        );
        if dimensions <= MOST_INDEXED_DIMENSIONS {
            statements += &format!(
                "CREATE INDEX IF NOT EXISTS {name}_nearest ON runwire.{name} USING hnsw (embedding {extension}.halfvec_cosine_ops)"
            );
        }
        let mut tx = self.begin().await?;
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut *tx.0).await?;
        tx.commit().await
    }

    /// Drops the tables of the models that neither `model` is nor any file has. One that is in use is left for later.
    pub async fn drop_unused_vectors(&self, model: &str) -> Result<()> {
        let unused = sqlx::query_scalar::<_, String>(
            "SELECT relname::text FROM pg_class
             WHERE relnamespace = 'runwire'::regnamespace AND relkind = 'r' AND relname ~ '^vectors_[0-9a-f]{16}$' AND relname <> $1
               AND NOT EXISTS (SELECT FROM runwire.vector_store_files WHERE status = 'completed' AND (model < $2 OR model > $2))
               AND NOT EXISTS (SELECT FROM runwire.vector_store_files WHERE due_at IS NOT NULL AND model <> $2)",
        );
        let unused =
            unused.bind(table_name(model)).bind(model).fetch_all(&mut *self.acquire().await?).await?;
        for name in unused {
            let mut tx = self.begin().await?;
            let drop = format!("SET LOCAL lock_timeout = '200ms'; DROP TABLE IF EXISTS runwire.{name}");
            if sqlx::raw_sql(AssertSqlSafe(drop)).execute(&mut *tx.0).await.is_ok() {
                tx.commit().await?;
            }
        }
        Ok(())
    }

    /// The wanted passages that are nearest to `vector`, each with its distance.
    pub async fn nearest_passages(
        &self,
        table: &VectorTable,
        (store, collection): (StoreId, &Collection),
        vector: &[f32],
        limit: usize,
    ) -> Result<Vec<(i64, f64)>> {
        let nearest = async {
            if collection.wanted.count().min(collection.texts) > MOST_TO_SCAN {
                let found = self.nearest(table, store, &collection.wanted, vector, limit, true).await?;
                // The index gives up after passing too many vectors of other stores.
                if found.len() == limit {
                    return Ok(found);
                }
            }
            self.nearest(table, store, &collection.wanted, vector, limit, false).await
        };
        match nearest.await {
            Err(error) if is_missing_table(&error) => Ok(Vec::new()),
            outcome => outcome,
        }
    }

    async fn nearest(
        &self,
        VectorTable { name, extension }: &VectorTable,
        store: StoreId,
        wanted: &Numbers,
        vector: &[f32],
        limit: usize,
        by_index: bool,
    ) -> Result<Vec<(i64, f64)>> {
        let distance =
            format!("embedding OPERATOR({extension}.<=>) (SELECT $3::real[]::{extension}.halfvec)");
        let sql = if by_index {
            format!(
                "SELECT number, {distance} FROM runwire.{name}
                 WHERE store_id = $1 AND number <@ (SELECT range_agg(r) FROM unnest($2::int8range[]) r) ORDER BY 2 LIMIT $4"
            )
        } else {
            format!(
                "SELECT found.* FROM unnest($2::int8range[]) r, LATERAL (
                     SELECT number, {distance} FROM runwire.{name} WHERE store_id = $1 AND number >= lower(r) AND number < upper(r) OFFSET 0
                 ) found ORDER BY 2, 1 LIMIT $4"
            )
        };
        let ranges = Vec::from_iter(wanted.ranges().iter().cloned().map(PgRange::from));
        let query =
            sqlx::query_as(AssertSqlSafe(sql)).bind(store).bind(ranges).bind(vector).bind(limit as i64);
        if !by_index {
            return Ok(query.fetch_all(&mut *self.acquire().await?).await?);
        }
        let mut tx = self.begin().await?;
        let settings = "SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = 100;
                        SET LOCAL enable_sort = off; SET LOCAL jit = off";
        sqlx::raw_sql(settings).execute(&mut *tx.0).await?;
        Ok(query.fetch_all(&mut *tx.0).await?)
    }
}
