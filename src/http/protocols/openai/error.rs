//! Errors in OpenAI's shape.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use crate::http::error::{ApiError, Code};

/// The SDKs would otherwise retry every 409, 429 and 5xx.
const NO_RETRY: (&str, HeaderValue) = ("x-should-retry", HeaderValue::from_static("false"));

#[derive(Serialize)]
pub struct ErrorBody<'a> {
    pub error: ErrorDetail<'a>,
}

#[derive(Serialize)]
pub struct ErrorDetail<'a> {
    message: &'a str,
    r#type: &'a str,
    param: Option<&'a str>,
    code: &'a str,
}

pub async fn in_openai_shape(response: Response) -> Response {
    let (mut head, body) = response.into_parts();
    let Some(ApiError { code, message, .. }) = head.extensions.remove() else {
        return (head, body).into_response();
    };
    let r#type = match code {
        Code::Unauthorized => "authentication_error",
        Code::Forbidden => "permission_error",
        Code::QuotaExceeded => "insufficient_quota",
        Code::RateLimited | Code::QueueFull => "rate_limit_error",
        _ if head.status.is_server_error() => "server_error",
        _ => "invalid_request_error",
    };
    // A message starts with the field at fault, if there is one.
    let param = message.split_once(": ").map(|(field, _)| field).filter(|field| !field.contains(' '));
    let mut error = ErrorDetail { message: &message, r#type, param, code: code.into() };
    if code == Code::UnknownAgent {
        head.status = StatusCode::NOT_FOUND;
        error = ErrorDetail { param: Some("model"), code: "model_not_found", ..error };
    }
    if code == Code::QuotaExceeded || head.status == StatusCode::CONFLICT {
        head.headers.insert(NO_RETRY.0, NO_RETRY.1);
    }
    head.headers.remove(header::CONTENT_LENGTH);
    (head, Json(ErrorBody { error })).into_response()
}

/// Why a stream or an answer has no proper end.
pub fn server_error<'a>(code: &'a str, message: &'a str) -> ErrorBody<'a> {
    ErrorBody { error: ErrorDetail { message, r#type: "server_error", param: None, code } }
}

/// For a run that has ended without an answer. It has had its own retries, and may have called tools.
pub fn run_failed(error: ErrorBody) -> Response {
    (StatusCode::BAD_GATEWAY, [NO_RETRY], Json(error)).into_response()
}
