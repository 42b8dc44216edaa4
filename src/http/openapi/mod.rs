//! The OpenAPI document: generated from the handlers, with what they all share filled in here.

mod examples;
mod schemas;

use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use super::{App, error::ErrorBody};
use crate::domain::{Event, EventEnvelope};

/// Routes, with their descriptions.
pub type Routes = OpenApiRouter<App>;

/// The operations whose answers name their run and thread in headers.
const ABOUT_A_RUN: [&str; 9] = [
    "create_run",
    "create_thread_run",
    "replay_run",
    "retry_run",
    "get_run",
    "update_run",
    "cancel_run",
    "answer_actions",
    "stream_run",
];

/// An operation that takes `Runwire-Context` says so with this extension, which the document does not keep.
const STARTS_RUN: &str = "x-starts-run";

const HAS_ETAG: [&str; 6] =
    ["get_agent", "put_agent", "publish_agent", "create_schedule", "get_schedule", "update_schedule"];
const FILTERS_BY_METADATA: [&str; 4] = ["list_schedules", "list_threads", "list_runs", "list_thread_runs"];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Runwire",
        description = "An agent server. Start a run on a thread, and follow each step as Server-Sent Events. \
                       A body is read as JSON whatever its Content-Type, and an empty one is `{}`.",
    ),
    components(schemas(Event, EventEnvelope, ErrorBody))
)]
struct Shared;

pub fn document(routes: Routes) -> Value {
    let mut document = json!(Shared::openapi().merge_from(routes.into_openapi()));
    // OpenAPI has no way to say that a parameter may have slashes.
    let paths = fields(&mut document["paths"]).map(|(path, item)| (path.replace("{*", "{"), item.take()));
    document["paths"] = paths.collect();
    schemas::lay_out(&mut document["components"]["schemas"]);
    add_errors(&mut document["components"]);
    document["components"]["securitySchemes"] = security_schemes();
    for (path, item) in fields(&mut document["paths"]) {
        for (_, operation) in fields(item) {
            complete(path, operation);
        }
    }
    schemas::open_free_form_objects(&mut document);
    examples::add(&mut document);
    document
}

fn add_errors(components: &mut Value) {
    components["responses"] = json!({
        "Error": {
            "description": "An error",
            "content": {"application/json": {"schema": reference("Error")}},
            "headers": {
                "Retry-After": {
                    "description": "On a 429 or 503: the seconds to wait",
                    "schema": {"type": "integer"},
                },
                "WWW-Authenticate": {"description": "On a 401", "schema": {"type": "string"}},
            },
        },
        "OpenAiError": {
            "description": "An error, in OpenAI's shape",
            "content": {"application/json": {"schema": reference("OpenAiError")}},
        },
    });
    let error = json!({
        "type": "object",
        "required": ["message", "type", "param", "code"],
        "properties": {
            "message": {"type": "string"},
            "type": {"type": "string"},
            "param": {"type": ["string", "null"]},
            "code": {"type": "string"},
        },
    });
    components["schemas"]["OpenAiError"] =
        json!({"type": "object", "required": ["error"], "properties": {"error": error}});
}

fn security_schemes() -> Value {
    json!({
        "bearer": {
            "type": "http", "scheme": "bearer",
            "description": "Send `Authorization: Bearer` and an API key, or an end user's JWT. Keys come \
                from `RUNWIRE_API_KEY`, which is an admin's, from `[auth.keys]` in the server's file, or from \
                `POST /v1/keys`. A caller sees only its owner's data, a tenant's admin that tenant's, \
                and the operator's admin all. A server without \
                authentication needs no header.",
        },
        "ticket": {
            "type": "apiKey", "in": "query", "name": "ticket",
            "description": "For EventSource, which cannot send a header: `?ticket=` with one from \
                `POST /v1/threads/{id}/tickets` reads that thread's event streams.",
        },
        "callback": {
            "type": "apiKey", "in": "query", "name": "token",
            "description": "Part of the URL in a deferred call's Runwire-Callback header, or in a tool's file argument.",
        },
    })
}

fn is_among(operation: &Value, ids: &[&str]) -> bool {
    ids.iter().any(|id| operation["operationId"] == *id)
}

fn parameters(operation: &mut Value) -> &mut Vec<Value> {
    if operation["parameters"].is_null() {
        operation["parameters"] = json!([]);
    }
    operation["parameters"].as_array_mut().expect("parameters are a list")
}

