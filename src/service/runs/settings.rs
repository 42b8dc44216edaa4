//! What a run's request has set, which the run itself does not show.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    domain::{CallSettings, Effort, Json, Run, ToolSpec},
    service::{Caller, Result, Service, rights::Right},
};

/// Each has the name that it has when a run is started, and is left out unless the request had it. That goes for
/// `tool_choice`, `top_p` and the other settings of a model call too.
#[derive(Serialize, ToSchema)]
#[schema(as = RunSettings)]
pub struct RequestedSettings {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    context: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    additional_instructions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tools: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    client_tools: Vec<ToolSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    response_schema: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tokens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_iterations: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning: Option<Effort>,
    #[serde(flatten)]
    #[schema(ignore)]
    call: CallSettings,
}

impl Service {
    pub async fn run_settings(&self, caller: &Caller, run: &Run) -> Result<RequestedSettings> {
        const WHAT: &str = "reading a run's settings";
        caller.ensure(Right::UseBackendSettings, WHAT)?;
        caller.ensure_may_use_settings(run.set_by, WHAT)?;
        let _memory = self.hold_input_of(run)?;
        let spec = self.store.run_spec(run.id).await?;
        let asked = spec.overrides();
        Ok(RequestedSettings {
            context: spec.context,
            model: asked.model,
            instructions: asked.instructions,
            additional_instructions: asked.additional_instructions,
            tools: asked.only_tools,
            client_tools: asked.client_tools,
            response_schema: asked.response_schema,
            temperature: asked.temperature,
            max_tokens: asked.max_tokens,
            max_iterations: asked.max_iterations,
            reasoning: asked.reasoning,
            call: asked.call,
        })
    }
}
