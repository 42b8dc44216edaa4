//! Google's Gemini API.

mod chunk;
mod partial_args;
mod request;
mod stream;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    ModelRequest,
    wire::{Encoded, Lacks, Loss, Media, Origin, Wire, Workaround, remove},
};
use crate::domain::Role;

#[derive(Default, Serialize, Deserialize)]
pub struct Gemini;

impl Wire for Gemini {
    const NAME: &str = "gemini";
    const KEY_HEADER: (&str, &str) = ("x-goog-api-key", "");
    const VERSION: Option<&str> = Some("v1beta");
    const CONTINUATION: Option<&str> = Some("continuationToken");
    // The larger models cannot think as little as the smaller ones.
    const WORKAROUNDS: &[Workaround] = &[
        Workaround {
            signs: &["thinking level", "minimal"],
            apply: |body| raise(body, "thinkingLevel", "minimal".into(), "low".into()),
            loss: Loss::Setting("`reasoning` is raised to low"),
        },
        Workaround {
            signs: &["budget 0 is invalid"],
            apply: |body| raise(body, "thinkingBudget", 0.into(), 128.into()),
            loss: Loss::Setting("`reasoning` is not turned off"),
        },
        Workaround {
            signs: &["penalty is not enabled"],
            apply: |body| {
                let config = &mut body["generationConfig"];
                remove(config, "presencePenalty").is_some() | remove(config, "frequencyPenalty").is_some()
            },
            loss: Loss::Setting("`presence_penalty` and `frequency_penalty` are left out"),
        },
    ];

    type Decoder = stream::GeminiDecoder;

    fn takes(&self, role: Role, media: Media<'_>) -> bool {
        let others = ["image/hei", "audio/", "video/", "text/"];
        let is_other = others.iter().any(|start| media.media_type().starts_with(start));
        role != Role::Tool && (media.is_common_image() || media.is_pdf() || is_other)
    }

    fn encode(
        &self,
        request: &ModelRequest<'_>,
        origin: &Origin,
        lacks: &mut Lacks,
    ) -> Encoded<Self::Decoder> {
        let model = request.model.strip_prefix("models/").unwrap_or(request.model);
        Encoded {
            path: vec!["models".into(), format!("{model}:streamGenerateContent")],
            query: Some(("alt", "sse")),
            body: request::body(request, origin, lacks),
            decoder: stream::GeminiDecoder::default(),
        }
    }
}

fn raise(body: &mut Value, setting: &str, from: Value, to: Value) -> bool {
    let value = body.pointer_mut(&format!("/generationConfig/thinkingConfig/{setting}"));
    let Some(value) = value.filter(|value| **value == from) else { return false };
    *value = to;
    true
}
