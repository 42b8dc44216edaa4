//! Agents that the API has made, and their versions.

use sqlx::{FromRow, Postgres, postgres::PgArguments, query::QueryAs};

use super::{
    Listed, Store, Transaction,
    db::{Result, StoreError, codec, column, page},
};
use crate::domain::{AgentDefinition, AgentPattern, AgentVersion, Timestamp};

#[derive(FromRow)]
pub(super) struct VersionRow {
    name: String,
    version: i32,
    definition: Vec<u8>,
    created_at: Timestamp,
}

impl VersionRow {
    pub fn decode(self) -> Result<AgentVersion> {
        let Self { name, version, definition, created_at } = self;
        Ok(AgentVersion { name, version, definition: codec::decode(&definition)?, created_at })
    }
}

macro_rules! select_versions {
    ($rest:literal) => {
        concat!(
            "SELECT v.name, v.version, v.definition, v.created_at
             FROM runwire.agents a JOIN runwire.agent_versions v USING (name) WHERE NOT a.deleted ",
            $rest
        )
    };
}

impl Store {
    /// That version, or else the current one. One from before a deletion is not found.
    pub async fn agent(&self, name: &str, version: Option<i32>) -> Result<Option<AgentVersion>> {
        let query = sqlx::query_as(select_versions!(
            "AND a.name = $1 AND v.version = coalesce($2, a.version) AND v.version >= a.first_version"
        ));
        query
            .bind(name)
            .bind(version)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .map(VersionRow::decode)
            .transpose()
    }

    /// Current versions, by name: all of them, or those `among` some names.
    pub async fn agents(
        &self,
        among: Option<&[AgentPattern]>,
        after: &str,
        limit: i64,
    ) -> Result<Listed<AgentVersion>> {
        let has_star = among.into_iter().flatten().any(|pattern| pattern.0.contains('*'));
        let sql = match among {
            Some(_) if has_star => select_versions!(
                "AND v.version = a.version AND a.name > $1 AND a.name LIKE ANY ($3) ORDER BY a.name LIMIT $2"
            ),
            Some(_) => select_versions!(
                "AND v.version = a.version AND a.name > $1 AND a.name = ANY ($3) ORDER BY a.name LIMIT $2"
            ),
            None => select_versions!(
                "AND v.version = a.version AND a.name > $1 AND $3::text[] IS NULL ORDER BY a.name LIMIT $2"
            ),
        };
        let among =
            among.map(|patterns| column(patterns, |it| if has_star { it.as_like() } else { it.0.clone() }));
        self.version_page(sqlx::query_as(sql).bind(after).bind(limit + 1).bind(among), limit).await
    }

    /// Newest first.
    pub async fn agent_versions(
        &self,
        name: &str,
        before: Option<i32>,
        limit: i64,
    ) -> Result<Listed<AgentVersion>> {
        let query = sqlx::query_as(select_versions!(
            "AND a.name = $1 AND v.version < $2 ORDER BY v.version DESC LIMIT $3"
        ));
        self.version_page(query.bind(name).bind(before.unwrap_or(i32::MAX)).bind(limit + 1), limit).await
    }

    async fn version_page(
        &self,
        query: QueryAs<'_, Postgres, VersionRow, PgArguments>,
        limit: i64,
    ) -> Result<Listed<AgentVersion>> {
        let mut connection = self.acquire().await?;
        let size = |row: &VersionRow| codec::size(&row.definition);
        let Listed { items, more } =
            page::fill(query.fetch(&mut *connection), limit, size, VersionRow::decode).await?;
        Ok(Listed { items: items.into_iter().collect::<Result<_>>()?, more })
    }

    /// Whether an agent of this name has been deleted, and another made, since that time.
    pub async fn is_agent_replaced(&self, name: &str, since: Timestamp) -> Result<bool> {
        let query = sqlx::query(select_versions!(
            "AND a.name = $1 AND v.version = a.first_version AND v.version > 1 AND v.created_at > $2"
        ));
        Ok(query.bind(name).bind(since).fetch_optional(&mut *self.acquire().await?).await?.is_some())
    }
}

impl Transaction {
    pub async fn delete_agent(&mut self, name: &str) -> Result<()> {
        let query = sqlx::query(
            "UPDATE runwire.agents SET deleted = true, first_version = version + 1 WHERE name = $1 AND NOT deleted",
        );
        let deleted = query.bind(name).execute(&mut *self.0).await?;
        if deleted.rows_affected() == 0 { Err(StoreError::NotFound("agent")) } else { Ok(()) }
    }

    /// Locks the name, which need not exist yet, and returns its current version.
    pub async fn lock_agent(&mut self, name: &str) -> Result<Option<AgentVersion>> {
        sqlx::query(
            "INSERT INTO runwire.agents VALUES ($1, 0, true) ON CONFLICT (name) DO UPDATE SET name = $1",
        )
        .bind(name)
        .execute(&mut *self.0)
        .await?;
        let query = sqlx::query_as(select_versions!("AND a.name = $1 AND v.version = a.version"));
        Ok(query.bind(name).fetch_optional(&mut *self.0).await?.and_then(|row: VersionRow| row.decode().ok()))
    }

    pub async fn add_agent_version(
        &mut self,
        name: &str,
        definition: &AgentDefinition,
    ) -> Result<AgentVersion> {
        let query = sqlx::query_as::<_, VersionRow>(
            "WITH agent AS (UPDATE runwire.agents SET version = version + 1, deleted = false WHERE name = $1 RETURNING version)
             INSERT INTO runwire.agent_versions SELECT $1, version, $2 FROM agent RETURNING *",
        );
        query.bind(name).bind(codec::encode(definition)).fetch_one(&mut *self.0).await?.decode()
    }
}
