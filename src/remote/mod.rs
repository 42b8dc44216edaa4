//! Remote agents: servers that speak AG-UI. That protocol stays inside this module.

mod answer;
mod decoder;
mod events;
mod input;
mod order;
mod state;
mod stream;
#[cfg(test)]
mod tests;

pub use answer::{MessageBuilder, QUESTION_TOOL, is_question};
pub use events::{Ending, Interrupt, Update};
pub use input::{RemoteRequest, Resolution};
pub use state::apply_patch;

use crate::{
    config::{Limits, RemoteAgent},
    domain::{Json, Part, ProviderState, REMOTE_MODEL},
    tool::HttpTool,
};

const PROTOCOL: &str = "ag-ui";

pub struct Remote {
    http: HttpTool,
    output_limit: usize,
    pub idempotent: bool,
}

impl Remote {
    pub fn new(name: &str, agent: &RemoteAgent, limits: &Limits) -> anyhow::Result<Self> {
        Ok(Self {
            http: HttpTool::for_agent(name, agent, limits.tool_result_bytes)?,
            output_limit: limits.model_output_bytes,
            idempotent: agent.idempotent,
        })
    }

    /// Wraps what this agent needs back with a part: its ids and its state. It is stored in the message,
    /// so a fork keeps it.
    fn part_state(&self, data: Json) -> Option<ProviderState> {
        (!data.is_empty()).then(|| ProviderState {
            provider: REMOTE_MODEL.into(),
            protocol: PROTOCOL.into(),
            model: self.http.name.clone(),
            data: data.into(),
        })
    }

    fn state_field<'a>(&self, part: &'a Part, key: &str) -> Option<&'a serde_json::Value> {
        let (Part::Text { state, .. } | Part::Reasoning { state, .. } | Part::ToolCall { state, .. }) = part
        else {
            return None;
        };
        let state =
            state.as_ref().filter(|state| state.protocol == PROTOCOL && state.model == self.http.name)?;
        state.data.get(key)
    }
}
