//! Chat Completions.

use axum::{extract::State, response::Response};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    completion::{Chunks, Completion, wait_for_completion},
    exchange::{self, Exchange},
    input::Inputs,
    tools::Tools,
};
use crate::{
    domain::{self, Effort, Overrides},
    http::{
        App,
        error::ApiResult,
        openapi::Routes,
        protocols::{parse, translate},
    },
    service::{
        Caller,
        responses::{Predecessor, ResponseRequest},
        segment::{SegmentOptions, TextTiming},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_chat_completion))
}

/// The fields that are read, beside `tools`, `tool_choice`, `response_format`, `safety_identifier`, `user`,
/// `parallel_tool_calls`, `stop`, `top_p`, `seed` and the penalties.
#[derive(Deserialize, ToSchema)]
#[schema(as = OpenAiChatRequest)]
struct ChatRequest {
    /// An agent's name.
    model: String,
    #[schema(value_type = Vec<Object>)]
    messages: Vec<Value>,
    stream: Option<bool>,
    temperature: Option<f64>,
    max_tokens: Option<u32>,
    max_completion_tokens: Option<u32>,
    reasoning_effort: Option<Effort>,
    #[schema(value_type = Option<Object>)]
    metadata: Option<domain::Json>,
    /// With `false`, the thread is never listed, and is deleted soon after the run has ended.
    store: Option<bool>,
}

/// Create a chat completion
///
/// Stores only what is new in the history. An approval is waited for, and given through `/v1/runs/{id}/actions`.
#[utoipa::path(post, path = "/v1/chat/completions", tag = "openai", request_body = ChatRequest,
    extensions(("x-starts-run" = json!(true))),
    params(("Idempotency-Key" = Option<String>, Header)),
    responses((status = 200, description = "A completion, or its chunks", content((Object = "application/json"), (String = "text/event-stream")))))]
async fn create_chat_completion(
    State(app): State<App>,
    caller: Caller,
    exchange: Exchange<ChatRequest>,
) -> ApiResult<Response> {
    let Exchange { body, raw, idempotency, fingerprint, is_retry } = exchange;
    let mut inputs = Inputs::default();
    for (index, message) in body.messages.iter().enumerate() {
        inputs.push(&format!("messages[{index}]"), message)?;
    }
    let mut tools = Tools::read(&raw["tools"])?;
    let overrides = Overrides {
        additional_instructions: inputs.joined_instructions(None),
        temperature: body.temperature,
        max_tokens: body.max_completion_tokens.or(body.max_tokens),
        // OpenRouter's clients send the second form.
        reasoning: body.reasoning_effort.or(parse("reasoning.effort", &raw["reasoning"]["effort"])?),
        response_schema: exchange::response_schema("response_format", &raw["response_format"])?,
        ..Overrides::default()
    };
    let mut run = exchange::run_request(body.model, overrides, &raw, &mut tools)?;
    run.options.approvals_apart = true;
    run.options.is_temporary = body.store == Some(false);
    let slot = (body.stream == Some(true)).then(|| app.capacity.stream(&caller.owner)).transpose()?;
    let timing = match (&slot, &run.overrides.response_schema) {
        (_, Some(_)) => TextTiming::LastAnswer,
        (Some(_), None) => TextTiming::AppendOnly,
        (None, None) => TextTiming::WholeCalls,
    };
    let request = ResponseRequest {
        run,
        metadata: body.metadata.unwrap_or_default(),
        predecessor: Predecessor::InHistory,
        messages: inputs.messages,
        approvals: vec![],
        settings: domain::Json::new(),
        store: false,
        fingerprint,
        is_retry,
        idempotency: idempotency.key(&caller),
    };
    let response = app.service.create_response(&caller, request).await?;
    let with_usage = raw["stream_options"]["include_usage"] == true;
    drop((idempotency, raw, body.messages));

    let completion = Completion::new(response.id, response.created_at, response.run.agent.clone());
    let options = SegmentOptions { timing, waits_for_approvals: true, ..SegmentOptions::default() };
    let segment = app.service.read_response(&caller, response, options);
    match slot {
        Some(slot) => Ok(translate::respond(&app, slot, segment, Chunks::new(completion, tools, with_usage))),
        None => wait_for_completion(segment, completion, &tools).await,
    }
}
