//! Proves to a cloud who is calling, for a provider that has no key.

use http::{HeaderMap, HeaderValue, header::AUTHORIZATION};
use reqsign_core::{Context, Error, Result};
use reqwest::Client;
use url::Url;

use super::{aws, azure, cache::Cache, credential::Credential, google, system};
use crate::{
    config::{Cloud, Vendor, variable},
    domain::ErrorType,
    provider::ModelError,
};

pub struct CloudIdentity {
    cloud: Cloud,
    /// Bedrock's name in a signature.
    aws_service: &'static str,
    cache: Cache,
}

impl CloudIdentity {
    pub fn new(cloud: Cloud, vendor: Option<Vendor>) -> Self {
        let aws_service = if vendor == Some(Vendor::BedrockMantle) { "bedrock-mantle" } else { "bedrock" };
        Self { cloud, aws_service, cache: Cache::default() }
    }

    /// Returns `headers` with the credential added.
    pub async fn authorize(
        &self,
        http: &Client,
        url: &Url,
        mut headers: HeaderMap,
        body: &[u8],
    ) -> std::result::Result<HeaderMap, ModelError> {
        let context = system::context(http);
        let authorize = async {
            match &*self.cache.get(self.fetch(&context)).await? {
                Credential::Aws(keys) => {
                    let signer = aws::signer(self.aws_service, self.cloud.region().unwrap_or_default());
                    aws::sign(&context, &signer, keys, url, headers, body).await
                }
                Credential::Bearer { token, quota_project, .. } => {
                    let mut bearer = HeaderValue::try_from(format!("Bearer {token}"))?;
                    bearer.set_sensitive(true);
                    headers.insert(AUTHORIZATION, bearer);
                    if let Some(project) = quota_project {
                        headers.insert("x-goog-user-project", project.parse()?);
                    }
                    Ok(headers)
                }
            }
        };
        authorize.await.map_err(|error| self.explain(&error))
    }

    /// The secrets that an error might quote.
    pub fn secrets(&self) -> impl Iterator<Item = String> {
        self.cache.secrets().into_iter().chain(variable("AWS_CONTAINER_AUTHORIZATION_TOKEN"))
    }

    async fn fetch(&self, context: &Context) -> Result<Credential> {
        match &self.cloud {
            Cloud::Bedrock { region } => Box::pin(aws::fetch(context, region)).await,
            Cloud::Vertex { .. } => Box::pin(google::fetch(context)).await,
            Cloud::Azure { scope } => Box::pin(azure::fetch(context, scope)).await,
        }
    }

    fn explain(&self, error: &Error) -> ModelError {
        let cloud = match self.cloud {
            Cloud::Bedrock { .. } => "AWS",
            Cloud::Vertex { .. } => "Google Cloud",
            Cloud::Azure { .. } => "Azure",
        };
        let message = format!("cannot get credentials for {cloud}: {error}");
        if error.is_retryable() {
            return ModelError::transient(message);
        }
        ModelError { error_type: ErrorType::Authentication, ..ModelError::permanent(message) }
    }
}
