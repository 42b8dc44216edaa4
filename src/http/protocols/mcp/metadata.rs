//! Tells a client without a token where to get one (RFC 9728).

use axum::{
    Json,
    extract::{FromRequestParts, State},
    http::{HeaderMap, HeaderValue, header, request::Parts},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    http::{
        App,
        error::{ApiError, ApiResult, Code},
        extract::access::PageCaller,
        openapi::Routes,
        own_url::own_url,
    },
    service::Caller,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_mcp_resource_metadata))
}

/// A caller whose 401 points to the metadata.
pub struct McpCaller(pub Caller);

impl FromRequestParts<App> for McpCaller {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        let error = match PageCaller::from_request_parts(parts, app).await {
            Ok(PageCaller(caller)) => return Ok(Self(caller)),
            Err(error) => error,
        };
        let has_issuer = error.code == Code::Unauthorized && app.config.auth.jwt.is_some();
        let mut response = error.into_response();
        let base = own_url(&app.config, &parts.headers);
        let challenge =
            format!(r#"Bearer resource_metadata="{base}/.well-known/oauth-protected-resource/mcp""#);
        if has_issuer && let Ok(challenge) = HeaderValue::try_from(challenge) {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, challenge);
        }
        Err(response)
    }
}

#[derive(Serialize, ToSchema)]
struct ProtectedResource {
    resource: String,
    resource_name: &'static str,
    /// The `issuer` of `[auth.jwt]`.
    authorization_servers: Vec<String>,
    bearer_methods_supported: Vec<&'static str>,
    /// The `mcp_scopes` of `[auth.jwt]`. Left out if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    scopes_supported: Vec<String>,
}

/// The metadata of `/mcp` as a protected resource
///
/// It is a 404 without `[auth.jwt]`.
#[utoipa::path(get, path = "/.well-known/oauth-protected-resource/mcp", tag = "sign-in",
    responses((status = 200, description = "The document", body = ProtectedResource)))]
async fn get_mcp_resource_metadata(
    State(app): State<App>,
    headers: HeaderMap,
) -> ApiResult<Json<ProtectedResource>> {
    let no_issuer = || ApiError::new(Code::NotFound, "this server has no identity provider under [auth.jwt]");
    let jwt = app.config.auth.jwt.as_ref().ok_or_else(no_issuer)?;
    Ok(Json(ProtectedResource {
        resource: format!("{}/mcp", own_url(&app.config, &headers)),
        resource_name: "Runwire",
        authorization_servers: vec![jwt.issuer.clone()],
        bearer_methods_supported: vec!["header"],
        scopes_supported: jwt.mcp_scopes.clone(),
    }))
}
