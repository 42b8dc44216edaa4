//! The OpenAPI document: generated from the handlers, with what they all share filled in here.

use axum::{Json, http::header, response::IntoResponse};
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{App, error::ErrorBody};
use crate::domain::{Event, EventEnvelope};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(spec_as_yaml)).routes(routes!(spec_as_json))
}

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

/// This document, as YAML
#[utoipa::path(get, path = "/openapi.yaml", tag = "server",
    responses((status = 200, description = "The document", content(("application/yaml")))))]
async fn spec_as_yaml() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/yaml")], yaml_serde::to_string(&document()).expect("JSON is YAML"))
}

/// This document, as JSON
#[utoipa::path(get, path = "/openapi.json", tag = "server",
    responses((status = 200, description = "The document", body = Object)))]
async fn spec_as_json() -> Json<Value> {
    Json(document())
}

fn document() -> Value {
    let mut document = json!(Shared::openapi().merge_from(super::api().into_openapi()));
    name_each_kind(&mut document["components"]["schemas"]);
    document["components"]["responses"] = json!({
        "Error": {"description": "An error", "content": {"application/json": {"schema": reference("Error")}}},
    });
    for (path, item) in fields(&mut document["paths"]) {
        for (_, operation) in fields(item) {
            complete(path, operation);
        }
    }
    document
}

fn fields(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

fn reference(schema: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{schema}")})
}

fn complete(path: &str, operation: &mut Value) {
    if path.contains("{id}") {
        let id = json!({"name": "id", "in": "path", "required": true, "schema": {"type": "string", "format": "uuid"}});
        let others = operation["parameters"].as_array().into_iter().flatten().cloned();
        operation["parameters"] = std::iter::once(id).chain(others).collect();
    }
    if path.starts_with("/v1/") || path == "/readyz" {
        for statuses in ["4XX", "5XX"] {
            operation["responses"][statuses] = json!({"$ref": "#/components/responses/Error"});
        }
    }
}

/// Makes `Event` a union of named schemas, tagged by `kind`, which code generators turn into a sum type.
fn name_each_kind(schemas: &mut Value) {
    let variants = schemas["Event"]["oneOf"].take();
    let (mut members, mut mapping) = (Vec::new(), json!({}));
    for (kind, variant) in Event::KINDS.iter().zip(variants.as_array().into_iter().flatten()) {
        let name: String =
            kind.split('_').chain(["event"]).map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let mut variant = variant.clone();
        let description = variant.as_object_mut().and_then(|variant| variant.shift_remove("description"));
        schemas[&name] = json!({"description": description, "allOf": [reference("EventEnvelope"), variant]});
        mapping[kind] = reference(&name)["$ref"].take();
        members.push(reference(&name));
    }
    schemas["Event"] = json!({
        "description": "The `data` of a frame. Ignore kinds and fields that you do not know.",
        "oneOf": members,
        "discriminator": {"propertyName": "kind", "mapping": mapping},
    });
}
