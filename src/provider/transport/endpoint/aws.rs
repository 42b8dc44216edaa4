//! AWS's credentials, and its Signature Version 4.

use http::{HeaderMap, Request, header::HOST};
use reqsign_aws_v4::{
    AssumeRoleWithWebIdentityCredentialProvider as WebIdentity, Credential as Keys,
    DefaultCredentialProvider, ECSCredentialProvider, IMDSv2CredentialProvider, PercentEncodingMode,
    ProcessCredentialProvider, RequestSigner,
};
use reqsign_core::{Context, Error, ProvideCredential, ProvideCredentialDyn, Result, SignRequest, hash};
use url::Url;

use super::credential::{Credential, about, from_last_resort};

const ADVICE: &str =
    "set `api_key`, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or attach a role";

/// The first source that is set up decides. reqsign's whole chain would pass over one that fails, which hides
/// the cause and may end at the machine's role in place of the one that was meant.
pub async fn fetch(context: &Context, region: &str) -> Result<Credential> {
    let profile =
        DefaultCredentialProvider::builder().no_web_identity().no_process().no_ecs().no_imds().build();
    let web_identity = WebIdentity::new().with_region(region.into()).with_regional_sts_endpoint();
    let sources: [(&str, &dyn ProvideCredentialDyn<Credential = Keys>); 4] = [
        ("the AWS profile", &profile),
        ("AWS_WEB_IDENTITY_TOKEN_FILE", &web_identity),
        ("the AWS profile's credential_process", &ProcessCredentialProvider::default()),
        ("the container's role", &ECSCredentialProvider::new()),
    ];
    for (name, source) in sources {
        if let Some(keys) =
            source.provide_credential_dyn(context).await.map_err(|error| about(name, error))?
        {
            return Ok(Credential::Aws(keys));
        }
    }
    let keys = IMDSv2CredentialProvider::new().provide_credential(context).await;
    let keys = keys.map_err(|error| from_last_resort(ADVICE, error))?;
    keys.map(Credential::Aws).ok_or_else(|| Error::config_invalid(ADVICE))
}

pub fn signer(service: &str, region: &str) -> RequestSigner {
    // Only S3 encodes a path once.
    RequestSigner::new(service, region).with_percent_encoding_mode(PercentEncodingMode::Double)
}

/// Returns `headers` with a signature that covers them, the URL and the body.
pub async fn sign(
    context: &Context,
    signer: &RequestSigner,
    keys: &Keys,
    url: &Url,
    headers: HeaderMap,
    body: &[u8],
) -> Result<HeaderMap> {
    let digest = hash::hex_sha256(context.crypto_provider()?, body)?;
    let (mut head, ()) =
        Request::post(url.as_str()).header("x-amz-content-sha256", digest).body(())?.into_parts();
    head.headers.extend(headers);
    signer.sign_request(context, &mut head, Some(keys), None).await?;
    // The client adds it, in the form that the HTTP version wants.
    head.headers.remove(HOST);
    Ok(head.headers)
}