fn fields(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

fn reference(schema: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{schema}")})
}

fn complete(path: &str, operation: &mut Value) {
    if path.contains("{id}") {
        let uuid = json!({"type": "string", "format": "uuid"});
        parameters(operation)
            .insert(0, json!({"name": "id", "in": "path", "required": true, "schema": uuid}));
    }
    describe_filters(operation);
    describe_access(path, operation);
    describe_headers(operation);
    describe_frames(path, operation);
    put_readable_content_first(operation);
    let error = if ["openai", "files", "skills", "knowledge"].iter().any(|tag| operation["tags"][0] == *tag) {
        "OpenAiError"
    } else {
        "Error"
    };
    for statuses in ["4XX", "5XX"] {
        // A protocol with an error shape of its own describes these itself.
        if operation["responses"].get(statuses).is_none() {
            operation["responses"][statuses] = json!({"$ref": format!("#/components/responses/{error}")});
        }
    }
}

/// OpenAPI cannot name a family of parameters, but it sends each field of an exploded object as one.
fn describe_filters(operation: &mut Value) {
    if !is_among(operation, &FILTERS_BY_METADATA) {
        return;
    }
    let filters = json!({
        "name": "metadata", "in": "query", "required": false, "style": "form", "explode": true,
        "description": "Filters, each sent as `metadata.KEY=VALUE`. \
                        The names in this object include the `metadata.`.",
        "schema": {
            "type": "object",
            "propertyNames": {"pattern": "^metadata\\."},
            "additionalProperties": {"type": "string"},
        },
        "example": {"metadata.customer": "acme"},
    });
    parameters(operation).push(filters);
}

fn describe_access(path: &str, operation: &mut Value) {
    let is_open = operation["tags"][0] == "sign-in";
    let is_callback = !is_open && (path.ends_with("/callback") || path.ends_with("-link"));
    let is_api = (path.starts_with("/v1/") || path == "/mcp") && !is_open && !is_callback;
    operation["security"] = match path {
        _ if is_callback => json!([{"callback": []}]),
        _ if path.ends_with("/events") => json!([{"bearer": []}, {"ticket": []}]),
        _ if is_api || path == "/metrics" => json!([{"bearer": []}]),
        _ => json!([]),
    };
    if is_api {
        parameters(operation).push(json!({
            "name": "Runwire-Owner", "in": "header", "required": false,
            "schema": {"type": "string", "minLength": 1},
            "description": "With an admin key: act as this owner. Percent-encoded UTF-8.",
        }));
        parameters(operation).push(json!({
            "name": "Runwire-Tenant", "in": "header", "required": false,
            "schema": {"type": "string", "minLength": 1},
            "description": "With the operator's admin key: act inside this tenant. Percent-encoded UTF-8.",
        }));
    }
    if operation.as_object_mut().and_then(|fields| fields.shift_remove(STARTS_RUN)).is_some() {
        parameters(operation).push(json!({
            "name": "Runwire-Context", "in": "header", "required": false, "schema": {"type": "string"},
            "description": "With a key: the run's `context`, as a percent-encoded JSON object.",
        }));
    }
}

fn describe_headers(operation: &mut Value) {
    let about_a_run = is_among(operation, &ABOUT_A_RUN);
    let has_etag = is_among(operation, &HAS_ETAG);
    for (_, response) in fields(&mut operation["responses"]) {
        let headers = &mut response["headers"];
        if has_etag {
            headers["ETag"] =
                json!({"description": "For `If-Match` in a later change", "schema": {"type": "string"}});
        }
        headers["X-Request-Id"] = json!({
            "description": "The request's id in the server's log; yours, if you sent one",
            "required": true,
            "schema": {"type": "string"},
        });
        if about_a_run {
            headers["Runwire-Run-Id"] = json!({"schema": reference("RunId")});
            headers["Runwire-Thread-Id"] = json!({"schema": reference("ThreadId")});
        }
    }
}

/// The schema of an event stream describes one frame, as `itemSchema` does from OpenAPI 3.2 on.
fn describe_frames(path: &str, operation: &mut Value) {
    let Some(stream) = operation.pointer_mut("/responses/200/content/text~1event-stream") else { return };
    // The adapters speak their clients' protocols.
    let mut frame =
        json!({"id": {"type": "string"}, "event": {"type": "string"}, "data": {"type": "string"}});
    if path.starts_with("/v1/runs") || path.starts_with("/v1/threads") {
        frame["id"]["description"] = "`SEQ`, or `TURN:SEQ` in a thread's stream. Send the last one as \
                                      `Last-Event-ID` or `?after=` to resume."
            .into();
        frame["event"]["description"] = "The event's `kind`. Only with `?named=true`.".into();
        frame["data"] = json!({
            "type": "string", "description": "One event, as a line of JSON.",
            "contentMediaType": "application/json", "contentSchema": reference("Event"),
        });
    }
    stream["schema"] = json!({
        "type": "object",
        "description": "One frame of the stream",
        "required": ["data"],
        "properties": frame,
    });
}

/// A generated client reads an answer as the first media type that it knows, and warns if it knows none.
fn put_readable_content_first(operation: &mut Value) {
    let Some(Value::Object(content)) = operation.pointer_mut("/responses/200/content") else { return };
    if let Some(json) = content.shift_remove("application/json") {
        content.shift_insert(0, "application/json".into(), json);
    } else if !content.keys().any(|media_type| media_type.starts_with("text/")) {
        let bytes =
            json!({"type": "string", "format": "binary", "description": "The same answer, read as bytes"});
        content.insert("application/octet-stream".into(), json!({"schema": bytes}));
    }
}
