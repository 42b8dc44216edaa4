//! Tenants: their grants, quotas, keys for providers, and data.

use axum::{Json, extract::State, http::StatusCode, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{erasure_status, export_response};
use crate::{
    domain::{Grants, Quota, QuotaStatus, Tenant},
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnTenant, body::Body, path::Segments, query::Query},
        openapi::Routes,
        routes::page::{Page, Paging},
    },
    service::{Caller, credentials::TenantCredential},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_tenants))
        .routes(routes!(get_tenant))
        .routes(routes!(put_tenant))
        .routes(routes!(erase_tenant))
        .routes(routes!(get_tenant_quota))
        .routes(routes!(put_tenant_quota))
        .routes(routes!(list_tenant_credentials))
        .routes(routes!(put_tenant_credential))
        .routes(routes!(delete_tenant_credential))
        .routes(routes!(export_tenant))
}

/// List tenants
///
/// For the operator. By name.
#[utoipa::path(get, path = "/v1/tenants", tag = "tenants", params(Paging),
    responses((status = 200, description = "A page of tenants", body = Page<Tenant>)))]
async fn list_tenants(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Page<Tenant>>> {
    let (after, limit) = paging.after_name()?;
    Ok(Json(Page::by_name(app.service.list_tenants(&caller, after, limit).await?, |tenant| &tenant.name)))
}

/// Get a tenant
///
/// For the operator, and the tenant's admins.
#[utoipa::path(get, path = "/v1/tenants/{tenant}", tag = "tenants", params(("tenant" = String, Path)),
    responses((status = 200, description = "The tenant", body = Tenant)))]
async fn get_tenant(OwnTenant(_caller, tenant): OwnTenant) -> Json<Tenant> {
    Json(tenant)
}

/// Create or change a tenant
///
/// For the operator. The body replaces the tenant's grants, and holds on every node within a second.
#[utoipa::path(put, path = "/v1/tenants/{tenant}", tag = "tenants", params(("tenant" = String, Path)),
    request_body = Grants, responses((status = 200, description = "The tenant", body = Tenant)))]
async fn put_tenant(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    Body(grants, _share): Body<Grants>,
) -> ApiResult<Json<Tenant>> {
    Ok(Json(app.service.put_tenant(&caller, &name, grants).await?))
}

/// Erase a tenant
///
/// For the operator. Locks its callers out, ends its runs, and removes all that it has but its usage totals.
#[utoipa::path(delete, path = "/v1/tenants/{tenant}", tag = "tenants", params(("tenant" = String, Path)),
    responses(
        (status = 204, description = "Erased"),
        (status = 202, description = "Not done within 10 seconds. It goes on by itself; repeat the request until it is a 204 or a 404"),
    ))]
async fn erase_tenant(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
) -> ApiResult<StatusCode> {
    Ok(erasure_status(app.service.erase_tenant(&caller, &name).await?))
}

/// Get a tenant's quota
///
/// For the operator, and the tenant's admins.
#[utoipa::path(get, path = "/v1/tenants/{tenant}/quota", tag = "tenants", params(("tenant" = String, Path)),
    responses((status = 200, description = "The limits that hold, and their use", body = QuotaStatus)))]
async fn get_tenant_quota(
    State(app): State<App>,
    OwnTenant(_caller, tenant): OwnTenant,
) -> ApiResult<Json<QuotaStatus>> {
    Ok(Json(app.service.tenant_quota(&tenant.name).await?))
}

/// Set a tenant's quota
///
/// For the operator. It holds for all of the tenant's owners together, and `{}` removes it.
#[utoipa::path(put, path = "/v1/tenants/{tenant}/quota", tag = "tenants", params(("tenant" = String, Path)),
    request_body = Quota,
    responses((status = 200, description = "The limits that now hold, and their use", body = QuotaStatus)))]
async fn put_tenant_quota(
    State(app): State<App>,
    OwnTenant(caller, tenant): OwnTenant,
    Body(quota, _share): Body<Quota>,
) -> ApiResult<Json<QuotaStatus>> {
    Ok(Json(app.service.set_tenant_quota(&caller, &tenant, quota).await?))
}

/// List a tenant's credentials
///
/// For the operator, and the tenant's admins.
#[utoipa::path(get, path = "/v1/tenants/{tenant}/credentials", tag = "tenants", params(("tenant" = String, Path)),
    responses((status = 200, description = "All of them, on one page, without their keys", body = Page<TenantCredential>)))]
async fn list_tenant_credentials(
    State(app): State<App>,
    OwnTenant(_caller, tenant): OwnTenant,
) -> ApiResult<Json<Page<TenantCredential>>> {
    Ok(Json(Page { data: app.service.list_provider_keys(&tenant).await?, next_cursor: None }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PutTenantCredential {
    /// The tenant's API key at the provider.
    #[schema(pattern = "^[!-~]+$", max_length = 8192)]
    token: String,
}

/// Store a tenant's credential
///
/// For the operator, and the tenant's admins. A provider with this `credential` is then called with this key in the
/// tenant's runs. It is kept encrypted, and cannot be read back.
#[utoipa::path(put, path = "/v1/tenants/{tenant}/credentials/{name}", tag = "tenants",
    params(("tenant" = String, Path), ("name" = String, Path, description = "A provider's `credential`")),
    request_body = PutTenantCredential,
    responses((status = 200, description = "The credential, without its key", body = TenantCredential)))]
async fn put_tenant_credential(
    State(app): State<App>,
    OwnTenant(_caller, tenant): OwnTenant,
    Segments(path): Segments<(String, String)>,
    Body(body, _share): Body<PutTenantCredential>,
) -> ApiResult<Json<TenantCredential>> {
    Ok(Json(app.service.put_provider_key(&tenant, &path.1, body.token.into()).await?))
}

/// Delete a tenant's credential
///
/// For the operator, and the tenant's admins.
#[utoipa::path(delete, path = "/v1/tenants/{tenant}/credentials/{name}", tag = "tenants",
    params(("tenant" = String, Path), ("name" = String, Path, description = "A provider's `credential`")),
    responses((status = 204, description = "Deleted")))]
async fn delete_tenant_credential(
    State(app): State<App>,
    OwnTenant(_caller, tenant): OwnTenant,
    Segments(path): Segments<(String, String)>,
) -> ApiResult<StatusCode> {
    app.service.delete_provider_key(&tenant, &path.1).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Export a tenant's data
///
/// For the operator, and the tenant's admins. It has the lines of each owner's export, after a line of the type
/// `owner`. The last line is of the type `end`.
#[utoipa::path(get, path = "/v1/tenants/{tenant}/export", tag = "tenants", params(("tenant" = String, Path)),
    responses((status = 200, description = "JSON lines", content(("application/x-ndjson")))))]
async fn export_tenant(State(app): State<App>, OwnTenant(caller, tenant): OwnTenant) -> ApiResult<Response> {
    export_response(&app, &caller, app.service.export_tenant(&caller, tenant))
}
