//! An agent's card.

use axum::{Json, extract::State, http::HeaderMap};
use serde_json::{Value, json};
use utoipa_axum::routes;

use crate::{
    http::{App, error::ApiResult, extract::path::Segments, openapi::Routes, own_url::own_url},
    service::Caller,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_a2a_card))
}

/// Get an agent's A2A card
///
/// It needs a key or token as any route does, since a name may mean another agent to each tenant.
#[utoipa::path(get, path = "/v1/agents/{name}/a2a/.well-known/agent-card.json", tag = "adapters",
    params(("name" = String, Path, description = "The agent")),
    responses((status = 200, description = "The card", body = Object)))]
async fn get_a2a_card(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    headers: HeaderMap,
) -> ApiResult<Json<Value>> {
    let agent = app.service.agent_summary(&caller, &name).await?;
    let url = format!("{}/v1/agents/{name}/a2a", own_url(&app.config, &headers));
    let mut card = json!({
        "name": name,
        "description": agent.description,
        "version": agent.version.map_or(env!("CARGO_PKG_VERSION").into(), |version| version.to_string()),
        "supportedInterfaces": [{"url": url, "protocolBinding": "JSONRPC", "protocolVersion": a2a::VERSION}],
        "capabilities": {"streaming": true, "pushNotifications": false, "extendedAgentCard": false},
        // Which files work depends on the model, so none is promised.
        "defaultInputModes": ["text/plain", "application/json"],
        "defaultOutputModes": [if agent.is_structured { "application/json" } else { "text/plain" }],
        "skills": [{"id": name, "name": name, "description": agent.description, "tags": ["agent"]}],
    });
    if app.config.auth.is_on() {
        card["securitySchemes"] = json!({"bearer": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}});
        card["securityRequirements"] = json!([{"schemes": {"bearer": {"list": []}}}]);
    }
    Ok(Json(card))
}
