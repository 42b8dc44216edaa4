//! Skills and their versions, at OpenAI's routes.

mod wire;

use axum::{Json, extract::State, response::Response};
use utoipa_axum::routes;

use self::wire::{DeletedSkill, DeletedSkillVersion, Paging, Skill, SkillFiles, SkillVersion, UpdateSkill};
use super::page::List;
use crate::{
    domain,
    http::{
        App, download,
        error::{ApiError, ApiResult},
        extract::{
            access::{Admin, OwnSkill},
            body::Body,
            path::Segments,
            query::Query,
            skill_form::SkillForm,
        },
        openapi::Routes,
        protocols::in_openai_shape,
    },
    service::{Caller, Error},
};

pub fn routes() -> Routes {
    let routes = Routes::new()
        .routes(routes!(create_skill))
        .routes(routes!(list_skills))
        .routes(routes!(get_skill))
        .routes(routes!(update_skill))
        .routes(routes!(delete_skill))
        .routes(routes!(download_skill))
        .routes(routes!(create_skill_version))
        .routes(routes!(list_skill_versions))
        .routes(routes!(get_skill_version))
        .routes(routes!(delete_skill_version))
        .routes(routes!(download_skill_version));
    routes.route_layer(axum::middleware::map_response(in_openai_shape))
}

/// The skill's id and the version's number.
type VersionPath = Segments<(String, String)>;

async fn version_at(
    app: &App,
    skill: &domain::Skill,
    Segments((_, number)): VersionPath,
) -> ApiResult<domain::SkillVersion> {
    let number = number.parse().map_err(|_| Error::NotFound("version"))?;
    Ok(app.service.skill_version(skill, number).await?)
}

async fn as_zip(app: &App, caller: &Caller, version: domain::SkillVersion) -> ApiResult<Response> {
    let zip = app.service.zip_skill(caller, &version).await?;
    let filename = format!("{}.zip", version.name);
    Ok(download::attachment(&filename, "application/zip", zip.len() as i64, zip.into()))
}

/// Store a skill
///
/// For admins, as are all routes of skills. It belongs to the caller's tenant, or else to the operator. Its `SKILL.md`
/// gives its name, and a name that is taken is a 409.
#[utoipa::path(post, path = "/v1/skills", tag = "skills",
    request_body(content = SkillFiles, content_type = "multipart/form-data"),
    responses((status = 200, description = "The new skill", body = Skill)))]
async fn create_skill(
    State(app): State<App>,
    Admin(caller): Admin,
    SkillForm(upload, _share): SkillForm,
) -> ApiResult<Json<Skill>> {
    Ok(Json(app.service.create_skill(&caller, upload).await?.into()))
}

/// List the stored skills
#[utoipa::path(get, path = "/v1/skills", tag = "skills", params(Paging),
    responses((status = 200, description = "A page of skills", body = List<Skill>)))]
async fn list_skills(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<List<Skill>>> {
    let skills = app.service.list_skills(&caller, paging.parse()?).await?;
    Ok(Json(List::new(skills, |skill| skill.id.to_string())))
}

/// Get a skill
#[utoipa::path(get, path = "/v1/skills/{id}", tag = "skills",
    responses((status = 200, description = "The skill", body = Skill)))]
async fn get_skill(OwnSkill(_caller, skill): OwnSkill) -> Json<Skill> {
    Json(skill.into())
}

/// Choose a skill's default version
///
/// New runs on every node get it at once.
#[utoipa::path(post, path = "/v1/skills/{id}", tag = "skills", request_body = UpdateSkill,
    responses((status = 200, description = "The skill", body = Skill)))]
async fn update_skill(
    State(app): State<App>,
    OwnSkill(caller, skill): OwnSkill,
    Body(update, _share): Body<UpdateSkill>,
) -> ApiResult<Json<Skill>> {
    let version = update.default_version.get();
    let version = version
        .ok_or_else(|| ApiError::invalid(r#"default_version: must be a version's number, such as "2""#))?;
    Ok(Json(app.service.set_default_skill_version(&caller, &skill, version).await?.into()))
}

/// Delete a skill
///
/// Unfinished runs keep it. Later runs of an agent that names it go without, and warn.
#[utoipa::path(delete, path = "/v1/skills/{id}", tag = "skills",
    responses((status = 200, description = "Deleted", body = DeletedSkill)))]
