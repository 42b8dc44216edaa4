//! Skills in OpenAI's shapes, in which a version is a number in a string.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    domain::{self, SkillId, SkillVersionId},
    http::{
        error::ApiResult,
        routes::page::{Order, page_cursor, page_limit},
    },
    service::IdPage,
};

#[derive(ToSchema)]
#[expect(dead_code, reason = "`SkillForm` reads the form; this only describes it")]
pub struct SkillFiles {
    /// One zip, or a part for each file, whose `filename` is its path.
    #[schema(format = Binary)]
    files: String,
    /// Makes a further version the one that new runs get.
    default: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct Skill {
    id: SkillId,
    object: &'static str,
    /// What an agent's `skills` calls it.
    name: String,
    /// Of the default version.
    description: String,
    /// The one that new runs get.
    default_version: String,
    latest_version: String,
    /// In seconds since 1970.
    created_at: i64,
}

impl From<domain::Skill> for Skill {
    fn from(skill: domain::Skill) -> Self {
        Self {
            id: skill.id,
            object: "skill",
            name: skill.name,
            description: skill.description,
            default_version: skill.default_version.to_string(),
            latest_version: skill.latest_version.to_string(),
            created_at: skill.created_at.0.timestamp(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct SkillVersion {
    id: SkillVersionId,
    object: &'static str,
    skill_id: SkillId,
    version: String,
    name: String,
    description: String,
    /// In seconds since 1970.
    created_at: i64,
}

impl From<domain::SkillVersion> for SkillVersion {
    fn from(version: domain::SkillVersion) -> Self {
        Self {
            id: version.id,
            object: "skill.version",
            skill_id: version.skill_id,
            version: version.version.to_string(),
            name: version.name,
            description: version.description,
            created_at: version.created_at.0.timestamp(),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateSkill {
    pub default_version: VersionNumber,
}

/// A version's number, which may be in a string.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "a version's number")]
pub enum VersionNumber {
    Text(String),
    Number(i32),
}

impl VersionNumber {
    pub fn get(&self) -> Option<i32> {
        match self {
            Self::Text(text) => text.parse().ok(),
            Self::Number(number) => Some(*number),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct DeletedSkill {
    pub id: SkillId,
    pub object: &'static str,
    pub deleted: bool,
}

#[derive(Serialize, ToSchema)]
pub struct DeletedSkillVersion {
    pub id: SkillVersionId,
    pub object: &'static str,
    pub version: String,
    pub deleted: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u32>,
    /// The id of the last item of the previous page. `cursor` is the same.
    #[serde(alias = "cursor")]
    after: Option<String>,
    /// By default, newest first.
    #[param(inline)]
    order: Option<Order>,
}

impl Paging {
    pub fn parse<Id: std::str::FromStr>(&self) -> ApiResult<IdPage<Id>> {
        Ok(IdPage {
            after: page_cursor(self.after.as_deref(), |id| id.parse().ok())?,
            before: None,
            oldest_first: self.order == Some(Order::Asc),
            limit: page_limit(self.limit)?,
        })
    }
}
