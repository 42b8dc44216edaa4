//! Chat Completions.

use std::fmt::Display;

use async_stream::stream;
use axum::{Json, extract::State, response::IntoResponse};
use bytes::Bytes;
use futures_util::Stream;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{
    error::{run_failed, server_error},
    exchange::{self, Exchange},
    input::Inputs,
    output::{Ending, Output, OutputReader, Pace},
    tools::{CUSTOM_INPUT, Tools},
};
use crate::{
    domain::{self, Effort, PendingAction, RunSpec, StopReason, Usage},
    http::{
        App,
        error::ApiResult,
        headers::id_headers,
        middleware::outage,
        openapi::{Routes, routes},
        protocols::translate::{CUT_SHORT, parse},
        stream::sse,
    },
    service::{
        Caller, Error,
        responses::{Basis, Response, ResponseRequest},
    },
};

pub fn routes() -> Routes {
    routes!(create_chat_completion)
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
    params(("Idempotency-Key" = Option<String>, Header)),
    responses((status = 200, description = "A completion, or its chunks", content((Object = "application/json"), (String = "text/event-stream")))))]
async fn create_chat_completion(
    State(app): State<App>,
    caller: Caller,
    exchange: Exchange<ChatRequest>,
) -> ApiResult<axum::response::Response> {
    let Exchange { body, raw, idempotency, fingerprint, is_retry } = exchange;
    let mut inputs = Inputs::default();
    for (index, message) in body.messages.iter().enumerate() {
        inputs.push(&format!("messages[{index}]"), message)?;
    }
    let mut tools = Tools::read(&raw["tools"])?;
    let spec = RunSpec {
        agent: Some(body.model),
        additional_instructions: inputs.joined_instructions(None),
        temperature: body.temperature,
        max_tokens: body.max_completion_tokens.or(body.max_tokens),
        // OpenRouter's clients send the second form.
        reasoning: body.reasoning_effort.or(parse("reasoning.effort", &raw["reasoning"]["effort"])?),
        approvals_apart: true,
        response_schema: exchange::response_schema("response_format", &raw["response_format"])?,

        is_temporary: body.store == Some(false),
        ..exchange::common_spec(&raw, &mut tools)?
    };
    let slot = (body.stream == Some(true)).then(|| app.capacity.stream(&caller.owner)).transpose()?;
    let pace = match (&slot, &spec.response_schema) {
        (_, Some(_)) => Pace::Last,
        (Some(_), None) => Pace::Live,
        (None, None) => Pace::ByCall,
    };
    let request = ResponseRequest {
        spec,
        metadata: body.metadata.unwrap_or_default(),
        basis: Basis::History,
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

    let mut output = OutputReader::new(&app, &response, pace);
    output.waits_for_approvals = true;
    let answer = match slot {
        Some(slot) => sse::respond_bare(
            &app,
            slot,
            chunks(envelope(&response, "chat.completion.chunk"), output, tools, with_usage),
        ),
        None => whole(envelope(&response, "chat.completion"), output, &tools).await?,
    };
    Ok((id_headers(&response.run), answer).into_response())
}

fn envelope(response: &Response, object: &str) -> Value {
    let id = format!("chatcmpl-{}-{}", response.id.run, response.id.after_seq);
    json!({"id": id, "object": object, "created": response.created_at.0.timestamp(), "model": response.run.agent})
}

/// The text is the run's last answer.
async fn whole(
    mut completion: Value,
    mut output: OutputReader,
    tools: &Tools,
) -> ApiResult<axum::response::Response> {
    outage::exempt_from_outage_deadline();
    let mut message = json!({"role": "assistant", "content": null, "refusal": null});
    loop {
        for piece in output.next().await.ok_or(Error::Draining)? {
            match piece {
                Output::Reasoning(_, text) => message["reasoning_content"] = text.into(),
                Output::Text(_, text) => message["content"] = text.into(),
                Output::End(ending) => {
                    let (finish_reason, calls) = match finish(ending, tools) {
                        Ok(finished) => finished,
                        Err(error) => return Ok(run_failed(error)),
                    };
                    if !calls.is_empty() {
                        message["tool_calls"] = calls.into();
                    }
                    completion["choices"] = json!([{"index": 0, "message": message, "logprobs": null, "finish_reason": finish_reason}]);
                    completion["usage"] = usage(output.usage);
                    return Ok(Json(completion).into_response());
                }
            }
        }
    }
}

/// A chunk's `delta` with a piece of text. Typed, since there is one for every token.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Delta {
    Content(String),
    ReasoningContent(String),
}

