//! Serves bytes from users and models as an attachment that no browser runs.

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use super::error::{ApiError, ApiResult, Code};
use crate::domain::{CallbackToken, media};

/// The query of a URL that a tool or a hook was given.
#[derive(Deserialize)]
pub struct Link {
    token: Option<String>,
}

impl Link {
    pub fn into_token(self) -> ApiResult<CallbackToken> {
        let missing = || ApiError::new(Code::Unauthorized, "token: use the whole URL that you were given");
        self.token.map(CallbackToken).ok_or_else(missing)
    }
}

/// All text is served as `text/plain`.
pub fn attachment(filename: &str, media_type: &str, size: i64, content: Body) -> Response {
    let content_type = match media_type.split_once(';') {
        Some((_, charset)) => format!("text/plain;{charset}"),
        None if media::is_text(media_type) => "text/plain; charset=utf-8".into(),
        None => media_type.into(),
    };
    let filename = utf8_percent_encode(filename, NON_ALPHANUMERIC);
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_LENGTH, size.to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{filename}")),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox".into()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
        (header::CACHE_CONTROL, "private, no-cache".into()),
    ];
    (headers, content).into_response()
}
