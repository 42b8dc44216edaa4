//! `[providers]` and `[models]`, and what makes a model's name usable.

mod abilities;
mod cloud;
pub mod models;
mod presets;
pub mod settings;
#[cfg(test)]
mod tests;
pub mod vendor;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

pub use self::abilities::check_builtin_tools;
use self::presets::{DEFAULT_IDLE_TIMEOUT_SECS, DEFAULT_MAX_RETRIES, DEFAULT_RATE_LIMIT_WAIT_SECS, PRESETS};
use self::{
    settings::{Cloud, Model, Provider},
    vendor::Vendor,
};
use super::{env::Env, field::Field, tools::credentials, web};

pub const ECHO: &str = "echo";
const MAX_MODEL_BYTES: usize = 256;

pub type Providers = BTreeMap<String, Provider>;

pub fn read(table: &Field, env: &Env) -> Result<Providers> {
    let mut providers: Providers = table.map(|name, table| provider(name, table, env))?;
    for preset in &PRESETS {
        if !providers.contains_key(preset.name) {
            providers.extend(preset.provider(env)?.map(|provider| (preset.name.to_owned(), provider)));
        }
    }
    Ok(providers)
}

fn provider(name: &str, table: &Field, env: &Env) -> Result<Provider> {
    table.ensure(
        !name.is_empty() && !name.contains('/') && name != ECHO,
        "a provider's name cannot be empty or `echo`, or hold a slash",
    )?;
    let [
        protocol,
        base_url,
        api_key,
        credential,
        headers,
        max_retries,
        max_concurrent,
        idle_timeout,
        rate_limit_wait,
        vendor,
        place @ ..,
    ] = table.table([
        "protocol",
        "base_url",
        "api_key",
        "credential",
        "headers",
        "max_retries",
        "max_concurrent",
        "idle_timeout_secs",
        "rate_limit_wait_secs",
        "vendor",
        "cloud",
        "region",
        "project",
        "resource",
        "scope",
    ])?;
    let protocol = protocol.variant()?;
    let (cloud, base_url) = cloud::read(place, &base_url, protocol, env)?;
    let api_key = match cloud {
        Some(Cloud::Bedrock { .. }) if !api_key.is_set() => {
            env.parse(&["AWS_BEARER_TOKEN_BEDROCK"], web::key)?
        }
        Some(Cloud::Vertex { .. }) if api_key.is_set() => {
            return Err(api_key.error("Vertex AI takes application default credentials, not a key"));
        }
        _ => api_key.optional(|key| key.expanded(web::key))?,
    };
    let is_vertex = matches!(cloud, Some(Cloud::Vertex { .. }));
    credential.ensure(
        !(is_vertex && credential.is_set()),
        "Vertex AI takes application default credentials, not a key",
    )?;
    let vendor = vendor.optional(Field::variant)?.or_else(|| Vendor::at(base_url.expose()));
    Ok(Provider {
        protocol,
        vendor: vendor.or(cloud.as_ref().map(Cloud::vendor)),
        cloud,
        base_url,
        api_key,
        credential: credential.optional(|name| credentials::name_for_tenants(name, env))?,
        headers: web::headers(&headers)?,
        max_retries: max_retries.or(DEFAULT_MAX_RETRIES, |count| count.integer(0..=100))?,
        max_concurrent: max_concurrent.optional(|count| count.integer(1..=1_000_000))?,
        rate_limit_wait: rate_limit_wait.seconds_or(DEFAULT_RATE_LIMIT_WAIT_SECS)?,
        idle_timeout: idle_timeout.seconds_or(DEFAULT_IDLE_TIMEOUT_SECS)?,
    })
}

pub fn model(name: &str, table: &Field, providers: &Providers) -> Result<Model> {
    // A table for a preset's model is accepted even if the preset's key is not set, since it does no harm.
    let of_preset =
        provider_of(name).is_some_and(|provider| PRESETS.iter().any(|preset| preset.name == provider));
    if !of_preset {
        check_model(providers, name).map_err(|cause| table.error(cause))?;
    }
    models::read(table)
}

pub fn check_model(providers: &Providers, model: &str) -> Result<(), String> {
    if model == ECHO {
        return Ok(());
    }
    if model.len() > MAX_MODEL_BYTES || model.contains(char::is_control) {
        return Err(format!("a model's name has at most {MAX_MODEL_BYTES} bytes, and no control characters"));
    }
    let provider = provider_of(model);
    if provider.is_some_and(|provider| providers.contains_key(provider)) {
        return Ok(());
    }
    let preset = PRESETS.iter().find(|preset| Some(preset.name) == provider);
    if let Some(variable) = preset.and_then(|preset| preset.required_key) {
        return Err(format!("the model `{model}` needs the variable {variable}, which is not set"));
    }
    let names = providers.keys().map(String::as_str).chain(PRESETS.iter().map(|preset| preset.name));
    let known = Vec::from_iter(names.collect::<BTreeSet<_>>()).join(", ");
    Err(match provider {
        Some(provider) => format!("unknown provider `{provider}` in `{model}`; the providers are {known}"),
        None => format!("`{model}` is neither `echo` nor PROVIDER/NAME; the providers are {known}"),
    })
}

/// The provider in `PROVIDER/NAME`.
fn provider_of(model: &str) -> Option<&str> {
    model
        .split_once('/')
        .filter(|(provider, name)| !provider.is_empty() && !name.is_empty())
        .map(|parts| parts.0)
}
