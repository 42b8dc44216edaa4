//! Microsoft Entra's tokens. reqsign has them only for Azure Storage.

use std::time::{Duration, SystemTime};

use bytes::Bytes;
use http::{Request, header::CONTENT_TYPE};
use reqsign_core::{Context, Error, Result};
use serde_json::Value;
use url::form_urlencoded::Serializer;

use super::credential::{Credential, about, from_last_resort};
use crate::{config::variable, outbound::Scrubber, provider::wire::string};

const AUTHORITY: &str = "login.microsoftonline.com";
const METADATA_SERVICE: &str = "http://169.254.169.254";
const JWT_ASSERTION: &str = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
const ADVICE: &str = "set `api_key`, or AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET, \
                      or attach a managed identity";

pub async fn fetch(context: &Context, scope: &str) -> Result<Credential> {
    if let Some(secret) = variable("AZURE_CLIENT_SECRET") {
        return as_application(context, scope, &[("client_secret", &secret)]).await;
    }
    if let Some(path) = variable("AZURE_FEDERATED_TOKEN_FILE") {
        // The file is read each time, since Kubernetes replaces it.
        let jwt = tokio::fs::read_to_string(path).await;
        let jwt = jwt.map_err(|error| about("AZURE_FEDERATED_TOKEN_FILE", error.into()))?;
        let proof = [("client_assertion", jwt.trim()), ("client_assertion_type", JWT_ASSERTION)];
        return as_application(context, scope, &proof).await;
    }
    as_managed_identity(context, scope.trim_end_matches("/.default")).await
}

async fn as_application(context: &Context, scope: &str, proof: &[(&str, &str)]) -> Result<Credential> {
    let required = |name| variable(name).ok_or_else(|| Error::config_invalid(format!("{name} is not set")));
    let tenant = required("AZURE_TENANT_ID")?;
    let client = required("AZURE_CLIENT_ID")?;
    let authority = variable("AZURE_AUTHORITY_HOST").unwrap_or(AUTHORITY.into());
    let scheme = if authority.contains("://") { "" } else { "https://" };
    let form = Serializer::new(String::new())
        .extend_pairs([("grant_type", "client_credentials"), ("client_id", &client), ("scope", scope)])
        .extend_pairs(proof)
        .finish();
    let request =
        Request::post(format!("{scheme}{}/{tenant}/oauth2/v2.0/token", authority.trim_end_matches('/')))
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded")
            .body(form.into())?;
    let scrubber = Scrubber::default().with(proof.iter().map(|(_, value)| *value));
    ask(context, request, scrubber).await.map_err(|error| about("Entra", error))
}

async fn as_managed_identity(context: &Context, resource: &str) -> Result<Credential> {
    let query = Serializer::new(String::new())
        .append_pair("resource", resource)
        .extend_pairs(variable("AZURE_CLIENT_ID").map(|id| ("client_id", id)))
        .finish();
    // App Service and Container Apps have an endpoint of their own.
    if let Some((url, secret)) = variable("IDENTITY_ENDPOINT").zip(variable("IDENTITY_HEADER")) {
        let request = Request::get(format!("{url}?api-version=2019-08-01&{query}"));
        let request = request.header("x-identity-header", &secret).body(Bytes::new())?;
        let token = ask(context, request, Scrubber::default().with([secret])).await;
        return token.map_err(|error| about("IDENTITY_ENDPOINT", error));
    }
    let host = variable("AZURE_POD_IDENTITY_AUTHORITY_HOST").unwrap_or(METADATA_SERVICE.into());
    let host = host.trim_end_matches('/');
    let url = format!("{host}/metadata/identity/oauth2/token?api-version=2018-02-01&{query}");
    let request = Request::get(url).header("metadata", "true").body(Bytes::new())?;
    ask(context, request, Scrubber::default()).await.map_err(|error| from_last_resort(ADVICE, error))
}

async fn ask(context: &Context, request: Request<Bytes>, scrubber: Scrubber) -> Result<Credential> {
    let response = context.http_send(request).await?;
    let answer: Value = serde_json::from_slice(response.body()).unwrap_or_default();
    let Some(token) = string(&answer, "access_token") else {
        let status = response.status().as_u16();
        let said = ["error_description", "message", "error"].iter().find_map(|key| string(&answer, key));
        let message = format!("HTTP status {status}: {}", scrubber.hide(said.unwrap_or("no token")));
        // The metadata service answers 410 while it is being updated.
        return Err(Error::unexpected(message).set_retryable(matches!(status, 408 | 410 | 429 | 500..)));
    };
    // Entra gives numbers, and managed identities give strings.
    let after = |start: SystemTime, key: &str| {
        let seconds = answer[key].as_u64().or_else(|| string(&answer, key)?.parse().ok())?;
        start.checked_add(Duration::from_secs(seconds))
    };
    let expires =
        after(SystemTime::UNIX_EPOCH, "expires_on").or_else(|| after(SystemTime::now(), "expires_in"));
    Ok(Credential::Bearer { token: token.into(), expires, quota_project: None })
}
