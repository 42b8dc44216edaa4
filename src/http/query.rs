//! Query strings, and the paging of lists.

use axum::{extract::FromRequestParts, http::request::Parts};
use serde::{Serialize, de::DeserializeOwned};
use url::form_urlencoded;
use utoipa::ToSchema;

use super::error::{ApiError, ApiResult, Code};
use crate::store::Listed;

const DEFAULT_LIMIT: u32 = 50;
const MAX_LIMIT: u32 = 200;

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> ApiResult<Self> {
        deserialize(parts.uri.query().unwrap_or_default()).map(Self)
    }
}

/// A query, and beside it the `metadata.KEY=VALUE` filters.
pub struct Filtered<T>(pub T, pub Vec<(String, String)>);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Filtered<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> ApiResult<Self> {
        let (mut metadata, mut rest) = (Vec::new(), form_urlencoded::Serializer::new(String::new()));
        for (name, value) in form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()) {
            if name.contains('\0') || value.contains('\0') {
                return Err(ApiError::invalid(format!("{name:?}: must not contain NUL")));
            }
            match name.strip_prefix("metadata.") {
                Some(key) => metadata.push((key.into(), value.into())),
                None => _ = rest.append_pair(&name, &value),
            }
        }
        Ok(Self(deserialize(&rest.finish())?, metadata))
    }
}

fn deserialize<T: DeserializeOwned>(query: &str) -> ApiResult<T> {
    let parser = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(parser)
        .map_err(|error| ApiError::invalid(format!("in the query, {error}")))
}

#[derive(Serialize, ToSchema)]
pub struct Page<T> {
    pub data: Vec<T>,
    /// Pass it as `cursor` for the next page. Null on the last.
    #[schema(required)]
    pub next_cursor: Option<String>,
}

impl<T> Page<T> {
    pub fn new(Listed { items, more }: Listed<T>, cursor_of: impl Fn(&T) -> String) -> Self {
        Self { next_cursor: items.last().filter(|_| more).map(cursor_of), data: items }
    }
}

pub fn page_limit(limit: Option<u32>) -> ApiResult<i64> {
    match limit.unwrap_or(DEFAULT_LIMIT) {
        limit @ 1..=MAX_LIMIT => Ok(limit.into()),
        _ => Err(ApiError::invalid(format!("limit: must be from 1 to {MAX_LIMIT}"))),
    }
}

pub fn page_cursor<T>(cursor: Option<&str>, parse: impl FnOnce(&str) -> Option<T>) -> ApiResult<Option<T>> {
    let malformed = || {
        ApiError::new(Code::InvalidCursor, "cursor: must be the next_cursor of an earlier page of this list")
    };
    cursor.map(|cursor| parse(cursor).ok_or_else(malformed)).transpose()
}