/// Writes chunks that share their first fields.
struct ChunkFrames {
    opening: String,
    out: Vec<u8>,
}

impl ChunkFrames {
    fn new(envelope: &Value) -> Self {
        let fields = envelope.to_string();
        let opening = format!(r#"data: {},"choices":[{{"index":0,"delta":"#, fields.trim_end_matches('}'));
        Self { opening, out: Vec::new() }
    }

    fn push(&mut self, delta: impl Serialize, finish_reason: Option<&str>) {
        self.out.extend_from_slice(self.opening.as_bytes());
        serde_json::to_writer(&mut self.out, &delta).expect("deltas serialize");
        self.out.extend_from_slice(br#","finish_reason":"#);
        serde_json::to_writer(&mut self.out, &finish_reason).expect("strings serialize");
        self.out.extend_from_slice(b"}]}\n\n");
    }

    fn push_data(&mut self, data: impl Display) {
        self.out.extend_from_slice(format!("data: {data}\n\n").as_bytes());
    }

    fn take(&mut self) -> Bytes {
        std::mem::take(&mut self.out).into()
    }
}

fn chunks(
    envelope: Value,
    mut output: OutputReader,
    tools: Tools,
    with_usage: bool,
) -> impl Stream<Item = Bytes> {
    let mut frames = ChunkFrames::new(&envelope);
    stream! {
        frames.push(json!({"role": "assistant", "content": ""}), None);
        let (mut speaking, mut ending) = (None, None);
        while ending.is_none() {
            if !frames.out.is_empty() {
                yield frames.take();
            }
            let Some(pieces) = output.next().await else { break };
            for piece in pieces {
                match piece {
                    Output::Reasoning(_, text) => frames.push(Delta::ReasoningContent(text), None),
                    Output::Text(call, mut text) => {
                        // What the model says before and after a tool call is one message here.
                        if speaking.replace(call).is_some_and(|earlier| earlier != call) {
                            text.insert_str(0, "\n\n");
                        }
                        frames.push(Delta::Content(text), None);
                    }
                    Output::End(end) => ending = Some(end),
                }
            }
        }
        match ending.map_or_else(|| Err(server_error("unavailable", CUT_SHORT)), |ending| finish(ending, &tools)) {
            Ok((finish_reason, calls)) => {
                for (index, mut call) in calls.into_iter().enumerate() {
                    call["index"] = index.into();
                    frames.push(json!({"tool_calls": [call]}), None);
                }
                frames.push(json!({}), Some(finish_reason));
                if with_usage {
                    let mut last = envelope;
                    (last["choices"], last["usage"]) = (json!([]), usage(output.usage));
                    frames.push_data(last);
                }
                frames.push_data("[DONE]");
            }
            Err(error) => frames.push_data(json!({"error": error})),
        }
        yield frames.take();
    }
}

/// The finish reason and the calls that the client is to run, or an error.
fn finish(ending: Ending, tools: &Tools) -> Result<(&'static str, Vec<Value>), Value> {
    let call = |PendingAction { tool_call_id: id, tool_name: name, arguments, .. }| {
        if tools.declared(&name).is_custom {
            return json!({"id": id, "type": "custom", "custom": {"name": name, "input": arguments.get(CUSTOM_INPUT)}});
        }
        json!({"id": id, "type": "function", "function": {"name": name, "arguments": json!(arguments).to_string()}})
    };
    match ending {
        Ending::Paused(actions) => Ok(("tool_calls", actions.into_iter().map(call).collect())),
        Ending::Completed(StopReason::Length | StopReason::IterationLimit | StopReason::Budget) => {
            Ok(("length", vec![]))
        }
        Ending::Completed(StopReason::Refusal | StopReason::ContentFilter) => Ok(("content_filter", vec![])),
        Ending::Completed(_) => Ok(("stop", vec![])),
        Ending::Cancelled => Err(server_error("cancelled", "the run was cancelled")),
        Ending::Failed { code, message } => Err(server_error(code, &message)),
    }
}

fn usage(usage: Usage) -> Value {
    json!({
        "prompt_tokens": usage.prompt_tokens.unwrap_or(0),
        "completion_tokens": usage.completion_tokens.unwrap_or(0),
        "total_tokens": usage.total_tokens.unwrap_or(0),
        "prompt_tokens_details": {"cached_tokens": usage.cache_read_tokens.unwrap_or(0)},
        "completion_tokens_details": {"reasoning_tokens": usage.reasoning_tokens.unwrap_or(0)},
    })
}
