//! How a provider's client turns a request into a body, as data that can be stored.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::Vendor;

/// The default is that of a model without a protocol.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Encoding {
    pub(super) protocol: String,
    /// The protocol's variant for this server.
    pub(super) wire: Value,
    /// The cloud, if this is its Messages API and that differs from Anthropic's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) claude_on: Option<Vendor>,
}
