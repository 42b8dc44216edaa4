//! What the two protocols' requests share.

use axum::extract::{FromRequest, Request};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    domain::{Json, ToolSpec, to_stored},
    http::{
        App,
        error::{ApiError, ApiResult},
        extract::body::{Creation, Idempotency},
        protocols::translate::parse,
    },
};

/// A body, as it came and as `T`, and whether it has come before.
pub struct Exchange<T> {
    pub body: T,
    pub raw: Value,
    pub idempotency: Idempotency,
    pub fingerprint: Vec<u8>,
    pub is_retry: bool,
}

impl<T: DeserializeOwned> FromRequest<App> for Exchange<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> ApiResult<Self> {
        let is_retry = request.headers().get("x-stainless-retry-count").is_some_and(|count| count != "0");
        let path = request.uri().path().to_owned();
        let Creation::<Value>(mut raw, idempotency) = Creation::from_request(request, app).await?;
        let fingerprint = Sha256::digest(to_stored(&(path, &raw))).to_vec();
        // Clients send null for what they mean to leave out.
        raw.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        refuse_unsupported(&raw)?;
        Ok(Self { body: parse("", &raw)?, raw, idempotency, fingerprint, is_retry })
    }
}

/// Parameters that would change the answer's meaning, unless they have their default. Others that are not
/// read, such as `top_p`, are harmless.
fn refuse_unsupported(body: &Value) -> ApiResult<()> {
    let defaults = [
        ("n", json!([1])),
        ("stop", json!([[], ""])),
        ("logprobs", json!([false])),
        ("top_logprobs", json!([0])),
        ("logit_bias", json!([{}])),
        ("modalities", json!([["text"]])),
        ("tool_choice", json!(["auto", "none"])),
        ("functions", json!([[]])),
    ];
    let never =
        ["audio", "function_call", "web_search_options", "max_tool_calls", "prompt", "context_management"]
            .map(|name| (name, json!([])));
    for (name, allowed) in defaults.into_iter().chain(never) {
        if let Some(value) = body.get(name)
            && !allowed.as_array().is_some_and(|allowed| allowed.contains(value))
        {
            let fix = if allowed == json!([]) {
                "leave it out".into()
            } else {
                format!("leave it out, or use one of {allowed}")
            };
            return Err(ApiError::invalid(format!("{name}: this value is not supported; {fix}")));
        }
    }
    Ok(())
}

#[derive(Deserialize)]
struct Function {
    name: String,
    description: Option<String>,
    parameters: Option<Json>,
}

/// Function tools, in either protocol's shape.
pub fn client_tools(body: &Value) -> ApiResult<Vec<ToolSpec>> {
    let mut specs = Vec::new();
    let tools: Vec<Value> = body.get("tools").map_or(Ok(vec![]), |tools| parse("tools", tools))?;
    for (index, tool) in tools.iter().enumerate() {
        let field = format!("tools[{index}]");
        match tool["type"].as_str() {
            Some("function") => {
                let Function { name, description, parameters } =
                    parse(&field, tool.get("function").unwrap_or(tool))?;
                let parameters = parameters
                    .filter(|schema| !schema.is_empty())
                    .map_or_else(ToolSpec::no_parameters, Value::Object);
                specs.push(ToolSpec { name, description: description.unwrap_or_default(), parameters });
            }
            // The Agents SDK answers an approval only for a server that it has declared.
            Some("mcp") if tool["server_label"] == SERVER_LABEL => {}
            _ => {
                return Err(ApiError::invalid(format!(
                    "{field}.type: only `function` is supported; other tools belong to the agent"
                )));
            }
        }
    }
    Ok(if body["tool_choice"] == "none" { vec![] } else { specs })
}

/// Whom the request is for, among the people that a key serves.
pub fn person(body: &Value) -> ApiResult<Option<String>> {
    let named = ["safety_identifier", "user"]
        .into_iter()
        .find(|field| body.get(field).is_some_and(|name| name != ""));
    named.map(|field| parse(field, &body[field])).transpose()
}

/// Names this server in an approval request.
pub const SERVER_LABEL: &str = "runwire";

/// From `response_format` or `text.format`.
pub fn response_schema(field: &str, format: &Value) -> ApiResult<Option<Value>> {
    let schema =
        format.get("json_schema").unwrap_or(format).get("schema").filter(|schema| schema.is_object());
    match (format["type"].as_str(), schema) {
        (Some("text"), _) => Ok(None),
        (None, _) if format.is_null() => Ok(None),
        (Some("json_object"), _) => Ok(Some(json!({"type": "object"}))),
        (Some("json_schema"), Some(schema)) => Ok(Some(schema.clone())),
        _ => Err(ApiError::invalid(format!(
            "{field}: must be of the type text, json_object, or json_schema with a `schema`"
        ))),
    }
}
