//! The providers that need no table, set up from the variables that their vendors' SDKs read.

use std::collections::BTreeMap;

use anyhow::Result;

use super::settings::{Protocol, Provider};
use crate::config::{Secret, env::Env, web};

pub const DEFAULT_MAX_RETRIES: u32 = 4;
pub const DEFAULT_IDLE_TIMEOUT_SECS: u64 = 300;
pub const DEFAULT_RATE_LIMIT_WAIT_SECS: u64 = 300;
const OLLAMA_PORT: u16 = 11434;

pub struct Preset {
    pub name: &'static str,
    protocol: Protocol,
    /// The variables that may hold the key. The first that is set wins.
    key_variables: &'static [&'static str],
    /// The variable to suggest, or `None` if the provider works without a key.
    pub required_key: Option<&'static str>,
    url_variables: &'static [&'static str],
    default_url: &'static str,
    parse_url: fn(&str) -> Result<Secret, String>,
    /// Variables, and the headers that they are sent as.
    headers: &'static [(&'static str, &'static str)],
}

pub static PRESETS: [Preset; 5] = [
    Preset {
        name: "openai",
        protocol: Protocol::OpenaiResponses,
        key_variables: &["OPENAI_API_KEY"],
        required_key: Some("OPENAI_API_KEY"),
        url_variables: &["OPENAI_BASE_URL"],
        default_url: "https://api.openai.com/v1",
        parse_url: |url| web::base_url(url, ""),
        headers: &[("OPENAI_ORG_ID", "OpenAI-Organization"), ("OPENAI_PROJECT_ID", "OpenAI-Project")],
    },
    Preset {
        name: "anthropic",
        protocol: Protocol::Anthropic,
        key_variables: &["ANTHROPIC_API_KEY"],
        required_key: Some("ANTHROPIC_API_KEY"),
        url_variables: &["ANTHROPIC_BASE_URL"],
        default_url: "https://api.anthropic.com",
        parse_url: |url| web::base_url(url, "/v1"),
        headers: &[],
    },
    Preset {
        name: "gemini",
        protocol: Protocol::Gemini,
        key_variables: &["GOOGLE_API_KEY", "GEMINI_API_KEY"],
        required_key: Some("GEMINI_API_KEY"),
        url_variables: &["GOOGLE_GEMINI_BASE_URL", "GEMINI_BASE_URL"],
        default_url: "https://generativelanguage.googleapis.com",
        parse_url: |url| web::base_url(url, "/v1beta"),
        headers: &[],
    },
    Preset {
        name: "openrouter",
        protocol: Protocol::OpenaiChat,
        key_variables: &["OPENROUTER_API_KEY"],
        required_key: Some("OPENROUTER_API_KEY"),
        url_variables: &["OPENROUTER_BASE_URL"],
        default_url: "https://openrouter.ai/api/v1",
        parse_url: |url| web::base_url(url, ""),
        headers: &[],
    },
    Preset {
        name: "ollama",
        protocol: Protocol::OpenaiChat,
        key_variables: &["OLLAMA_API_KEY"],
        required_key: None,
        url_variables: &["OLLAMA_HOST", "OLLAMA_BASE_URL"],
        default_url: "127.0.0.1",
        parse_url: ollama_url,
        headers: &[],
    },
];

impl Preset {
    /// Returns `None` if a required key is missing. No key is required if the user has set their own URL.
    pub fn provider(&self, env: &Env) -> Result<Option<Provider>> {
        let api_key = env.parse(self.key_variables, web::key)?;
        let own_url = env.parse(self.url_variables, self.parse_url)?;
        if self.required_key.is_some() && api_key.is_none() && own_url.is_none() {
            return Ok(None);
        }
        let mut headers = BTreeMap::new();
        for &(variable, header) in self.headers {
            headers.extend(env.parse(&[variable], web::key)?.map(|value| (header.to_owned(), value)));
        }
        Ok(Some(Provider {
            protocol: self.protocol,
            // With a key, a custom URL is taken for a gateway to the vendor. Without one, it is
            // taken for a local server.
            vendor: if api_key.is_some() { self.name.parse().ok() } else { None },
            cloud: None,
            base_url: own_url
                .map_or_else(|| (self.parse_url)(self.default_url), Ok)
                .map_err(anyhow::Error::msg)?,
            api_key,
            headers,
            credential: None,
            max_retries: DEFAULT_MAX_RETRIES,
            max_concurrent: None,
            rate_limit_wait: std::time::Duration::from_secs(DEFAULT_RATE_LIMIT_WAIT_SECS),
            idle_timeout: std::time::Duration::from_secs(DEFAULT_IDLE_TIMEOUT_SECS),
        }))
    }
}

/// Without a scheme, `OLLAMA_HOST` may also leave out the host or Ollama's port.
fn ollama_url(text: &str) -> Result<Secret, String> {
    if text.contains("://") {
        return web::base_url(text, "/v1");
    }
    let (authority, path) = text.split_once('/').unwrap_or((text, ""));
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') => (host, port.to_owned()),
        _ => (authority, OLLAMA_PORT.to_string()),
    };
    let host = if host.is_empty() { "127.0.0.1" } else { host };
    web::base_url(&format!("http://{host}:{port}/{path}"), "/v1")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ollama_host_is_read_as_ollama_reads_it() {
        for (host, url) in [
            ("gpu-box", "http://gpu-box:11434/v1"),
            ("gpu-box:8000/ollama/", "http://gpu-box:8000/ollama/v1"),
            (":8000", "http://127.0.0.1:8000/v1"),
            ("[::1]", "http://[::1]:11434/v1"),
            ("https://ollama.example.com", "https://ollama.example.com/v1"),
            ("http://gpu-box:11434/v1/", "http://gpu-box:11434/v1"),
        ] {
            assert_eq!(ollama_url(host).unwrap().expose(), url);
        }
    }
}
