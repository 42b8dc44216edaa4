//! Anthropic's Messages API.

mod conversation;
mod output_format;
mod request;
mod stream;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    ModelRequest,
    wire::{Encoded, Lacks, Loss, Media, Origin, Wire, Workaround, elements, elements_mut, remove, without},
};
use crate::domain::Role;

#[derive(Default, Serialize, Deserialize)]
pub struct Anthropic;

impl Wire for Anthropic {
    const NAME: &str = "anthropic";
    const KEY_HEADER: (&str, &str) = ("x-api-key", "");
    const HEADERS: &[(&str, &str)] = &[("anthropic-version", "2023-06-01")];
    const VERSION: Option<&str> = Some("v1");
    const WORKAROUNDS: &[Workaround] = &[
        Workaround::NO_TEMPERATURE,
        Workaround { signs: &["temperature", "deprecated"], ..Workaround::NO_TEMPERATURE },
        without!("top_p"),
        Workaround {
            signs: &["tool_choice", "support|forces tool use"],
            apply: stop_forcing,
            loss: Loss::Setting("`tool_choice` is sent as auto"),
        },
        // Some models always think.
        Workaround {
            signs: &["thinking", "disabled"],
            apply: |body| body["thinking"]["type"] == "disabled" && remove(body, "thinking").is_some(),
            loss: Loss::Setting("`reasoning` is not turned off"),
        },
        Workaround {
            signs: &["signature", "thinking"],
            apply: strip_thinking,
            loss: Loss::State("earlier reasoning is left out"),
        },
        // The container has expired. Without its id, the provider makes a new one.
        Workaround {
            signs: &["container"],
            apply: |body| remove(body, "container").is_some(),
            loss: Loss::State("the container with earlier code's files is left out"),
        },
    ];

    type Decoder = stream::MessagesDecoder;

    fn takes(&self, role: Role, media: Media<'_>) -> bool {
        role != Role::Assistant && (media.is_common_image() || media.is_pdf())
    }

    fn encode(
        &self,
        request: &ModelRequest<'_>,
        origin: &Origin,
        lacks: &mut Lacks,
    ) -> Encoded<Self::Decoder> {
        let (body, prefix) = request::body(request, origin, lacks);
        Encoded {
            path: vec!["messages".into()],
            query: None,
            body,
            decoder: stream::MessagesDecoder::new(prefix),
        }
    }
}

/// The latest models cannot be made to call a tool.
fn stop_forcing(body: &mut Value) -> bool {
    let Some(choice) = body.get_mut("tool_choice").filter(|it| it["type"] == "any" || it["type"] == "tool")
    else {
        return false;
    };
    remove(choice, "name");
    choice["type"] = "auto".into();
    true
}

fn is_thinking(block: &Value) -> bool {
    block["type"] == "thinking" || block["type"] == "redacted_thinking"
}

/// A signature that is refused once, as after a change of account, would fail its thread for ever.
fn strip_thinking(body: &mut Value) -> bool {
    let mut changed = false;
    for message in elements_mut(body.get_mut("messages")) {
        if let Some(Value::Array(content)) = message.get_mut("content") {
            changed |= content.extract_if(.., |block| is_thinking(block)).count() > 0;
        }
    }
    if let Some(messages) = body["messages"].as_array_mut() {
        messages.retain(|message| !elements(&message["content"]).is_empty());
    }
    changed
}
