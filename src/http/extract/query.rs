//! Query strings.

use axum::{extract::FromRequestParts, http::request::Parts};
use serde::de::DeserializeOwned;
use url::form_urlencoded;

use crate::http::error::{ApiError, ApiResult};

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
        let mut metadata = Vec::new();
        let mut rest = form_urlencoded::Serializer::new(String::new());
        for (name, value) in pairs(parts) {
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

/// The first parameter with this name, for a credential that is checked before the query is parsed.
pub fn parameter(parts: &Parts, wanted: &str) -> Option<String> {
    pairs(parts).find(|(name, _)| name == wanted).map(|(_, value)| value.into_owned())
}

fn pairs(parts: &Parts) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes())
}

fn deserialize<T: DeserializeOwned>(query: &str) -> ApiResult<T> {
    let parser = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(parser)
        .map_err(|error| ApiError::invalid(format!("in the query, {error}")))
}
