//! The keys of a provider's table that say where in a cloud its models are.

use anyhow::Result;

use super::settings::{Cloud, Protocol};
use crate::config::{Secret, env::Env, field::Field, web};

const AZURE_SCOPE: &str = "https://ai.azure.com/.default";

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Bedrock,
    Vertex,
    Azure,
}

/// The cloud, if the table names one, and the provider's base URL.
pub fn read(
    [cloud, region, project, resource, scope]: [Field; 5],
    base_url: &Field,
    protocol: Protocol,
    env: &Env,
) -> Result<(Option<Cloud>, Secret)> {
    let kind = cloud.optional(Field::variant)?;
    for (key, kinds, names) in [
        (&region, &[Kind::Bedrock, Kind::Vertex][..], "\"bedrock\" or \"vertex\""),
        (&project, &[Kind::Vertex], "\"vertex\""),
        (&resource, &[Kind::Azure], "\"azure\""),
        (&scope, &[Kind::Azure], "\"azure\""),
    ] {
        let fits = !key.is_set() || kind.is_some_and(|kind| kinds.contains(&kind));
        key.ensure(fits, format_args!("this key needs `cloud` to be {names}"))?;
    }
    let Some(kind) = kind else { return Ok((None, base_url.expanded(|url| web::base_url(url, ""))?)) };
    let lacks = if kind == Kind::Vertex { Protocol::OpenaiResponses } else { Protocol::Gemini };
    cloud.ensure(protocol != lacks, "this cloud does not serve the table's `protocol`")?;

    let setting =
        |key: &Field, variables: &[&str], parse: fn(&str) -> Result<String, String>| match key.is_set() {
            true => key.expanded(parse).map(Some),
            false => env.parse(variables, parse),
        };
    let missing =
        |key: &Field, unless: &str| key.error(format!("this key is required, unless {unless} is set"));
    let is_claude = protocol == Protocol::Anthropic;
    let api = if is_claude { "/anthropic/v1" } else { "/openai/v1" };
    // `api` is the default path, for a URL that has none. `below` is always appended to the path.
    let (cloud, host, api, below) = match kind {
        Kind::Bedrock => {
            let region = setting(&region, &["AWS_REGION", "AWS_DEFAULT_REGION"], label)?
                .ok_or_else(|| missing(&region, "AWS_REGION"))?;
            let host = format!("bedrock-runtime.{region}.amazonaws.com");
            (Cloud::Bedrock { region }, Some(host), api, String::new())
        }
        Kind::Vertex => {
            let project = setting(&project, &["GOOGLE_CLOUD_PROJECT"], project_id)?
                .ok_or_else(|| missing(&project, "GOOGLE_CLOUD_PROJECT"))?;
            let region = setting(&region, &["GOOGLE_CLOUD_LOCATION"], label)?.unwrap_or("global".into());
            let host = match region.as_str() {
                "global" => "aiplatform.googleapis.com".into(),
                "us" | "eu" => format!("aiplatform.{region}.rep.googleapis.com"),
                _ => format!("{region}-aiplatform.googleapis.com"),
            };
            let models = match protocol {
                Protocol::Gemini => "publishers/google",
                Protocol::Anthropic => "publishers/anthropic",
                _ => "endpoints/openapi",
            };
            let below = format!("/projects/{project}/locations/{region}/{models}");
            (Cloud::Vertex { region }, Some(host), "/v1", below)
        }
        Kind::Azure => {
            let domain = if is_claude { "services.ai.azure.com" } else { "openai.azure.com" };
            let host = setting(&resource, &[], label)?.map(|resource| format!("{resource}.{domain}"));
            let scope = scope.or(AZURE_SCOPE.into(), Field::string)?;
            (Cloud::Azure { scope }, host, api, String::new())
        }
    };
    let complete = |url: &str| {
        let is_bare = web::parse_url(url)?.path() == "/";
        web::base_url(url, &format!("{}{below}", if is_bare { api } else { "" }))
    };
    let url = match host {
        _ if base_url.is_set() => base_url.expanded(complete)?,
        Some(host) => complete(&format!("https://{host}")).map_err(|cause| base_url.error(cause))?,
        None => return Err(missing(&resource, "`base_url`")),
    };
    Ok((Some(cloud), url))
}

/// Checks a name that becomes part of a host name.
fn label(text: &str) -> Result<String, String> {
    let fits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    fits.then(|| text.into()).ok_or_else(|| "must be a name of letters, digits and `-`".into())
}

/// An older project's id starts with its domain: `example.com:name`.
fn project_id(text: &str) -> Result<String, String> {
    label(&text.replace(['.', ':'], "-")).map(|_| text.into())
}
