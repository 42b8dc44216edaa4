//! Skills and their versions. They are a tenant's or, without a `tenant`, the operator's.

mod files;
mod write;

use sqlx::QueryBuilder;

use super::{IdPage, Listed, Store, db::Result};
use crate::domain::{Owner, RunSkill, Skill, SkillId, SkillVersion, SkillVersionId};

pub(super) use write::ERASE_SKILLS;

fn owner_of(tenant: Option<&str>) -> Owner {
    tenant.map_or_else(|| Owner(String::new()), Owner::of_tenant)
}

macro_rules! select_skills {
    ($rest:literal) => {
        concat!(
            "SELECT s.id, s.name, v.description, default_version, s.created_at,
                    (SELECT max(version) FROM runwire.skill_versions WHERE skill_id = s.id) AS latest_version
             FROM runwire.skills s JOIN runwire.skill_versions v ON v.skill_id = s.id AND v.version = default_version
             WHERE s.owner = ",
            $rest
        )
    };
}
use select_skills;

impl Store {
    pub async fn skill(&self, tenant: Option<&str>, id: SkillId) -> Result<Option<Skill>> {
        let query = sqlx::query_as(select_skills!("$1 AND s.id = $2")).bind(owner_of(tenant)).bind(id);
        Ok(query.fetch_optional(&mut *self.acquire().await?).await?)
    }

    pub async fn skills(&self, tenant: Option<&str>, page: IdPage<SkillId>) -> Result<Listed<Skill>> {
        let mut query = QueryBuilder::new(select_skills!(""));
        query.push_bind(owner_of(tenant));
        self.page_by_id(query, "s.id", page).await
    }

    pub async fn skill_version(&self, skill: SkillId, version: i32) -> Result<Option<SkillVersion>> {
        let query =
            sqlx::query_as("SELECT * FROM runwire.skill_versions WHERE skill_id = $1 AND version = $2");
        Ok(query.bind(skill).bind(version).fetch_optional(&mut *self.acquire().await?).await?)
    }

    /// Ids are made in the order of the versions, so a page can follow one that has been deleted.
    pub async fn skill_versions(
        &self,
        skill: SkillId,
        page: IdPage<SkillVersionId>,
    ) -> Result<Listed<SkillVersion>> {
        let mut query = QueryBuilder::new("SELECT * FROM runwire.skill_versions WHERE skill_id = ");
        query.push_bind(skill);
        self.page_by_id(query, "id", page).await
    }

    /// The default versions of those of these skills that exist.
    pub async fn default_skill_versions(
        &self,
        tenant: Option<&str>,
        names: &[&str],
    ) -> Result<Vec<RunSkill>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let query = sqlx::query_as(
            "SELECT v.id AS version_id, v.name, v.description
             FROM runwire.skills s JOIN runwire.skill_versions v ON v.skill_id = s.id AND v.version = default_version
             WHERE s.owner = $1 AND s.name = ANY ($2)",
        );
        Ok(query.bind(owner_of(tenant)).bind(names).fetch_all(&mut *self.acquire().await?).await?)
    }
}
