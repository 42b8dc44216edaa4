//! Google's application default credentials.

use std::path::PathBuf;

use reqsign_core::{Context, Error, ProvideCredential, Result};
use reqsign_google::{
    AuthorizedUserCredentialProvider, FileCredentialProvider, ServiceAccountTokenCredentialProvider,
    VmMetadataCredentialProvider,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::credential::{Credential, about, from_last_resort};
use crate::{config::variable, provider::wire::string};

const SCOPE: &str = "https://www.googleapis.com/auth/cloud-platform";
const TOKEN_URI: &str = "https://oauth2.googleapis.com/token";
const ADVICE: &str = "set GOOGLE_APPLICATION_CREDENTIALS, run `gcloud auth application-default login`, or \
                      attach a service account";

pub async fn fetch(context: &Context) -> Result<Credential> {
    let (found, quota_project) = match variable("GOOGLE_APPLICATION_CREDENTIALS").or_else(gcloud_file) {
        Some(path) => {
            from_file(context, &path).await.map_err(|error| about("the credentials file", error))?
        }
        None => {
            let found =
                VmMetadataCredentialProvider::new().with_scope(SCOPE).provide_credential(context).await;
            (found.map_err(|error| from_last_resort(ADVICE, error))?, None)
        }
    };
    let token = found.and_then(|found| found.token).ok_or_else(|| Error::config_invalid(ADVICE))?;
    Ok(Credential::Bearer {
        token: token.access_token,
        expires: token.expires_at.map(|time| time.as_system_time()),
        quota_project: variable("GOOGLE_CLOUD_QUOTA_PROJECT").or(quota_project),
    })
}

/// Where `gcloud auth application-default login` has left its credentials, if it has.
fn gcloud_file() -> Option<String> {
    let folder = variable("CLOUDSDK_CONFIG").or_else(|| Some(variable("HOME")? + "/.config/gcloud"))?;
    Some(folder + "/application_default_credentials.json").filter(|path| PathBuf::from(path).exists())
}

/// reqsign's own reading of a file ignores its `token_uri` and `quota_project_id`.
async fn from_file(
    context: &Context,
    path: &str,
) -> Result<(Option<reqsign_google::Credential>, Option<String>)> {
    let bytes = tokio::fs::read(path).await.map_err(|error| about("cannot read it", error.into()))?;
    let file: Value = parse(&bytes)?;
    let token_uri = string(&file, "token_uri").unwrap_or(TOKEN_URI);
    let found = match string(&file, "type") {
        Some("service_account") => {
            let account = ServiceAccountTokenCredentialProvider::new(parse(&bytes)?).with_scope(SCOPE);
            account.with_token_uri(token_uri)?.provide_credential(context).await
        }
        Some("authorized_user") => {
            let user = AuthorizedUserCredentialProvider::new(parse(&bytes)?);
            user.with_token_uri(token_uri)?.provide_credential(context).await
        }
        _ => FileCredentialProvider::new(path).with_scope(SCOPE).provide_credential(context).await,
    };
    Ok((found?, string(&file, "quota_project_id").map(Into::into)))
}

/// serde's error is dropped, since it may quote a secret.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes)
        .map_err(|_| Error::config_invalid("it is not JSON, or lacks a field of its type"))
}
