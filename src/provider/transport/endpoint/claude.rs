//! Where the clouds depart from Anthropic's own Messages API.

use serde_json::{Value, json};

use crate::{
    config::Vendor,
    domain::Attachment,
    provider::wire::{Encoded, elements_mut, remove},
};

/// Claude on a cloud does not fetch an attachment from its URL.
pub fn is_reachable(attachment: &Attachment, claude_on: Option<Vendor>) -> bool {
    attachment.data.is_some() || claude_on.is_none()
}

/// Vertex AI takes the model in the path, and the API's version in the body.
pub fn for_vertex<D>(request: &mut Encoded<D>) {
    let model = remove(&mut request.body, "model").unwrap_or_default();
    request.path = vec!["models".into(), format!("{}:streamRawPredict", model.as_str().unwrap_or_default())];
    request.body["anthropic_version"] = "vertex-2023-10-16".into();
}

/// Bedrock refuses a top-level `cache_control`, which stands for one on the last block that can hold it.
pub fn for_bedrock(body: &mut Value) {
    let Some(marker) = remove(body, "cache_control") else { return };
    let Some(message) = elements_mut(body.get_mut("messages")).last() else { return };
    if message["content"].is_string() {
        message["content"] = json!([{"type": "text", "text": message["content"]}]);
    }
    let can_hold =
        |block: &&mut Value| block["type"].as_str().is_some_and(|kind| !kind.ends_with("thinking"));
    if let Some(block) = elements_mut(message.get_mut("content")).filter(can_hold).last() {
        block["cache_control"] = marker;
    }
}
