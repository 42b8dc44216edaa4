//! `If-Match` and `If-None-Match`, and the `ETag` that they send back.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderName, header, request::Parts},
};

use crate::{http::App, service::Precondition};

pub type ETag = [(HeaderName, String); 1];

pub fn etag(tag: String) -> ETag {
    [(header::ETAG, format!("\"{tag}\""))]
}

impl FromRequestParts<App> for Precondition {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Infallible> {
        let headers = &parts.headers;
        Ok(Self {
            if_match: headers.contains_key(header::IF_MATCH).then(|| tags(headers, header::IF_MATCH)),
            if_none_match: tags(headers, header::IF_NONE_MATCH),
        })
    }
}

/// A proxy that compresses an answer marks its tag as weak, which says nothing about what is stored.
fn tags(headers: &HeaderMap, name: HeaderName) -> Vec<String> {
    let lists = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    let tags = lists.flat_map(|list| list.split(','));
    tags.map(|tag| tag.trim().trim_start_matches("W/").trim_matches('"').into()).collect()
}
