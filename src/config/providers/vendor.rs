//! The companies whose models the catalogue knows, and how to tell them by their address.

use url::Url;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Vendor {
    Anthropic,
    Azure,
    Bedrock,
    /// Bedrock's second endpoint, which has its own prices and its own service name in request signatures.
    BedrockMantle,
    Deepseek,
    Gemini,
    Groq,
    Mistral,
    Openai,
    Openrouter,
    Vertex,
    Xai,
}

impl Vendor {
    pub(super) fn at(url: &str) -> Option<Self> {
        let url = Url::parse(url).ok()?;
        let host = url.domain()?;
        let under =
            |domain| host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        let of_aws = under("amazonaws.com") || under("api.aws");
        let domains = [
            (Self::Anthropic, "api.anthropic.com"),
            (Self::Azure, "openai.azure.com"),
            (Self::Azure, "services.ai.azure.com"),
            (Self::Azure, "cognitiveservices.azure.com"),
            (Self::Deepseek, "api.deepseek.com"),
            (Self::Gemini, "generativelanguage.googleapis.com"),
            (Self::Groq, "api.groq.com"),
            (Self::Mistral, "mistral.ai"),
            (Self::Openai, "api.openai.com"),
            (Self::Openrouter, "openrouter.ai"),
            (Self::Xai, "api.x.ai"),
        ];
        match host {
            _ if of_aws && host.contains("bedrock-mantle") => Some(Self::BedrockMantle),
            _ if of_aws && host.contains("bedrock-runtime") => Some(Self::Bedrock),
            _ if under("googleapis.com") && host.contains("aiplatform") => Some(Self::Vertex),
            _ => domains.into_iter().find(|(_, domain)| under(domain)).map(|(vendor, _)| vendor),
        }
    }
}
