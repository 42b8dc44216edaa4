//! Agents that the API has made, and their versions. A tenant's have their names within it.

use sqlx::{FromRow, Postgres, QueryBuilder, postgres::PgArguments, query::QueryAs};

use super::{
    Listed, Store, Transaction,
    db::{Result, StoreError, codec, column, page},
};
use crate::domain::{AgentDefinition, AgentVersion, Pattern, Timestamp, split_tenant, within_tenant};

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
        let (tenant, name) = split_tenant(&name);
        let definition = codec::decode(&definition)?;
        Ok(AgentVersion { name: name.into(), version, definition, created_at, is_tenants: tenant.is_some() })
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
    /// That version, or else the current one, of the tenant's agent or else the operator's. One from before a deletion
    /// is not found.
    pub async fn agent(
        &self,
        tenant: Option<&str>,
        name: &str,
        version: Option<i32>,
    ) -> Result<Option<AgentVersion>> {
        let query = sqlx::query_as("SELECT * FROM runwire.find_agent($1, $2, $3)").bind(tenant);
        query
            .bind(name)
            .bind(version)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .map(VersionRow::decode)
            .transpose()
    }

    /// The current versions of a tenant's agents or of the operator's, by name: those whose names each list in `among` has.
    pub async fn agents(
        &self,
        tenant: Option<&str>,
        among: &[&[Pattern]],
        after: &str,
        limit: i64,
    ) -> Result<Listed<AgentVersion>> {
        let mut query = QueryBuilder::new(select_versions!("AND v.version = a.version AND a.name > "));
        query.push_bind(within_tenant(tenant, after));
        // The mark around a tenant's name is the last character before the space.
        match tenant {
            Some(tenant) => query.push(" AND a.name < chr(31) || ").push_bind(tenant).push(" || ' '"),
            None => query.push(" AND a.name >= ' '"),
        };
        for patterns in among {
            let stored = column(patterns, |pattern| Pattern(within_tenant(tenant, &pattern.0)));
            if patterns.iter().any(|pattern| pattern.0.contains('*')) {
                query.push(" AND a.name LIKE ANY (").push_bind(column(&stored, Pattern::as_like)).push(")");
            } else {
                query.push(" AND a.name = ANY (").push_bind(stored).push(")");
            }
        }
        query.push(" ORDER BY a.name LIMIT ").push_bind(limit + 1);
        self.version_page(query.build_query_as(), limit).await
    }

    /// Newest first.
    pub async fn agent_versions(
        &self,
        tenant: Option<&str>,
        name: &str,
        before: Option<i32>,
        limit: i64,
    ) -> Result<Listed<AgentVersion>> {
        let query = sqlx::query_as(select_versions!(
            "AND a.name = $1 AND v.version < $2 ORDER BY v.version DESC LIMIT $3"
        ));
        self.version_page(
            query.bind(within_tenant(tenant, name)).bind(before.unwrap_or(i32::MAX)).bind(limit + 1),
            limit,
        )
        .await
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
    pub async fn is_agent_replaced(
        &self,
        tenant: Option<&str>,
        name: &str,
        since: Timestamp,
    ) -> Result<bool> {
        let query = sqlx::query(select_versions!(
            "AND a.name = ANY ($1) AND v.version = a.first_version AND v.version > 1 AND v.created_at > $2"
        ));
        Ok(query
            .bind([within_tenant(tenant, name), name.into()])
            .bind(since)
            .fetch_optional(&mut *self.acquire().await?)
            .await?
            .is_some())
    }
}

impl Transaction {
    pub async fn delete_agent(&mut self, tenant: Option<&str>, name: &str) -> Result<()> {
        let name = within_tenant(tenant, name);
        let query = sqlx::query(
            "UPDATE runwire.agents SET deleted = true, first_version = version + 1 WHERE name = $1 AND NOT deleted",
        );
        let deleted = query.bind(name).execute(&mut *self.0).await?;
        if deleted.rows_affected() == 0 { Err(StoreError::NotFound("agent")) } else { Ok(()) }
    }

    /// Locks the name, which need not exist yet, and returns its current version.
    pub async fn lock_agent(&mut self, tenant: Option<&str>, name: &str) -> Result<Option<AgentVersion>> {
        let name = &within_tenant(tenant, name);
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
        tenant: Option<&str>,
        name: &str,
        definition: &AgentDefinition,
    ) -> Result<AgentVersion> {
        let query = sqlx::query_as::<_, VersionRow>(
            "WITH agent AS (UPDATE runwire.agents SET version = version + 1, deleted = false WHERE name = $1 RETURNING version)
             INSERT INTO runwire.agent_versions SELECT $1, version, $2 FROM agent RETURNING *",
        );
        query
            .bind(within_tenant(tenant, name))
            .bind(codec::encode(definition))
            .fetch_one(&mut *self.0)
            .await?
            .decode()
    }

    /// How many agents a tenant has. Its other writers of agents wait until the commit.
    pub async fn count_agents(&mut self, tenant: &str) -> Result<i64> {
        let lock = sqlx::query(
            "SELECT FROM runwire.tenants WHERE name = $1 AND deleted_at IS NULL FOR NO KEY UPDATE",
        );
        lock.bind(tenant).fetch_optional(&mut *self.0).await?.ok_or(StoreError::NotFound("tenant"))?;
        let count = sqlx::query_scalar(
            "SELECT count(*) FROM runwire.agents WHERE name > chr(31) || $1 || chr(31) AND name < chr(31) || $1 || ' ' AND NOT deleted",
        );
        Ok(count.bind(tenant).fetch_one(&mut *self.0).await?)
    }

    /// Removes the agent's versions up to this one.
    pub async fn forget_agent_versions(&mut self, tenant: &str, name: &str, through: i32) -> Result<()> {
        let query = sqlx::query("DELETE FROM runwire.agent_versions WHERE name = $1 AND version <= $2");
        query.bind(within_tenant(Some(tenant), name)).bind(through).execute(&mut *self.0).await?;
        Ok(())
    }
}
