//! Every route that the OpenAPI document describes, and the two that serve the document.

use std::sync::LazyLock;

use axum::{Json, http::header, response::IntoResponse};
use serde_json::Value;
use utoipa_axum::routes;

use super::{
    openapi::{self, Routes},
    protocols,
};

static DOCUMENT: LazyLock<Value> = LazyLock::new(|| openapi::document(routes()));

pub fn routes() -> Routes {
    super::routes::resources()
        .merge(protocols::routes())
        .merge(super::routes::server())
        .routes(routes!(spec_as_yaml))
        .routes(routes!(spec_as_json))
}

/// This document, as YAML
#[utoipa::path(get, path = "/openapi.yaml", tag = "server",
    responses((status = 200, description = "The document", content(("application/yaml")))))]
async fn spec_as_yaml() -> impl IntoResponse {
    let yaml = yaml_serde::to_string(&*DOCUMENT).expect("JSON is YAML");
    ([(header::CONTENT_TYPE, "application/yaml")], yaml)
}

/// This document, as JSON
#[utoipa::path(get, path = "/openapi.json", tag = "server",
    responses((status = 200, description = "The document", body = Object)))]
async fn spec_as_json() -> Json<&'static Value> {
    Json(&DOCUMENT)
}
