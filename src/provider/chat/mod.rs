//! OpenAI's Chat Completions, and the many servers that imitate it.

mod chunk;
mod request;
mod stream;
mod workarounds;

use url::Url;

use super::{
    ModelRequest,
    wire::{Encoded, Origin, Wire, Workaround},
};

/// Whose spelling of the optional settings to use. Answers are read alike, whoever sends them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chat {
    Openai,
    Openrouter,
    Groq,
    Other,
}

impl Wire for Chat {
    const NAME: &str = "openai-chat";
    const WORKAROUNDS: &[Workaround] = workarounds::ALL;

    type Decoder = stream::Chunks;

    fn new(provider: &str, base_url: &Url) -> Self {
        match base_url.host_str().unwrap_or_default() {
            host if host == "openrouter.ai" || provider == "openrouter" => Self::Openrouter,
            host if host == "api.openai.com" || host.ends_with(".openai.azure.com") => Self::Openai,
            "api.groq.com" => Self::Groq,
            _ => Self::Other,
        }
    }

    fn encode(&self, request: &ModelRequest<'_>, origin: &Origin) -> Encoded<Self::Decoder> {
        Encoded {
            path: vec!["chat".into(), "completions".into()],
            query: None,
            body: request::body(*self, request, origin),
            decoder: stream::Chunks::default(),
        }
    }
}
