//! The features of Anthropic's API that a cloud is known to lack. A request for one is refused before a run is made.

use super::{
    Providers,
    settings::{Cloud, Protocol, Provider},
    vendor::Vendor,
};
use crate::{
    config::Config,
    domain::{BuiltinTool, split_model},
};

/// The cloud's name, if `model` is Claude on one.
fn cloud_of(providers: &Providers, model: &str) -> Option<&'static str> {
    match providers.get(split_model(model).0)? {
        Provider { protocol, .. } if *protocol != Protocol::Anthropic => None,
        Provider { cloud: Some(Cloud::Vertex { .. }), .. } => Some(VERTEX),
        Provider { vendor: Some(Vendor::Bedrock | Vendor::BedrockMantle), .. } => Some("Amazon Bedrock"),
        _ => None,
    }
}

const VERTEX: &str = "Vertex AI";

pub fn check_builtin_tools(providers: &Providers, model: &str, tools: &[BuiltinTool]) -> Result<(), String> {
    let Some(cloud) = cloud_of(providers, model) else { return Ok(()) };
    match tools.iter().find(|tool| !(cloud == VERTEX && **tool == BuiltinTool::WebSearch)) {
        Some(tool) => Err(format!("`{model}` is Claude on {cloud}, which has no `{}`", <&str>::from(tool))),
        None => Ok(()),
    }
}

impl Config {
    pub fn check_builtin_tools(&self, model: &str, tools: &[BuiltinTool]) -> Result<(), String> {
        check_builtin_tools(&self.providers, model, tools)
    }

    /// Whether `model` can be sent an attachment by its `url`.
    pub fn check_fetches_urls(&self, model: &str) -> Result<(), String> {
        cloud_of(&self.providers, model).map_or(Ok(()), |cloud| {
            Err(format!("`{model}` is Claude on {cloud}, which fetches no `url`; send `data` or a `file_id`"))
        })
    }
}
