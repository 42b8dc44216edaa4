//! OpenAI's Chat Completions, and the many servers that imitate it.

mod chunk;
mod request;
mod stream;
mod think;
mod workarounds;

use serde::{Deserialize, Serialize};
use url::Url;

use super::{
    ModelRequest,
    wire::{Encoded, Lacks, Media, Origin, Wire, Workaround},
};
use crate::domain::Role;

/// Whose spelling of the optional settings to use. Answers are read alike, whoever sends them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chat {
    Openai,
    Openrouter,
    Groq,
    #[default]
    Other,
}

impl Wire for Chat {
    const NAME: &str = "openai-chat";
    const WORKAROUNDS: &[Workaround] = workarounds::ALL;

    type Decoder = stream::ChatDecoder;

    fn new(provider: &str, base_url: &Url) -> Self {
        match base_url.host_str().unwrap_or_default() {
            host if host == "openrouter.ai" || provider == "openrouter" => Self::Openrouter,
            host if host == "api.openai.com" || host.ends_with(".openai.azure.com") => Self::Openai,
            "api.groq.com" => Self::Groq,
            _ => Self::Other,
        }
    }

    fn takes(&self, role: Role, media: Media<'_>) -> bool {
        let is_inline = media.0.data.is_some();
        let is_pdf = media.is_pdf() && media.0.media_type.is_some() && (is_inline || *self != Self::Openai);
        let is_audio = is_inline && request::audio_format(media).is_some();
        role == Role::User && (media.is_common_image() || is_pdf || is_audio)
    }

    fn encode(
        &self,
        request: &ModelRequest<'_>,
        origin: &Origin,
        lacks: &mut Lacks,
    ) -> Encoded<Self::Decoder> {
        Encoded {
            path: vec!["chat".into(), "completions".into()],
            query: None,
            body: request::body(*self, request, origin, lacks),
            decoder: stream::ChatDecoder::default(),
        }
    }
}
