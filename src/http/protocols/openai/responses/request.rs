//! Reading a request of Responses.

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{read::so_far, wire::parse_id};
use crate::{
    domain::{Effort, Json, Overrides},
    http::{
        App,
        error::{ApiError, ApiResult},
        protocols::openai::{
            conversations::thread_of,
            exchange::{self, Exchange},
            input::Inputs,
            tools::Tools,
        },
        protocols::parse,
    },
    service::{
        Caller, Error,
        responses::{Predecessor, Response, ResponseId, ResponseRequest},
    },
};

/// The fields that are read, beside `tools`, `tool_choice`, `text.format`, `safety_identifier`, `user`,
/// `parallel_tool_calls` and `top_p`.
#[derive(Deserialize, ToSchema)]
#[schema(as = OpenAiResponseRequest)]
pub struct CreateResponse {
    /// An agent's name.
    model: String,
    /// A string, or a list of items.
    #[serde(default)]
    input: Value,
    /// Follows the agent's own.
    instructions: Option<String>,
    previous_response_id: Option<String>,
    /// An id, or an object with one.
    #[serde(default)]
    conversation: Value,
    temperature: Option<f64>,
    max_output_tokens: Option<u32>,
    #[schema(inline)]
    reasoning: Option<Reasoning>,
    #[schema(value_type = Option<Object>)]
    metadata: Option<Json>,
    store: Option<bool>,
    pub background: Option<bool>,
    pub stream: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
struct Reasoning {
    effort: Option<Effort>,
}

pub async fn find(app: &App, caller: &Caller, id: &str) -> ApiResult<Response> {
    Ok(app.service.response(caller, response_id(id)?).await?)
}

fn response_id(id: &str) -> Result<ResponseId, Error> {
    parse_id(id).ok_or(Error::NotFound("response"))
}

pub async fn read(
    app: &App,
    caller: &Caller,
    exchange: &Exchange<CreateResponse>,
) -> ApiResult<ResponseRequest> {
    let Exchange { body, raw, .. } = exchange;
    if body.background == Some(true) && body.store == Some(false) {
        return Err(ApiError::invalid("background: needs `store`, or the response could never be retrieved"));
    }
    let conversation = body.conversation.get("id").unwrap_or(&body.conversation);
    let conversation_id: Option<String> = parse("conversation", conversation)?;
    let predecessor = match (&body.previous_response_id, conversation_id) {
        (Some(_), Some(_)) => {
            return Err(ApiError::invalid("conversation: cannot be combined with previous_response_id"));
        }
        (Some(id), None) => Predecessor::Response(response_id(id)?),
        (None, Some(id)) => Predecessor::Thread(Box::new(thread_of(app, caller, &id).await?)),
        (None, None) => Predecessor::InHistory,
    };
    let inputs = inputs(app, caller, &body.input).await?;
    let declared = declared_tools(raw);
    let overrides = Overrides {
        additional_instructions: inputs.joined_instructions(body.instructions.as_deref()),
        temperature: body.temperature,
        max_tokens: body.max_output_tokens,
        reasoning: body.reasoning.as_ref().and_then(|reasoning| reasoning.effort),
        response_schema: exchange::response_schema("text.format", &raw["text"]["format"])?,
        ..Overrides::default()
    };
    let mut run = exchange::run_request(body.model.clone(), overrides, raw, &mut Tools::read(&declared)?)?;
    run.options.is_temporary = body.store == Some(false);
    Ok(ResponseRequest {
        run,
        metadata: body.metadata.clone().unwrap_or_default(),
        predecessor,
        messages: inputs.messages,
        approvals: inputs.approvals,
        settings: settings(raw, declared, conversation),
        store: body.store != Some(false),
        fingerprint: exchange.fingerprint.clone(),
        is_retry: exchange.is_retry,
        idempotency: exchange.idempotency.key(caller),
    })
}

async fn inputs(app: &App, caller: &Caller, input: &Value) -> ApiResult<Inputs> {
    let items: Vec<Value> = match input {
        Value::Null => vec![],
        Value::String(text) => vec![json!({"role": "user", "content": text})],
        items => parse("input", items)?,
    };
    let mut inputs = Inputs::default();
    let mut outputs: Vec<Value> = Vec::new();
    for (index, mut item) in items.iter().enumerate() {
        if let (Some("item_reference"), Some(id)) = (item["type"].as_str(), item["id"].as_str()) {
            if outputs.iter().all(|output| output["id"] != id) {
                let response = so_far(app, caller, find(app, caller, id).await?).await?;
                outputs = response.output.iter().map(|item| json!(item)).collect();
            }
            item = outputs.iter().find(|output| output["id"] == id).ok_or(Error::NotFound("item"))?;
        }
        inputs.push(&format!("input[{index}]"), item)?;
    }
    Ok(inputs)
}

/// Some clients put their tools in an item of the input.
fn declared_tools(raw: &Value) -> Value {
    let mut tools = raw.get("tools").cloned().unwrap_or_else(|| json!([]));
    let items =
        raw["input"].as_array().into_iter().flatten().filter(|item| item["type"] == "additional_tools");
    if let Some(tools) = tools.as_array_mut() {
        tools.extend(items.filter_map(|item| item["tools"].as_array()).flatten().cloned());
    }
    tools
}

/// What a response shows of its request, with the protocol's defaults for the rest.
fn settings(raw: &Value, tools: Value, conversation: &Value) -> Json {
    let defaults = json!({
        "instructions": null, "previous_response_id": null, "tools": [], "tool_choice": "auto", "parallel_tool_calls": true,
        "temperature": 1.0, "top_p": 1.0, "presence_penalty": 0.0, "frequency_penalty": 0.0, "top_logprobs": 0,
        "max_output_tokens": null, "max_tool_calls": null, "truncation": "disabled", "store": true, "background": false,
        "service_tier": "default", "metadata": {}, "safety_identifier": null, "prompt_cache_key": null,
    });
    let sent_or = |(key, default): (&String, &Value)| (key.clone(), raw.get(key).unwrap_or(default).clone());
    let mut settings: Json = defaults.as_object().into_iter().flatten().map(sent_or).collect();
    settings["tools"] = tools;
    let tools = settings["tools"].as_array_mut().into_iter().flatten();
    for tool in tools.filter(|tool| tool["type"] == "function") {
        // Indexing adds a null where one is missing.
        for key in ["description", "parameters", "strict"] {
            _ = &mut tool[key];
        }
    }
    let mut format = raw["text"]["format"].as_object().cloned().unwrap_or_default();
    if format.entry("type").or_insert("text".into()) == "json_schema" {
        format.entry("description").or_insert(Value::Null);
        format.entry("strict").or_insert(false.into());
    }
    settings.insert("text".into(), json!({"format": format}));
    let reasoning = json!({"effort": raw["reasoning"]["effort"], "summary": raw["reasoning"]["summary"]});
    settings.insert("reasoning".into(), reasoning);
    settings.insert("conversation".into(), conversation.as_str().map(|id| json!({"id": id})).into());
    settings
}
