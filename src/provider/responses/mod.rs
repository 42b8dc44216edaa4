//! OpenAI's Responses API, used without server-side storage: every request carries the whole thread.

mod request;
mod stream;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    ModelRequest,
    wire::{Encoded, Lacks, Loss, Media, Origin, Wire, Workaround, openai, remove, without},
};
use crate::domain::Role;

/// Beside PDF, `input_file` takes the media types that start with one of these.
const DOCUMENTS: &[&str] = &[
    "application/vnd.openxmlformats-officedocument.",
    "application/vnd.oasis.opendocument.text",
    "application/vnd.ms-excel",
    "application/vnd.ms-powerpoint",
    "application/msword",
    "application/rtf",
    "text/",
];

#[derive(Default, Serialize, Deserialize)]
pub struct Responses;

impl Wire for Responses {
    const NAME: &str = "openai-responses";
    const WORKAROUNDS: &[Workaround] = &[
        Workaround::NO_TEMPERATURE,
        without!("top_p"),
        without!("parallel_tool_calls"),
        openai::NO_TOOL_CHOICE,
        openai::NO_BREAKPOINT,
        Workaround {
            signs: &["verified", "reasoning summaries"],
            apply: |body| {
                body.get_mut("reasoning").and_then(|reasoning| remove(reasoning, "summary")).is_some()
            },
            loss: Loss::Setting("summaries of the reasoning are not asked for"),
        },
        Workaround::lossless(&["encrypted content is not supported"], |body| {
            remove(body, "include").is_some()
        }),
        Workaround {
            signs: &["encrypted content", "could not be"],
            apply: forget_output,
            loss: Loss::State("earlier reasoning is left out"),
        },
        Workaround {
            signs: &["container", "expired"],
            apply: forget_output,
            loss: Loss::State("earlier reasoning and code are left out"),
        },
    ];

    type Decoder = stream::ResponsesDecoder;

    fn takes(&self, role: Role, media: Media<'_>) -> bool {
        let is_document = DOCUMENTS.iter().any(|start| media.media_type().starts_with(start));
        role != Role::Assistant && (media.is_common_image() || media.is_pdf() || is_document)
    }

    fn encode(
        &self,
        request: &ModelRequest<'_>,
        origin: &Origin,
        lacks: &mut Lacks,
    ) -> Encoded<Self::Decoder> {
        Encoded {
            path: vec!["responses".into()],
            query: None,
            body: request::body(request, origin, lacks),
            decoder: stream::ResponsesDecoder::new(request.max_tokens),
        }
    }
}

/// A thread may hold reasoning that another account encrypted, or a call whose container has expired.
/// It can go on without those items, and without the ids that tie other items to them.
fn forget_output(body: &mut Value) -> bool {
    let Some(input) = body["input"].as_array_mut() else { return false };
    let before = input.len();
    input.retain_mut(|item| {
        remove(item, "id").is_none() || item["type"] == "message" || item["type"] == "function_call"
    });
    input.len() < before
}
