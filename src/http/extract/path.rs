//! A path's parameters.

use std::{collections::HashMap, str::FromStr};

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use serde::de::DeserializeOwned;

use crate::http::{
    App,
    error::{ApiError, ApiResult, Code},
};

/// A path's parameters, with our own error for one that is not UTF-8.
pub struct Segments<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Segments<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Self> {
        let segments = Path::from_request_parts(parts, app).await;
        segments.map(|Path(segments)| Self(segments)).map_err(|error| ApiError::invalid(error.body_text()))
    }
}

pub async fn path_id<Id: FromStr>(parts: &mut Parts, what: &str) -> ApiResult<Id> {
    let id = Path::<HashMap<String, String>>::from_request_parts(parts, &()).await;
    let id = id.ok().and_then(|Path(segments)| segments.get("id")?.parse().ok());
    id.ok_or_else(|| {
        ApiError::new(Code::NotFound, format!("there is no {what} with that id; an id is a UUID"))
    })
}