async fn delete_skill(
    State(app): State<App>,
    OwnSkill(caller, skill): OwnSkill,
) -> ApiResult<Json<DeletedSkill>> {
    app.service.delete_skill(&caller, &skill).await?;
    Ok(Json(DeletedSkill { id: skill.id, object: "skill.deleted", deleted: true }))
}

/// Download a skill's default version
#[utoipa::path(get, path = "/v1/skills/{id}/content", tag = "skills",
    responses((status = 200, description = "A zip with one top folder", content(("application/zip")))))]
async fn download_skill(State(app): State<App>, OwnSkill(caller, skill): OwnSkill) -> ApiResult<Response> {
    as_zip(&app, &caller, app.service.skill_version(&skill, skill.default_version).await?).await
}

/// Add a version to a skill
///
/// It must keep the skill's name. Runs get it once it is the default.
#[utoipa::path(post, path = "/v1/skills/{id}/versions", tag = "skills",
    request_body(content = SkillFiles, content_type = "multipart/form-data"),
    responses((status = 200, description = "The new version", body = SkillVersion)))]
async fn create_skill_version(
    State(app): State<App>,
    OwnSkill(caller, skill): OwnSkill,
    SkillForm(upload, _share): SkillForm,
) -> ApiResult<Json<SkillVersion>> {
    Ok(Json(app.service.create_skill_version(&caller, &skill, upload).await?.into()))
}

/// List a skill's versions
#[utoipa::path(get, path = "/v1/skills/{id}/versions", tag = "skills", params(Paging),
    responses((status = 200, description = "A page of versions", body = List<SkillVersion>)))]
async fn list_skill_versions(
    State(app): State<App>,
    OwnSkill(_caller, skill): OwnSkill,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<List<SkillVersion>>> {
    let versions = app.service.list_skill_versions(&skill, paging.parse()?).await?;
    Ok(Json(List::new(versions, |version| version.id.to_string())))
}

/// Get a version of a skill
#[utoipa::path(get, path = "/v1/skills/{id}/versions/{version}", tag = "skills", params(("version" = String, Path)),
    responses((status = 200, description = "The version", body = SkillVersion)))]
async fn get_skill_version(
    State(app): State<App>,
    OwnSkill(_caller, skill): OwnSkill,
    path: VersionPath,
) -> ApiResult<Json<SkillVersion>> {
    Ok(Json(version_at(&app, &skill, path).await?.into()))
}

/// Delete a version of a skill
///
/// The default version is a 409, unless it is the only one. The skill then goes with it.
#[utoipa::path(delete, path = "/v1/skills/{id}/versions/{version}", tag = "skills", params(("version" = String, Path)),
    responses((status = 200, description = "Deleted", body = DeletedSkillVersion)))]
async fn delete_skill_version(
    State(app): State<App>,
    OwnSkill(caller, skill): OwnSkill,
    path: VersionPath,
) -> ApiResult<Json<DeletedSkillVersion>> {
    let domain::SkillVersion { id, version, .. } = version_at(&app, &skill, path).await?;
    app.service.delete_skill_version(&caller, &skill, version).await?;
    Ok(Json(DeletedSkillVersion {
        id,
        object: "skill.version.deleted",
        version: version.to_string(),
        deleted: true,
    }))
}

/// Download a version of a skill
#[utoipa::path(get, path = "/v1/skills/{id}/versions/{version}/content", tag = "skills", params(("version" = String, Path)),
    responses((status = 200, description = "A zip with one top folder", content(("application/zip")))))]
async fn download_skill_version(
    State(app): State<App>,
    OwnSkill(caller, skill): OwnSkill,
    path: VersionPath,
) -> ApiResult<Response> {
    as_zip(&app, &caller, version_at(&app, &skill, path).await?).await
}
